#!/usr/bin/env bash
# usage: bindings.sh [web] [csharp] [blender]. Packs each, and has it do its job outside the checkout.
# It needs a build of the programs. The packages are left in build/packages.
set -euo pipefail
cd "$(dirname "$0")/.."
source=$PWD
piton=$source/build/bin/piton
packages=$source/build/packages
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$packages"

expect_equal() { # what, native, WebAssembly
  [[ $2 == "$3" ]] || { printf '%s differs:\n%s\nagainst\n%s\n' "$1" "$2" "$3" >&2 && exit 1; }
  echo "$1 is the same in WebAssembly: $(head -n 1 <<<"$2")"
}

web() {
  scripts/install-deps.sh bindings
  scripts/build-web.sh trace_hash bake_hash | { grep -v '^\[\|no work to do' || true; }
  npm run --silent lint

  local yard=tests/determinism/yard.obj
  "$piton" bake $yard --body Turning -o "$work/yard.piton.json" --quiet
  "$piton" cook "$work/yard.piton.json" -o "$work/yard.piton" >/dev/null
  "$piton" cook mannequin -o "$work/mannequin.avatar" >/dev/null
  local inputs=($yard "$work/yard.piton" "$work/mannequin.avatar")
  expect_equal "The trace" "$(build/bin/trace_hash "${inputs[@]}")" "$(node build-web/bin/trace_hash.cjs "${inputs[@]}")"
  # PITON_OBJ_LEVELS names more.
  local levels=($yard samples/tutorial/yard.obj ${PITON_OBJ_LEVELS:-})
  expect_equal "The bake" "$(build/bin/bake_hash "${levels[@]}")" "$(node build-web/bin/bake_hash.cjs "${levels[@]}")"

  export PITON_CHARACTER=${PITON_CHARACTER:-$work/hero.glb}
  "$piton" rig mannequin --glb "$work/hero.glb" >/dev/null
  npm pack --silent --workspace bindings/web --pack-destination "$packages" >/dev/null
  mkdir "$work/game"
  cp bindings/web/test/*.test.mjs "$work/game"
  (cd "$work/game" && npm install --silent "$packages"/piton-climb-*.tgz "$source"/node_modules/{@dimforge/rapier3d-compat,@babylonjs/*} &&
    node --test --test-reporter=spec)
  node --test --test-reporter=spec samples/web/test/page.test.mjs
}

csharp() {
  source scripts/dotnet.sh
  "$piton" bake samples/courtyard/courtyard.glb -o "$work" --quiet
  "$piton" cook "$work/courtyard.piton.json" -o "$work/courtyard.piton" >/dev/null
  "$piton" export "$work/courtyard.piton.json" --what collision -o "$work/collision.glb" >/dev/null
  "$piton" cook mannequin -o "$work/mannequin.avatar" >/dev/null
  build_csharp "$work"
  "$dotnet" format whitespace "$work/csharp" --folder --exclude '*/obj' --verify-no-changes
  "$dotnet" "$work/out/Tests.dll" "$work"
  cp "$work/out/Piton.Managed.dll" "$packages"
  python3 bindings/unity/pack.py "$packages" build/runtime/libpiton.so
}

blender() {
  scripts/install-deps.sh bindings
  rm -f "$packages/piton_blender.zip"
  (cd authoring/blender && zip -q "$packages/piton_blender.zip" piton_blender/*.py piton_blender/*.toml)
  mkdir "$work/blender"
  # Blender takes the first Python on the PATH for its own. It reports a panel that fails to draw, and goes on.
  HOME=$work/blender PATH=/usr/bin:/bin xvfb-run -a -s "-screen 0 1400x900x24" blender --factory-startup -noaudio \
    --enable-event-simulate \
    --python tests/blender/use_add_on.py -- "$packages/piton_blender.zip" "$piton" "$work/blender" >"$work/log" 2>&1 &&
    ! grep -q Traceback "$work/log" || { cat "$work/log" >&2 && exit 1; }
  tail -n 1 "$work/log"
  cp "$work/blender/blender.png" build/
}

scripts/install-deps.sh ci
python3 bindings/generate --check
(($#)) || set -- web csharp blender
for part; do
  [[ $part == @(web|csharp|blender) ]] || { echo "'$part' is no part; use web, csharp or blender" >&2 && exit 2; }
  "$part"
done
