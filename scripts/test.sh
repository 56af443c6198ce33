#!/usr/bin/env bash
# Installs what is missing, builds everything, and runs the tests. Arguments go to CTest, such as -R vault.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/install-deps.sh build test
cmake --preset "${PITON_PRESET:-default}" >/dev/null
cmake --build --preset default
ctest --preset default -j "$(nproc)" "$@"
