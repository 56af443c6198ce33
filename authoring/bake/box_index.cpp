#include "authoring/bake/box_index.hpp"

#include "authoring/bake/box_index_builder.hpp"
#include "runtime/document/box_tree.hpp"

#include <atomic>

namespace piton {
namespace {

using Node = BoxIndex::Node;
constexpr unsigned kChildren = BoxIndex::kChildren;

/// One child of one node.
struct ChildRef {
    const Node* node;
    unsigned lane;
};

Node nodeOf(std::span<const ChildRef> children) {
    Node node;
    for (std::size_t i = 0; i < children.size(); ++i) {
        const auto [from, lane] = children[i];
        node.child[i] = from->child[lane];
        for (int axis = 0; axis < 3; ++axis) {
            node.boxes[i / 4].low[axis].set(i % 4, from->boxes[lane / 4].low[axis][lane % 4]);
            node.boxes[i / 4].high[axis].set(i % 4, from->boxes[lane / 4].high[axis][lane % 4]);
        }
    }
    return node;
}

/// How many of the low eight bits are set. Unless the CPU is named, std::popcount is a call to a library.
std::size_t countOf(unsigned bits) {
    constexpr std::uint64_t kCountsOfNibbles = 0x4332322132212110;
    return (kCountsOfNibbles >> 4 * (bits & 15) & 15) + (kCountsOfNibbles >> 4 * (bits >> 4) & 15);
}

/// A root for only what meets the box. It descends the tree for as long as the children that meet it fit in one node.
Node rootWithin(std::span<const Node> nodes, const LaneBox& box) {
    ChildRef children[kChildren];
    std::size_t count = 0;
    const auto add = [&](const Node& node, unsigned met) {
        for (; met; met &= met - 1) children[count++] = {&node, unsigned(std::countr_zero(met))};
    };
    add(nodes[0], nodes[0].meeting(box));
    for (std::size_t i = 0; i < count;) {
        const std::uint32_t child = children[i].node->child[children[i].lane];
        const bool isLeaf = child & BoxIndex::kLeaf;
        const unsigned met = isLeaf ? 0 : nodes[child].meeting(box);
        if (isLeaf || count + countOf(met) > kChildren + 1) {
            ++i;
            continue;
        }
        --count;
        children[i] = children[count];
        add(nodes[child], met);
    }
    return nodeOf({children, count});
}

/// Rounded outwards, so that what only just touches a box meets it anywhere in a level.
Lanes lanesBeyond(const Vec3& point, float way) {
    constexpr double kFarthest = 1e15; // Beyond any level, and its square still fits a float.
    const auto narrow = [&](double value) { return beyond(std::clamp(value, -kFarthest, kFarthest), way); };
    return lanesOf(narrow(point.x), narrow(point.y), narrow(point.z), 0);
}

std::uint64_t nextSerial() {
    static std::atomic<std::uint64_t> last;
    return ++last;
}

} // namespace

thread_local constinit BoxIndex::LocalRoot BoxIndex::t_localRoot;

const Node& BoxIndex::moveLocalRootTo(const Box& box) const {
    // A query whose three sides add up to more metres than this is not worth a local root.
    constexpr double kLargest = 7;
    // The margin round the query, in metres, so that the next few fit too.
    constexpr double kRoom = 1.5;
    const Vec3 size = box.size();
    if (!(size.x + size.y + size.z < kLargest)) return m_nodes[0];
    t_localRoot = {m_serial, box.grown(kRoom), rootWithin(m_nodes, LaneBox(box.grown(kRoom)))};
    return t_localRoot.root;
}

BoxIndex::BoxIndex(std::span<const Box> boxes) : m_serial(nextSerial()) {
    std::vector<FloatBox> extents;
    std::vector<std::uint32_t> items;
    extents.reserve(boxes.size());
    items.reserve(boxes.size());
    for (std::uint32_t i = 0; i < boxes.size(); ++i) {
        if (boxes[i].empty() || !isFinite(boxes[i].size())) continue;
        extents.push_back({lanesBeyond(boxes[i].low, -1), lanesBeyond(boxes[i].high, 1)});
        items.push_back(i);
    }
    m_nodes = buildNodes(extents, items, {});
}

BoxIndex::BoxIndex(std::span<const FloatBox> extents, std::span<const std::uint32_t> items, const Jobs& jobs)
    : m_nodes(buildNodes(extents, items, jobs)), m_serial(nextSerial()) {}

} // namespace piton
