#!/usr/bin/env bash
# Builds Piton, then bakes, validates and climbs the sample. Opens the editor where there is a display.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/install-deps.sh build
cmake --preset default >/dev/null
cmake --build --preset default --target piton piton-editor

out=build/demo
graph=$out/courtyard.piton.json
run() { printf '\n$ piton %s\n' "$*" && build/bin/piton "$@"; }
run bake samples/courtyard/courtyard.glb -o $out
run validate $graph --play
run simulate $graph samples/courtyard/scenarios/tower.json --trace $out/tower.jsonl
run render $graph -o $out/courtyard.png
run render $graph --trace $out/tower.jsonl --figures 5 -o $out/tower.png

printf '\nIt wrote:\n'
printf '  %-36s %s\n' $graph "the anchor graph" $out/tower.jsonl "each step of the climb" \
  $out/courtyard.png "the level with its anchors" $out/tower.png "the climb"
if [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} && -z ${CI:-} ]]; then
  exec build/bin/piton-editor samples/courtyard/courtyard.glb
fi
echo "With a display, run: build/bin/piton-editor samples/courtyard/courtyard.glb"
