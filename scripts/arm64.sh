#!/usr/bin/env bash
# Builds the runtime, animation and the baker for arm64, and holds their output under qemu equal to this machine's.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/install-deps.sh build arm64

out=build-checks/arm64
cmake -S . -B $out -G Ninja -DPITON_RUNTIME_ONLY=ON -DPITON_WERROR=ON -DCMAKE_BUILD_TYPE=Release -DCMAKE_UNITY_BUILD=ON \
  -DCMAKE_UNITY_BUILD_BATCH_SIZE=24 -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG -Wno-psabi" -DCMAKE_SYSTEM_NAME=Linux \
  -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DCMAKE_DISABLE_FIND_PACKAGE_Bullet=ON >/dev/null
for folder in build $out; do
  cmake --build $folder --target trace_hash bake_hash | { grep -v '^\[\|no work to do' || true; }
done
build/bin/piton bake tests/determinism/yard.obj --body Turning -o $out/yard.piton.json --quiet
build/bin/piton cook $out/yard.piton.json -o $out/yard.piton
build/bin/piton cook mannequin -o $out/mannequin.avatar

expect_equal() { # program, its arguments
  local here there
  here=$("build/bin/$1" "${@:2}")
  there=$(qemu-aarch64 -L /usr/aarch64-linux-gnu "$out/bin/$1" "${@:2}")
  [[ $here == "$there" ]] || { printf '%s differs on arm64:\n%s\nagainst\n%s\n' "$1" "$there" "$here" >&2 && exit 1; }
  echo "$1 is the same on arm64: $(head -n 1 <<<"$here")"
}
expect_equal trace_hash tests/determinism/yard.obj $out/yard.piton $out/mannequin.avatar
# PITON_OBJ_LEVELS names more.
expect_equal bake_hash tests/determinism/yard.obj samples/tutorial/yard.obj ${PITON_OBJ_LEVELS:-}
