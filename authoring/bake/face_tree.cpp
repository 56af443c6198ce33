#include "authoring/bake/face_tree.hpp"

#include <atomic>

namespace piton {
namespace {

using Node = FaceTree::Node;
constexpr unsigned kChildren = FaceTree::kChildren;

double halfSurface(const Box& box) {
    const Vec3 size = box.size();
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

/// The two halves of a quad have much the same box, so they are one item. That nearly halves the build.
std::vector<FaceTree::Item> itemsOf(std::span<const Face> faces) {
    constexpr double kMostGrowth = 0.8; // The joint box's area over the sum of the two. For equal boxes it is 0.5.
    std::vector<FaceTree::Item> items;
    items.reserve(faces.size());
    for (std::uint32_t i = 0; i < faces.size(); ++i) {
        Box box = faces[i].triangle().bounds();
        std::uint32_t id = i;
        if (i + 1 < faces.size()) {
            const Box next = faces[i + 1].triangle().bounds();
            Box both = box;
            both.add(next);
            if (halfSurface(both) <= kMostGrowth * (halfSurface(box) + halfSurface(next))) {
                box = both;
                id |= FaceTree::kPair;
                ++i;
            }
        }
        items.push_back({narrowed(box.low), narrowed(box.high), id | FaceTree::kLeaf});
    }
    return items;
}

/// One child of one node.
struct Slot {
    const Node* node;
    unsigned lane;
};

Node nodeOf(std::span<const Slot> slots) {
    Node node;
    for (std::size_t i = 0; i < slots.size(); ++i) {
        const auto [from, lane] = slots[i];
        node.child[i] = from->child[lane];
        for (int axis = 0; axis < 3; ++axis) {
            node.boxes[i / 4].low[axis][i % 4] = from->boxes[lane / 4].low[axis][lane % 4];
            node.boxes[i / 4].high[axis][i % 4] = from->boxes[lane / 4].high[axis][lane % 4];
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
    Slot slots[kChildren];
    std::size_t count = 0;
    const auto add = [&](const Node& node, unsigned met) {
        for (; met; met &= met - 1) slots[count++] = {&node, unsigned(std::countr_zero(met))};
    };
    add(nodes[0], nodes[0].meeting(box));
    for (std::size_t i = 0; i < count;) {
        const std::uint32_t child = slots[i].node->child[slots[i].lane];
        const bool isLeaf = child & FaceTree::kLeaf;
        const unsigned met = isLeaf ? 0 : nodes[child].meeting(box);
        if (isLeaf || count + countOf(met) > kChildren + 1) {
            ++i;
            continue;
        }
        --count;
        slots[i] = slots[count];
        add(nodes[child], met);
    }
    return nodeOf({slots, count});
}

/// Cuts items into two equal halves, across the way in which their centres are spread furthest.
std::size_t halve(std::span<FaceTree::Item> items) {
    // A few of them show that well enough.
    constexpr std::size_t kSampled = 16;
    Box centres;
    for (std::size_t i = 0; i < items.size(); i += items.size() / kSampled + 1)
        centres.add(widened(items[i].low) + widened(items[i].high));
    const Float3 size = narrowed(centres.size());
    const auto axis = std::size_t(std::max_element(size.begin(), size.end()) - size.begin());
    const auto isBefore = [axis](const FaceTree::Item& a, const FaceTree::Item& b) {
        return a.low[axis] + a.high[axis] < b.low[axis] + b.high[axis];
    };
    std::nth_element(items.begin(), items.begin() + std::ptrdiff_t(items.size() / 2), items.end(), isBefore);
    return items.size() / 2;
}

/// Appends a node over the items, then its subtrees, and gives it as an item for its parent.
FaceTree::Item growByHalving(std::span<FaceTree::Item> items, std::vector<Node>& nodes) {
    std::vector<std::span<FaceTree::Item>> groups{items};
    while (groups.size() < std::min<std::size_t>(kChildren, items.size())) {
        const auto largest = std::max_element(groups.begin(), groups.end(),
                                              [](const auto& a, const auto& b) { return a.size() < b.size(); });
        const std::span<FaceTree::Item> whole = *largest;
        *largest = whole.first(halve(whole));
        groups.push_back(whole.subspan(largest->size()));
    }
    const auto index = std::uint32_t(nodes.size());
    nodes.emplace_back();
    Box bounds;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const FaceTree::Item child = groups[i].size() == 1 ? groups[i][0] : growByHalving(groups[i], nodes);
        nodes[index].setChild(i, child);
        bounds.add(Box{widened(child.low), widened(child.high)});
    }
    return {narrowed(bounds.low), narrowed(bounds.high), index};
}

std::uint64_t nextSerial() {
    static std::atomic<std::uint64_t> last;
    return ++last;
}

} // namespace

thread_local constinit FaceTree::LocalRoot FaceTree::t_localRoot;

const Node& FaceTree::moveLocalRootTo(const Box& box) const {
    // A query whose three sides add up to more metres than this is not worth a local root.
    constexpr double kLargest = 7;
    // The margin round the query, in metres, so that the next few fit too.
    constexpr double kRoom = 1.5;
    const Vec3 size = box.size();
    if (!(size.x + size.y + size.z < kLargest)) return m_nodes[0];
    t_localRoot = {m_serial, box.grown(kRoom), rootWithin(m_nodes, LaneBox(box.grown(kRoom)))};
    return t_localRoot.root;
}

FaceTree::FaceTree(std::span<const Face> faces, Builder builder)
    : m_faces(faces), m_nodes(faces.empty()), m_serial(nextSerial()) {
    if (faces.empty()) return;
    std::vector<Item> items = itemsOf(faces);
    if (builder)
        m_nodes = builder(items);
    else
        growByHalving(items, m_nodes);
}

} // namespace piton
