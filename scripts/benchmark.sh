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
cmake --build --preset default --target piton-benchmarks piton_c >/dev/null
build/bin/piton-benchmarks "$@"

# It holds all of the runtime, also what the C interface does not reach.
strip -o build/runtime-size.so build/runtime/libpiton.so
printf '%-44s %10d  < 300\n' "stripped runtime library, KB" $(($(stat -c %s build/runtime-size.so) / 1000))
