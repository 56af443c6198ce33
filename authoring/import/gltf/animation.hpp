// A glTF's animations, as the motion of its nodes.
#pragma once
#include "authoring/import/gltf/gltf_file.hpp"

namespace piton {

/// One animation's motion for each node, from the channels that `wants` accepts.
std::map<std::size_t, Motion> readMotions(GltfFile& file, const Json& animation,
                                          const std::function<bool(std::size_t node, const std::string& path)>& wants);

/// Gives each of the file's nodes the first animation that moves it. `nodes` are in the file's order, and named.
/// Channels of nodes that are not `isInScene` are passed over.
void animateNodes(GltfFile& file, std::span<ModelNode> nodes, const std::vector<bool>& isInScene,
                  std::vector<std::string>& warnings);

} // namespace piton
