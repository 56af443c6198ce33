#!/usr/bin/env bash
# usage: windows.sh [--test]. Cross-builds piton.exe and piton.dll with MinGW, packs them as
# build/packages/piton-windows.zip, and tries the zip under Wine. --test also runs the tests there.
set -euo pipefail
cd "$(dirname "$0")/.."
source=$PWD
packages=$source/build/packages
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export WINEPREFIX=$source/build-tools/wine WINEDLLOVERRIDES='mscoree,mshtml=' WINEDEBUG=-all LC_ALL=C.UTF-8

build() { cmake --build "$@" | { grep -v '^\[\|no work to do' || true; }; }

pack() {
  cmake --install build-windows --strip --prefix "$work/piton" >/dev/null
  mkdir -p "$packages"
  rm -f "$packages/piton-windows.zip"
  (cd "$work" && zip -qr "$packages/piton-windows.zip" piton)
  python3 bindings/unity/pack.py "$packages" build/runtime/libpiton.so "$work/piton/bin/piton.dll"
}

try_zip() {
  local home="$work/Jörg's 工房"
  mkdir "$home"
  unzip -q "$packages/piton-windows.zip" -d "$home"
  cd "$home/piton"
  for level in ruin courtyard; do
    wine bin/piton.exe bake share/piton/$level/$level.glb -o "from Wine ü" --quiet
    "$source/build/bin/piton" bake share/piton/$level/$level.glb -o "from Linux" --quiet
    cmp "from Wine ü/$level.piton.json" "from Linux/$level.piton.json"
    wine bin/piton.exe validate "from Wine ü/$level.piton.json" --play --werror
  done
  cd "$source"
}

scripts/windows-libraries.sh
[[ -f build/build.ninja ]] || cmake --preset default >/dev/null
build build --target piton
cmake --preset mingw >/dev/null
build build-windows --target piton
pack
try_zip
if [[ ${1:-} == --test ]]; then
  build build-windows
  ctest --test-dir build-windows --output-on-failure --parallel 2
fi
echo "Built $packages/piton-windows.zip"
