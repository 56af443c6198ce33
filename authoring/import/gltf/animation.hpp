// A glTF's animations, as the motion of its nodes.
#pragma once
#include "authoring/import/gltf/gltf_file.hpp"

namespace piton {

/// One animation's motion for each node, from the channels that `wants` accepts.
std::map<std::size_t, Motion> readMotions(GltfFile& file, const Json& animation,
                                          const std::function<bool(std::size_t node, const std::string& path)>& wants);

/// Gives each node the first animation that moves it. `placeOf` has the index in `nodes` of each of the file's nodes,
/// or -1 for one that is not in the scene.
void animateNodes(GltfFile& file, std::span<ModelNode> nodes, std::span<const int> placeOf,
                  std::vector<std::string>& warnings);

} // namespace piton
