// Sorts a mesh's faces into the nodes of a FaceTree.
#pragma once
#include "authoring/bake/face_tree.hpp"

namespace piton {

/// The root comes first. There is always a root, also for no faces.
std::vector<FaceTree::Node> buildNodes(std::span<const Face> faces, const Jobs& jobs);

} // namespace piton
