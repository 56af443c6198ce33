#!/usr/bin/env bash
# usage: tutorials.sh [BUILD_DIR]. Follows each page of docs/tutorials as a reader would, in a temporary folder.
#
# A fenced block means one of three things, by its language:
#   sh     Commands. A page's commands share one shell, which starts in a stand-in for the checkout. Each must succeed.
#   text   Output. Each line must appear, in order, in what the last commands printed. "..." stands for any text.
#   other  A file. The line before the block must end with its name, in backticks, and a colon.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
build=$(realpath "${1:-$checkout/build}")
[[ -x $build/bin/piton ]] || { echo "There is no $build/bin/piton. Build Piton first." >&2 && exit 2; }
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
block=$scratch/block
printed=$scratch/printed

fail() {
  echo "$1" >>"$printed"
  exit 1
}

check_output() {
  local quoted rest piece actual
  actual=$(<"$printed")
  while IFS= read -r quoted; do
    rest=${quoted//.../$'\n'}$'\n'
    while [[ -n $rest ]]; do
      piece=${rest%%$'\n'*}
      rest=${rest#*$'\n'}
      [[ $actual == *"$piece"* ]] || fail "The page quotes a line that the output above lacks: $quoted"
      actual=${actual#*"$piece"}
    done
  done <"$block"
}

# Takes the block's language, and the last line of prose before it.
follow_block() {
  local file_name=$'`([^`]+)`:$'
  if [[ $1 == sh ]]; then
    # shellcheck source=/dev/null
    source "$block" >"$printed" 2>&1 </dev/null
  elif [[ $1 == text ]]; then
    check_output
  elif [[ $2 =~ $file_name ]]; then
    cp "$block" "${BASH_REMATCH[1]}"
  else
    fail "The line before this block does not end with a file's name."
  fi
}

# Runs in a shell of its own, since the page changes the folder and the environment.
follow_page() (
  page=$1
  export HOME=$scratch/${page##*/}
  mkdir -p "$HOME/checkout"
  cd "$HOME/checkout"
  ln -s "$build" build
  ln -s "$checkout/samples" samples
  : >"$printed"

  # A failed command leaves standard error redirected, so the report goes to a copy of it.
  exec 3>&2
  trap '[[ $? == 0 ]] || { cat "$printed" && echo "$page:$opened_at: this block failed."; } >&3' EXIT
  number=0 opened_at=0 inside=false language='' prose=''
  mapfile -t lines <"$checkout/$page"
  for line in "${lines[@]}"; do
    number=$((number + 1))
    if $inside && [[ $line == '```' ]]; then
      inside=false
      follow_block "$language" "$prose"
    elif $inside; then
      printf '%s\n' "$line" >>"$block"
    elif [[ $line == '```'* ]]; then
      inside=true opened_at=$number language=${line:3}
      : >"$block"
    elif [[ -n $line ]]; then
      prose=$line
    fi
  done
  if $inside || ((opened_at == 0)); then fail "The page has no blocks, or leaves its last one open."; fi
  echo "$page: ok"
)

cd "$checkout"
for tutorial in docs/tutorials/*.md; do
  follow_page "$tutorial"
done
