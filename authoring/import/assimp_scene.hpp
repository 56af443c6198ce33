// From Assimp's scene to a Model, whatever the format.
#pragma once
#include "authoring/import/model.hpp"

struct aiNode;
struct aiNodeAnim;
struct aiScene;

namespace piton {

/// The nodes with their animation, and the meshes as triangles and lines. `troubles` gets what is wrong with each mesh,
/// or an empty text; they are worded once the nodes have their real names.
Model modelOf(const aiScene& scene, bool isFbx, std::vector<std::string>& troubles);

/// Adds the textures and the looks to a model that was made of this scene. `level` is the scene's file.
void addLooks(Model& model, const aiScene& scene, const Path& level);

/// From the axes that an FBX states to Piton's.
Affine statedAxesOf(const aiScene& scene);

/// What the channel does not animate is as the node has it.
Motion motionOf(const aiNode& in, const aiNodeAnim& channel, double ticksPerSecond);

} // namespace piton
