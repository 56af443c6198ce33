#!/usr/bin/env bash
# Makes the editor's picture and the animation of a climb, in docs/images.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/install-deps.sh build test pictures
cmake --preset "${PITON_PRESET:-default}" >/dev/null
cmake --build --preset default --target piton piton-editor >/dev/null

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
level=samples/ruin/ruin.glb
editor() { xvfb-run -a -s "-screen 0 1600x1000x24" build/bin/piton-editor $level "$@"; }

editor --look 9,8.5,17,-0.5,2.2,-2 --screenshot "$work/editor.png"
convert "$work/editor.png" -strip docs/images/editor.png

build/bin/piton bake $level -o "$work" --quiet
build/bin/piton route "$work/ruin.piton.json" --from -8,0,0.5 --to -10.8,5.4,-6.6 --scenario "$work/climb.json"
editor --look -7.6,3.9,3.4,-10.6,3.5,-3 --play "$work/climb.json" --frames "$work/frames"
convert -delay 8 "$work"/frames/*.png -resize 480x +dither -colors 255 +remap -fuzz 3% -layers Optimize docs/images/climb.gif
