#!/usr/bin/env bash
# usage: thorough.sh [portability] [windows] [arm64] [sanitize] [fuzz]. The checks that are too slow for every change:
# other compilers and platforms, the sanitizers, and fuzzing. Run it before a release.
set -euo pipefail
cd "$(dirname "$0")/.."

(($#)) || set -- portability windows arm64 sanitize fuzz
for part; do
  [[ $part == @(portability|windows|arm64|sanitize|fuzz) ]] ||
    { echo "'$part' is no part; use portability, windows, arm64, sanitize or fuzz" >&2 && exit 2; }
done
scripts/install-deps.sh build
[[ -f build/build.ninja ]] || cmake --preset default >/dev/null
cmake --build build --target piton | { grep -v '^\[\|no work to do' || true; }
for part; do
  printf '\n== %s (%d s in)\n' "$part" $SECONDS
  if [[ $part == windows ]]; then scripts/windows.sh --test; else "scripts/$part.sh"; fi
done
printf '\n== finished (%d s in)\n' $SECONDS
