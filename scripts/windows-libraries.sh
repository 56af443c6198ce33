#!/usr/bin/env bash
# Builds the tools' libraries for Windows from Debian's source packages, into build-tools/mingw. Each is built once.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/install-deps.sh build windows
toolchain=$PWD/cmake/MinGW.cmake
prefix=$PWD/build-tools/mingw
mkdir -p "$prefix"/{include,share,work/lists/partial,work/sources}
cd "$prefix/work"

# apt gets lists of its own, with the source side of the machine's repositories, so the machine's settings stay as they are.
own_apt() {
  apt-get -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$PWD/sources" -o Dir::State::Lists="$PWD/lists" \
    -o Dir::Cache="$PWD" -o APT::Sandbox::User="$(id -un)" "$@"
}
list_sources() {
  cat /etc/apt/sources.list 2>/dev/null | sed -n 's/^deb /deb-src /p' >sources/own.list || true
  cat /etc/apt/sources.list.d/{debian,ubuntu}.sources 2>/dev/null | sed 's/^Types:.*/Types: deb-src/' >sources/own.sources || true
  own_apt update
}

unpack() { # source package
  compgen -G 'lists/*Sources*' >/dev/null || list_sources
  compgen -G "$1-*/" >/dev/null || own_apt source "$1" >"$1.log" 2>&1 || { cat "$1.log" >&2 && exit 1; }
}

library() { # source package, CMake's options
  [[ ! -f $1.done ]] || return 0
  echo "Building $1 for Windows"
  unpack "$1"
  {
    cmake -S "$1"-*/ -B "build.$1" -G Ninja --toolchain "$toolchain" -DCMAKE_INSTALL_PREFIX="$prefix" \
      -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE="-O1 -DNDEBUG -w" -DBUILD_SHARED_LIBS=OFF "${@:2}" &&
      cmake --build "build.$1" --target install
  } >"$1.log" 2>&1 || { tail -n 30 "$1.log" >&2 && exit 1; }
  rm -rf "build.$1" "$1"-*/ "$1"_*
  touch "$1.done"
}

library recastnavigation -DRECASTNAVIGATION_{DEMO,TESTS,EXAMPLES}=OFF -DRECASTNAVIGATION_STATIC=ON
library meshoptimizer -DMESHOPT_BUILD_SHARED_LIBS=OFF
library libwebp -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,LIBWEBPMUX,WEBPMUX,EXTRAS}=OFF
library bullet -DBUILD_{BULLET2_DEMOS,BULLET3,CPU_DEMOS,EXTRAS,OPENGL3_DEMOS,UNIT_TESTS,PYBULLET,ENET,CLSOCKET}=OFF \
  -DINSTALL_LIBS=ON -DCMAKE_DISABLE_FIND_PACKAGE_OpenGL=ON
library draco -DDRACO_{JS_GLUE,TESTS}=OFF
library nlohmann-json3 -DJSON_BuildTests=OFF
library cli11 -DCLI11_BUILD_{DOCS,EXAMPLES,TESTS}=OFF
library catch2 -DCATCH_{BUILD_TESTING,INSTALL_DOCS}=OFF
# These are only headers, and have no build that installs them.
ln -sf /usr/include/{stb,utf8,utf8.h,xxhash.h,tiny_gltf.h,valijson} "$prefix/include"
if [[ ! -f assimp.done ]]; then
  # Debian takes minizip out of Assimp's sources.
  unpack assimp
  unpack minizip
  unzip=$(echo assimp-*/)contrib/unzip
  mkdir -p "$unzip" && cp minizip-*/{crypt.h,ioapi.[ch],unzip.[ch]} "$unzip" && touch "$unzip/crypt.c"
fi
PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig library assimp -DASSIMP_BUILD_{ALL_IMPORTERS_BY_DEFAULT,ASSIMP_TOOLS,TESTS,DRACO}=OFF -DASSIMP_NO_EXPORT=ON \
  -DASSIMP_BUILD_{BVH,COLLADA,PLY,STL}_IMPORTER=ON -DASSIMP_WARNINGS_AS_ERRORS=OFF
