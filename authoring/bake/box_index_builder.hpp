// Sorts boxes into the nodes of a BoxIndex.
#pragma once
#include "authoring/bake/box_index.hpp"

namespace piton {

/// The root comes first. There is always a root, also for no boxes.
std::vector<BoxIndex::Node> buildNodes(std::span<const FloatBox> extents, std::span<const std::uint32_t> items,
                                       const Jobs& jobs);

} // namespace piton
