#!/usr/bin/env bash
# usage: fuzz.sh [SECONDS]. Fuzzes our own readers under AddressSanitizer and UndefinedBehaviorSanitizer.
# It needs build/bin/piton for its seeds. The corpora, and any input that fails, stay in build-checks/fuzz.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/install-deps.sh build ci

out=build-checks/fuzz
cmake -S . -B $out -G Ninja -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS=-O1 -DPITON_EDITOR=OFF \
  -DPITON_TESTS=OFF -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=24 -DPITON_SANITIZE=fuzzer-no-link,address,undefined >/dev/null
cmake --build $out --target piton_import | { grep -v '^\[\|no work to do' || true; }
fuzzer() { # name, then what else to link
  clang++ -std=c++20 -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -I. -Iruntime/include -Iformats/include -Iruntime/animation/include \
    "tests/fuzz/$1_fuzz.cpp" "${@:2}" $out/formats/libpiton_formats.a $out/runtime/libpiton_{document,runtime}.a -o "$out/$1"
  mkdir -p "$out/$1-corpus"
}
fuzzer readers
fuzzer levels $out/authoring/libpiton_import.a $out/authoring/bake/libpiton_bake.a $out/runtime/animation/libpiton_animation.a \
  -lassimp -ldraco -lmeshoptimizer -lz -lwebp -lLinearMath

# A seed's first byte picks its reader.
seed() { { printf %s "$1" && cat; } >"$out/readers-corpus/seed-$1"; }
build/bin/piton bake tests/determinism/yard.obj --body Turning --include Cornice --include Across --include Turning \
  --include Climbable -o $out/seed.piton.json --quiet
build/bin/piton cook $out/seed.piton.json -o $out/seed.piton
seed c <$out/seed.piton
seed g <$out/seed.piton.json
seed e <samples/courtyard/courtyard.edits.json
seed s <samples/courtyard/scenarios/sheds.json
seed p <<<'{"vault": {"maxHeight": 1.8}, "types": {"rope": {"stance": "climb"}}, "clips": [{"move": "leap", "to": "rope"}]}'
seed j <<<'{"defaults": {"scale": 2}, "levels": [{"match": "*.glb", "up": "z", "profiles": {"a": "a.json"}}]}'
printf '\x41\x09\0\0\0\0\0\0\0' | seed k
for file in tests/fuzz/seeds/*; do # Each is named for its reader.
  name=$(basename "$file")
  { printf %s "${name:0:1}" && cat "$file"; } >"$out/levels-corpus/seed-$name"
done
build/bin/piton rig mannequin --glb $out/seed.glb >/dev/null
build/bin/piton cook mannequin -o $out/seed.avatar
{ printf r && cat $out/seed.glb; } >$out/levels-corpus/seed-rig
{ printf a && cat $out/seed.avatar; } >$out/levels-corpus/seed-avatar

run() {
  "$out/$1" -max_total_time="$seconds" -timeout=20 -artifact_prefix=$out/ "$out/$1-corpus" >"$out/$1.log" 2>&1 ||
    { tail -n 40 "$out/$1.log" && exit 1; }
  echo "$1: $(tail -n 1 "$out/$1.log")"
}
seconds=${1:-20}
run readers &
run levels
wait $!
