#!/usr/bin/env bash
# Runs the tests under AddressSanitizer and UndefinedBehaviorSanitizer, and the threaded ones under ThreadSanitizer.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/install-deps.sh build test

build() { # folder, sanitizers, compiler flags, editor, targets...
  cmake -S . -B "build-checks/$1" -G Ninja -DPITON_SANITIZE="$2" -DPITON_EDITOR="$4" -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_CXX_FLAGS="$3" -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=32 >/dev/null
  cmake --build "build-checks/$1" --target "${@:5}" | { grep -v '^\[\|no work to do' || true; }
}

if [[ ${1:-address} == address ]]; then
  build address address,undefined -Og ON piton-tests piton-editor-tests
  # A slow test repeats, at length, what quicker ones do too.
  build-checks/address/bin/piton-tests '~[slow]' &
  ctest --test-dir build-checks/address -R '^editor,' --output-on-failure
  wait $!
fi
if [[ ${1:-thread} == thread ]]; then
  build thread thread -O0 OFF piton-tests
  # GCC 12's ThreadSanitizer cannot cope with the address randomisation of newer kernels.
  setarch "$(uname -m)" -R build-checks/thread/bin/piton-tests '[threads]'
fi
