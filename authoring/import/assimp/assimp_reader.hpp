// Reads Collada, PLY, STL and BVH with Assimp, and puts right what it gets wrong in each.
#pragma once
#include "authoring/import/raw_scene.hpp"

namespace piton {

/// `bytes` stand for the file at `path`. Each throws a FileError.
RawScene readLevelWithAssimp(std::string bytes, const Path& path, Detail detail);
RawScene readRigWithAssimp(std::string bytes, const Path& path);

} // namespace piton
