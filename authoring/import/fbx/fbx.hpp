// Reads an FBX, binary or ASCII. Assimp applies a pre-rotation twice to an animated node, gets pivots' keys, binds and
// blend weights wrong, and passes over visibility.
#pragma once
#include "authoring/import/raw_scene.hpp"

namespace piton {

/// `bytes` stand for the file at `path`. It throws a FileError.
RawScene readFbx(std::string_view bytes, const Path& path, Detail detail);

} // namespace piton
