#!/usr/bin/env bash
# Builds the npm package into bindings/web/dist. Arguments name more targets for the WebAssembly build.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/install-deps.sh web

# Debian's Emscripten has its own modules there.
export NODE_PATH=/usr/share/nodejs
emcmake cmake -S . -B build-web -G Ninja -DPITON_RUNTIME_ONLY=ON -DCMAKE_BUILD_TYPE=MinSizeRel \
  -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=24 >/dev/null
cmake --build build-web --target piton-wasm "$@"

[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --silent
npx tsc -p bindings/web
cp build-web/bin/piton.wasm LICENSE bindings/web/dist/
