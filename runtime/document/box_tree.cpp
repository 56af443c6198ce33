#include "runtime/document/box_tree.hpp"

#include <limits>

namespace piton {

namespace {

/// A leaf's centre and index. Splits reorder these, which are smaller than the leaves.
struct Centre {
    std::array<float, 3> place;
    std::uint32_t leaf;
};

std::array<float, 3> cornerBeyond(const Vec3& point, float way) {
    return {beyond(point.x, way), beyond(point.y, way), beyond(point.z, way)};
}

std::size_t widestAxis(std::span<const Centre> centres) {
    std::array<float, 3> low = centres[0].place;
    std::array<float, 3> high = low;
    for (const Centre& centre : centres)
        for (std::size_t axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], centre.place[axis]);
            high[axis] = std::max(high[axis], centre.place[axis]);
        }
    const float x = high[0] - low[0];
    const float y = high[1] - low[1];
    const float z = high[2] - low[2];
    return x >= y && x >= z ? 0 : z >= y ? 2 : 1;
}

void grow(std::vector<cooked::Node>& nodes, std::span<const Leaf> leaves, std::span<Centre> centres) {
    const auto self = std::uint32_t(nodes.size());
    if (centres.size() == 1) {
        const auto& [box, item] = leaves[centres[0].leaf];
        nodes.push_back({cornerBeyond(box.low, -1), cornerBeyond(box.high, 1), self + 1, item});
        return;
    }
    const std::size_t axis = widestAxis(centres);
    const std::size_t half = centres.size() / 2;
    std::nth_element(centres.begin(), centres.begin() + std::ptrdiff_t(half), centres.end(),
                     [axis](const Centre& a, const Centre& b) {
                         return std::pair(a.place[axis], a.leaf) < std::pair(b.place[axis], b.leaf);
                     });
    nodes.emplace_back();
    grow(nodes, leaves, centres.first(half));
    grow(nodes, leaves, centres.subspan(half));
    const cooked::Node& first = nodes[self + 1];
    const cooked::Node& second = nodes[first.skip];
    nodes[self].skip = second.skip;
    nodes[self].item = cooked::kNone;
    for (std::size_t i = 0; i < 3; ++i) {
        nodes[self].low[i] = std::min(first.low[i], second.low[i]);
        nodes[self].high[i] = std::max(first.high[i], second.high[i]);
    }
}

} // namespace

void growTree(std::vector<cooked::Node>& nodes, std::span<const Leaf> leaves) {
    std::vector<Centre> centres;
    centres.reserve(leaves.size());
    for (const Leaf& leaf : leaves) {
        const Vec3 centre = leaf.box.centre();
        centres.push_back({{float(centre.x), float(centre.y), float(centre.z)}, std::uint32_t(centres.size())});
    }
    if (!leaves.empty()) grow(nodes, leaves, centres);
}

} // namespace piton
