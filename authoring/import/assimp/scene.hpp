// From what Assimp read to Piton's own types, whatever the format.
#pragma once
#include "authoring/import/raw_scene.hpp"

#include <assimp/scene.h>

namespace piton {

/// The nodes, parents first, with the animations and the skins. The model has no meshes yet.
RawScene rawSceneOf(const aiScene& scene);
/// Adds the meshes, as triangles and lines, and fits the skins to them. `level` is the scene's file.
void addAssimpMeshes(RawScene& raw, const aiScene& scene, const Path& level, Detail detail);

std::string textOf(const aiString& text);

} // namespace piton
