#!/usr/bin/env bash
# Installs what is missing, on Debian or Ubuntu. Name any of: build (the default), test, pictures, ci.
set -euo pipefail

declare -A sets=(
  [build]="g++ cmake ninja-build ccache libassimp-dev zlib1g-dev libembree-dev libtbb-dev libcli11-dev nlohmann-json3-dev
           libdraco-dev libmeshoptimizer-dev libbullet-dev librecast-dev libstb-dev libwebp-dev libxxhash-dev
           qt6-base-dev libqt6opengl6-dev qt6-qpa-plugins
           libgl1-mesa-dri fonts-dejavu-core catch2 libvalijson-dev libbenchmark-dev"
  [test]="xvfb xauth git make python3 file dpkg-dev"
  [pictures]="imagemagick"
  [ci]="clang clang-format clang-tidy libclang-rt-dev flake8 mypy g++-mingw-w64-x86-64"
)

missing=()
for name in "${@:-build}"; do
  for package in ${sets[$name]:?"'$name' is no set; the first lines of this script list them"}; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
done
((${#missing[@]})) || exit 0

if ! command -v apt-get >/dev/null; then
  echo "There is no apt here. Install your system's versions of: ${missing[*]}" >&2
  exit 2
fi
sudo=()
((EUID == 0)) || sudo=(sudo)
echo "Installing ${missing[*]}" >&2
"${sudo[@]}" apt-get update -qq
"${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
