// Builds the bounding box trees that the runtime searches.
#pragma once
#include "runtime/graph/tables.hpp"

#include <limits>

namespace piton {

struct Leaf {
    Box box;
    std::uint32_t item;
};

/// The value as a float, rounded outwards: down if `way` is -1, and up if it is 1.
inline float beyond(double value, float way) {
    const auto near = float(value);
    return near + way * (std::abs(near) * std::numeric_limits<float>::epsilon() + std::numeric_limits<float>::min());
}

/// Appends a tree over the leaves.
void growTree(std::vector<cooked::Node>& nodes, std::span<const Leaf> leaves);

} // namespace piton
