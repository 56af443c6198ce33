#!/usr/bin/env bash
# Installs what is missing, on Debian or Ubuntu. Name any of: build (the default), test, pictures, web, bindings, ci, windows, arm64;
# and jolt and dotnet, which come from conda-forge and go into build-tools.
set -euo pipefail

cd "$(dirname "$0")/.."

declare -A sets=(
  [build]="g++ cmake ninja-build ccache libassimp-dev zlib1g-dev libtbb-dev libcli11-dev nlohmann-json3-dev
           libdraco-dev libmeshoptimizer-dev libbullet-dev librecast-dev libstb-dev libwebp-dev libxxhash-dev libutfcpp-dev
           libtinygltf-dev qt6-base-dev libqt6opengl6-dev qt6-qpa-plugins
           libgl1-mesa-dri fonts-dejavu-core catch2 libvalijson-dev libbenchmark-dev"
  [test]="xvfb xauth git make python3 file dpkg-dev"
  [pictures]="imagemagick"
  [web]="cmake ninja-build ccache emscripten nlohmann-json3-dev libutfcpp-dev"
  [bindings]="chromium blender python3-numpy zip xvfb xauth"
  [ci]="clang clang-format clang-tidy libclang-rt-dev flake8 mypy"
  [windows]="g++-mingw-w64-x86-64 libz-mingw-w64-dev dpkg-dev zip unzip wine wine64"
  [arm64]="g++-aarch64-linux-gnu qemu-user"
)

# Version 8 is the last that brings netstandard2.1 along, and so builds with no NuGet.
declare -A from_conda=([jolt]="jolt-physics=5.5.0" [dotnet]="dotnet-sdk=8")

install_from_conda() {
  compgen -G "build-tools/$1/conda-meta/${from_conda[$1]%=*}-*.json" >/dev/null && return
  if ! command -v micromamba >/dev/null; then
    echo "Install micromamba, or put conda-forge's ${from_conda[$1]} into build-tools/$1 yourself." >&2
    exit 2
  fi
  echo "Installing ${from_conda[$1]}" >&2
  micromamba create -y -q -p "$PWD/build-tools/$1" -c conda-forge "${from_conda[$1]}" >/dev/null
}

missing=()
for name in "${@:-build}"; do
  if [[ -v from_conda[$name] ]]; then
    install_from_conda "$name"
    continue
  fi
  [[ $name != web ]] || command -v npm >/dev/null || missing+=(npm)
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
