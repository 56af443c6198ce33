// What Piton reads from an FBX by itself. Assimp gives the meshes and the still nodes. It applies a pre-rotation twice
// to an animated node, gets pivots' keys, binds and blend weights wrong, and passes over visibility.
#pragma once
#include "authoring/import/fbx/objects.hpp"
#include "authoring/import/model.hpp"

#include <span>

namespace piton {

/// The "Model" record of each node, or null where there is none.
using FbxModels = std::vector<const FbxRecord*>;

/// Finds the records of the nodes that Assimp read, and notes on them which are hidden or levels of detail.
FbxModels matchModels(const FbxObjects& objects, std::span<ModelNode> nodes);

/// All of the file's animations. As in the nodes' `local`, a geometric transform counts as part of its node's.
std::vector<Take> readFbxTakes(const FbxObjects& objects, const FbxModels& models);

/// By the names of its bones, the `unbind` of each bind of a model's skin.
std::map<std::string, Affine> unbindsOf(const FbxObjects& objects, const FbxRecord& model);
/// The weight of each of a model's blend shapes, in the order of the file.
std::vector<double> blendWeightsOf(const FbxObjects& objects, const FbxRecord& model);

/// A rotation that an FBX gives as angles in degrees. `order` is a value of its "RotationOrder".
Quat rotationOfAngles(const Vec3& degrees, double order = 0);
/// What moves a model's own mesh, but not its children.
Affine geometricTransformOf(const FbxObjects& objects, const FbxRecord* model);

/// A warning for each thing in the file that is passed over or simplified, naming the node.
std::vector<std::string> findUnhonouredInFbx(const FbxObjects& objects);

} // namespace piton
