#!/usr/bin/env bash
# Holds a long trace equal between g++ and clang, debug and release, also inside a game that is built with fast math;
# and runs a sample game on Bullet's doubles. It needs build/bin/piton.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/install-deps.sh build ci

out=build-checks
runtime() {
  cmake -S . -B "$out/$1" -G Ninja -DPITON_RUNTIME_ONLY=ON -DPITON_WERROR=ON -DCMAKE_UNITY_BUILD=ON \
    -DCMAKE_UNITY_BUILD_BATCH_SIZE=24 "${@:3}" >/dev/null
  cmake --build "$out/$1" --target "$2" | { grep -v '^\[\|no work to do' || true; }
}

build/bin/piton bake tests/determinism/yard.obj --body Turning -o $out/yard.piton.json --quiet
build/bin/piton cook $out/yard.piton.json -o $out/yard.piton
build/bin/piton cook mannequin -o $out/mannequin.avatar
g++ -std=c++20 -O2 -fno-inline -march=native -ffp-contract=fast -Iruntime/include -c tests/determinism/game_arithmetic.cpp -o $out/game.o
hashes=()
trace() { # compiler, build folder
  $1 -std=c++20 -O1 -ffp-contract=off -DPITON_BUILDING -I. -Iruntime/{,animation/}include $out/game.o tests/determinism/trace_hash.cpp \
    "$2"/runtime/{animation/libpiton_animation,libpiton_runtime}.a -o "$2/trace-hash"
  hashes+=("$("$2/trace-hash" tests/determinism/yard.obj $out/yard.piton $out/mannequin.avatar)")
  echo "$2: ${hashes[-1]}"
}
trace g++ build
for variant in g++-Debug clang++-Debug clang++-Release; do
  runtime $variant piton_animation -DCMAKE_CXX_COMPILER=${variant%-*} -DCMAKE_BUILD_TYPE=${variant#*-} \
    -DCMAKE_CXX_FLAGS_RELEASE="-O2 -march=native -ffast-math"
  trace ${variant%-*} $out/$variant
done
[[ $(printf '%s\n' "${hashes[@]}" | sort -u | wc -l) == 1 ]] || { echo "The traces differ." >&2 && exit 1; }

runtime double piton_bullet -DPITON_BULLET_DOUBLE=ON -DCMAKE_BUILD_TYPE=Debug
g++ -std=c++20 -DBT_USE_DOUBLE_PRECISION -Iruntime/include -Iruntime/bullet/include -isystem /usr/include/bullet \
  samples/game/main.cpp $out/double/runtime/bullet/libpiton_bullet.a $out/double/runtime/libpiton_runtime.a \
  -l{BulletDynamics,BulletCollision,LinearMath}-float64 -o $out/double/game
echo "Bullet with doubles: $($out/double/game | tail -n 1)"
$out/double/game >/dev/null
