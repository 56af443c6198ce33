// Builds the bounding box trees that the runtime searches.
#pragma once
#include "runtime/graph/tables.hpp"

namespace piton {

struct Leaf {
    Box box;
    std::uint32_t item;
};

/// Appends a tree over the leaves.
void growTree(std::vector<cooked::Node>& nodes, std::span<const Leaf> leaves);

} // namespace piton
