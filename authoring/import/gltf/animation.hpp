// A glTF's animations, as the motion of its nodes.
#pragma once
#include "authoring/import/gltf/gltf_file.hpp"

namespace piton {

/// Gives each of the file's nodes the first animation that moves it. `nodes` are in the file's order, and named.
/// Channels of nodes that are not `isInScene` are passed over.
void animateNodes(GltfFile& file, std::span<ModelNode> nodes, const std::vector<bool>& isInScene,
                  std::vector<std::string>& warnings);

} // namespace piton
