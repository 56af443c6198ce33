// From what Assimp read to a Model, whatever the format.
#pragma once
#include "authoring/import/assimp_import.hpp"

namespace piton {

/// The nodes with their animation, and the meshes as triangles and lines. `troubles` gets each node whose mesh has
/// something wrong, and what; those are worded once the nodes have their real names.
Model modelOf(AssimpImport& import, std::vector<std::pair<std::size_t, std::string>>& troubles);

/// Adds the textures and the looks to a model that was made of this scene. `level` is the scene's file.
void addLooks(Model& model, const aiScene& scene, const Path& level);

/// From the axes that an FBX states to Piton's.
Affine statedAxesOf(const aiScene& scene);

} // namespace piton
