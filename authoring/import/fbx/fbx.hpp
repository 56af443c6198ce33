// What Assimp needs help with in an FBX.
#pragma once
#include "authoring/import/fbx/objects.hpp"
#include "authoring/import/model.hpp"

namespace piton {

/// In the name of each helper node, between the artist's name and what it stands for.
inline constexpr std::string_view kFbxHelperMark = "_$AssimpFbx$_";

/// Corrects the keys of the helper nodes, before they are folded away.
void redoPivotAnimation(std::vector<ModelNode>& nodes, const FbxObjects& objects);

/// Assimp gives each pivot, offset and geometric transform a helper node of its own. This folds them into the artist's
/// nodes, with their animation.
std::vector<ModelNode> withoutPivotHelpers(std::vector<ModelNode> nodes);
/// A warning about a helper node, reworded to name the artist's.
std::string withoutHelperName(std::string warning);

/// A warning for each thing in the file that Assimp passes over or simplifies, naming the node.
std::vector<std::string> findUnhonouredInFbx(const FbxObjects& objects);

} // namespace piton
