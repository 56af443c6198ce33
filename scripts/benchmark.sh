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

# All of the runtime, also what the C interface does not reach; and that with animation and the baker.
c++ -shared -s -o build/runtime-size.so -Wl,--version-script=bindings/c/exports.map \
  -Wl,--whole-archive build/runtime/libpiton_runtime.a -Wl,--no-whole-archive
strip -o build/shared-size.so build/runtime/libpiton.so
printf '%-44s %10d  < 300\n' "stripped runtime library, KB" $(($(stat -c %s build/runtime-size.so) / 1000))
printf '%-44s %10d  reported\n' "stripped libpiton.so, KB" $(($(stat -c %s build/shared-size.so) / 1000))
