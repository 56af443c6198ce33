#include "formats/box_tree.hpp"

#include <limits>

namespace piton {

void growTree(std::vector<cooked::Node>& nodes, std::span<Leaf> leaves) {
    Box box, centres;
    for (const Leaf& leaf : leaves) box.add(leaf.box), centres.add(leaf.box.centre());
    constexpr float kInfinity = std::numeric_limits<float>::infinity();
    const auto outwards = [](Vec3 v, float to) {
        return std::array{std::nextafter(float(v.x), to), std::nextafter(float(v.y), to),
                          std::nextafter(float(v.z), to)};
    };
    const std::size_t self = nodes.size();
    nodes.push_back({outwards(box.low, -kInfinity), outwards(box.high, kInfinity), 0,
                     leaves.size() == 1 ? leaves[0].item : cooked::kNone});
    if (leaves.size() > 1) {
        const Vec3 size = centres.size(), axis = size.x >= size.y && size.x >= size.z ? Vec3{1, 0, 0}
                                                 : size.z >= size.y                   ? Vec3{0, 0, 1}
                                                                                      : kUp;
        const auto key = [&](const Leaf& leaf) { return std::pair(dot(leaf.box.centre(), axis), leaf.item); };
        const std::size_t half = leaves.size() / 2;
        std::nth_element(leaves.begin(), leaves.begin() + std::ptrdiff_t(half), leaves.end(),
                         [&](const Leaf& a, const Leaf& b) { return key(a) < key(b); });
        growTree(nodes, leaves.first(half));
        growTree(nodes, leaves.subspan(half));
    }
    nodes[self].skip = std::uint32_t(nodes.size());
}

BoxIndex::BoxIndex(std::span<const Box> boxes) {
    std::vector<Leaf> leaves;
    leaves.reserve(boxes.size());
    for (const Box& box : boxes) leaves.push_back({box, std::uint32_t(leaves.size())});
    m_nodes.reserve(2 * leaves.size());
    if (!leaves.empty()) growTree(m_nodes, leaves);
}

} // namespace piton
