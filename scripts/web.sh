#!/usr/bin/env bash
# usage: web.sh [PORT]. Builds the npm package, and serves the sample game.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/build-web.sh
exec node samples/web/serve.mjs "$@"
