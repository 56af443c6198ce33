#!/usr/bin/env bash
# usage: check.sh installed|fetched|packaged BUILD_DIR. Uses Piton the way that a game's build would.
set -euo pipefail
source=$(cd "$(dirname "$0")/../.." && pwd)
build=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

mkdir -p game/levels
cp "$source/tests/install/CMakeLists.txt" game/
cp "$source/samples/game/main.cpp" game/game.cpp
cp "$source/samples/handover/main.cpp" game/handover.cpp
cp "$source/samples/bake/main.cpp" game/baker.cpp
cp "$source/samples/animated/main.cpp" game/animated.cpp
cp "$source/samples/c/main.c" game/game.c
cp "$source"/samples/moves/moves.{cpp,hpp} game/

# The levels that the last build baked must be just these.
expect_baked() {
  local baked
  baked=$(ninja -C out | sed -n 's/.*Baking //p' | sort | xargs)
  [[ $baked == "$1" ]] || { echo "baked '$baked', not '$1'" >&2 && exit 1; }
}

case $1 in
installed)
  cmake --install "$build" --prefix prefix >/dev/null
  cp "$source/samples/courtyard/courtyard.glb" game/levels/a.glb
  cp "$source/tests/determinism/yard.obj" game/levels/b.obj
  cmake -S game -B out -G Ninja -DCMAKE_PREFIX_PATH="$work/prefix" >/dev/null
  expect_baked "a b"
  expect_baked ""
  echo '{"gravity": 9}' >game/levels/light.json
  echo '{"import": {"profile": "light.json"}}' >game/levels/b.edits.json
  expect_baked "b"
  echo '{"gravity": 8}' >game/levels/light.json
  expect_baked "b"
  touch game/levels/a.glb
  expect_baked "a"
  out/game
  out/handover
  prefix/bin/piton cook mannequin -o hero.avatar
  out/animated hero.avatar
  out/baker
  out/game-in-c out/a.piton
  out/game-on-shared out/a.piton
  prefix/bin/piton bake "$source/samples/moves/cove.glb" -o . --quiet
  run=$(prefix/bin/piton simulate cove.piton.json "$source/samples/moves/over-the-cliff.json" --moves out/libmoves.so)
  [[ $run == *grapple*"ends in ground at 0, 8,"* ]]
  others=$(find prefix -name libpiton.so -exec nm -D --defined-only {} + | grep -v ' piton_' || true)
  [[ -z $others ]] || { echo "libpiton.so also exports: $others" >&2 && exit 1; }
  ;;
fetched)
  # A repository of the files as they are now, and no package to be found. Then Bullet, for its adaptor.
  mkdir -p piton/authoring piton/bindings
  cp -r "$source"/bindings/c piton/bindings/
  cp -r "$source"/authoring/bake piton/authoring/
  cp -r "$source"/{CMakeLists.txt,cmake,runtime,formats} piton/
  git -C piton init -q -b main
  git -C piton add -A
  git -C piton -c user.name=test -c user.email=test@localhost commit -qm Piton
  cmake -S game -B out -G Ninja -DPITON_GIT="file://$work/piton" -DCMAKE_UNITY_BUILD=ON --no-warn-unused-cli \
    -DCMAKE_DISABLE_FIND_PACKAGE_{Qt6,assimp,TBB,nlohmann_json,Bullet}=ON >/dev/null
  ninja -C out >/dev/null
  out/baker
  out/game-in-c
  out/game-on-shared
  cmake -S game -B out -DCMAKE_DISABLE_FIND_PACKAGE_{Bullet,nlohmann_json}=OFF -DPITON_FORMATS=ON >/dev/null
  ninja -C out >/dev/null
  out/game
  out/handover
  # With no `piton` to be found, piton_bake() says how to get one.
  refusal=$(cmake -S game -B out -DGAME_BAKES=ON -DCMAKE_FIND_USE_{SYSTEM_ENVIRONMENT,CMAKE_SYSTEM}_PATH=OFF 2>&1 || true)
  grep -q "PITON_PROGRAM" <<<"$refusal" || { echo "piton_bake gave no cure: $refusal" >&2 && exit 1; }
  ;;
packaged)
  cpack --config "$build/CPackConfig.cmake" -B . >/dev/null
  for listing in "$(dpkg-deb -c piton_*.deb)" "$(tar tf piton-*.tar.gz)"; do
    for part in bin/piton include/piton/piton.h include/piton/bake.hpp schemas/graph.schema.json courtyard.glb completions/piton \
      completions/_piton libpiton.so PitonConfig.cmake; do
      grep -q "$part" <<<"$listing" || { echo "a package lacks $part" >&2 && exit 1; }
    done
  done
  [[ $(dpkg-deb -f piton_*.deb Depends) == *libassimp* ]]
  dpkg-deb -x piton_*.deb root
  root/usr/bin/piton bake "$(find root -name courtyard.glb)" -o . --quiet
  root/usr/bin/piton validate courtyard.piton.json --werror
  if [[ -f $build/bin/piton-jolt.so ]]; then
    [[ $(ldd "$(find root -name piton-jolt.so)") != *"$source"* ]]
    root/usr/bin/piton simulate courtyard.piton.json "$source/samples/courtyard/scenarios/fence.json" --physics jolt
  fi
  ;;
esac
