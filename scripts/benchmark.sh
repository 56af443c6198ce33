#!/usr/bin/env bash
# usage: benchmark.sh [INDEX.json] [Google Benchmark's flags]
# The index lists levels as [{"file": ..., "scale": ..., "up": ..., "triangles": ...}]; without one, the sample serves.
set -euo pipefail
if [[ ${1:-} == *.json ]]; then
  PITON_LEVELS=$(realpath "$1") && export PITON_LEVELS && shift
fi
cd "$(dirname "$0")/.."

scripts/install-deps.sh build
cmake --preset default >/dev/null
cmake --build --preset default --target piton-benchmarks >/dev/null
build/bin/piton-benchmarks "$@"

# All of the runtime, as a game that used every part of it would link it.
g++ -shared -s -o build/runtime-size.so -Wl,--whole-archive build/runtime/libpiton_runtime.a -Wl,--no-whole-archive
printf '%-44s %10d  < 300\n' "stripped runtime library, KB" $(($(stat -c %s build/runtime-size.so) / 1000))
