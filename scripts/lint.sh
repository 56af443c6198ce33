#!/usr/bin/env bash
# clang-format and clang-tidy on all C and C++, and flake8 and mypy on the Python. scripts/bindings.sh lints the
# TypeScript and the C#, whose tools it has.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/install-deps.sh build test ci

git ls-files -z '*.cpp' '*.hpp' '*.c' '*.h' | xargs -0 clang-format --dry-run --Werror
# Blender's properties are annotations that hold plain text, which F722 and F821 take for types.
flake8 --max-line-length 120 --extend-exclude node_modules --per-file-ignores 'authoring/blender/*:F722,F821' \
  samples authoring/blender tests/blender bindings/generate bindings/unity
mypy --config-file authoring/blender/mypy.ini --cache-dir build-checks/mypy authoring/blender/piton_blender
mypy --strict --cache-dir build-checks/mypy samples/courtyard/*.py
mypy --strict --cache-dir build-checks/mypy bindings/generate/*.py bindings/unity/*.py
for sample in ruin moves giant course; do
  MYPYPATH=samples/courtyard mypy --strict --cache-dir build-checks/mypy samples/$sample/*.py
done

# Most of clang-tidy's time goes on headers, so it reads each target as one file.
out=build-checks/lint
cmake -S . -B $out -G Ninja -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 \
  -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON >/dev/null
sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' $out/compile_commands.json | grep -v '/moc_\|/qrc_' |
  xargs -d '\n' -P "$(nproc)" -n 1 clang-tidy -p $out --config-file .clang-tidy --quiet 2> >(grep -v 'warnings\? generated' >&2)
