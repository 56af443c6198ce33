#!/usr/bin/env bash
# usage: benchmark.sh [INDEX.json] [Google Benchmark's flags]. With flags, it runs only those benchmarks.
# The index lists levels as [{"file": ..., "scale": ..., "up": ..., "triangles": ...}]; without one, the sample serves.
set -euo pipefail
if [[ ${1:-} == *.json ]]; then
  PITON_LEVELS=$(realpath "$1") && export PITON_LEVELS && shift
fi
cd "$(dirname "$0")/.."

scripts/install-deps.sh build
cmake --preset default >/dev/null
cmake --build --preset default --target piton-benchmarks piton_c sample-game >/dev/null
build/bin/piton-benchmarks "$@"

(($# == 0)) || exit 0
row() { printf '%-44s %10s  %s\n' "$@"; }

# The smallest game, linked with Piton and then with Piton left out.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
kilobytes() {
  c++ -no-pie -s -o "$work/game" build/samples/CMakeFiles/sample-game.dir/game/main.cpp.o "$@" \
    -l{BulletDynamics,BulletCollision,LinearMath} -Wl,--gc-sections,--unresolved-symbols=ignore-all
  size "$work/game" | awk 'NR == 2 { print int(($1 + $2) / 1000) }'
}
row "what the smallest game links of Piton, KB" \
  $(($(kilobytes build/runtime/bullet/libpiton_bullet.a build/runtime/libpiton_runtime.a) - $(kilobytes))) "<= 300"
strip -o "$work/stripped" build/runtime/libpiton.so
row "stripped libpiton.so, KB" $(($(stat -c %s "$work/stripped") / 1000)) reported

source scripts/dotnet.sh
scripts/build-web.sh >/dev/null
row "piton.wasm, KB" $(($(stat -c %s bindings/web/dist/piton.wasm) / 1000)) reported
build_csharp "$work" >/dev/null
{
  build/bin/piton-benchmarks --hosts "$work"
  "$dotnet" "$work/out/Tests.dll" --time "$work"
  node bindings/web/test/timing.mjs "$work"
} | awk 'NR == 1 { split($0, cpp); split("a bake,a step on foot,a step attached", what, ","); next }
         { for (i = 1; i <= 3; ++i) printf "%-44s %10.3f  <= 2\n", what[i] " through " $1 " / C++", $(i + 1) / cpp[i + 1] }'
