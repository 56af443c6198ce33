#include "authoring/collision/face_tree.hpp"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <atomic>

namespace piton {
namespace {

using Node = FaceTree::Node;
constexpr unsigned kChildren = FaceTree::kChildren;

/// Embree's own node while it builds: boxes, and either branches or faces.
struct Branch {
    Node node;
    Branch* children[kChildren];
};

RTCDevice device() {
    static const RTCDevice shared = rtcNewDevice(nullptr);
    if (!shared) throw std::runtime_error("Embree cannot start on this machine");
    return shared;
}

template <class Bounds>
void setChildBox(Node& node, std::size_t child, const Bounds& b) {
    auto& [low, high] = node.boxes[child / 4];
    const std::size_t i = child % 4;
    low[0][i] = b.lower_x, low[1][i] = b.lower_y, low[2][i] = b.lower_z;
    high[0][i] = b.upper_x, high[1][i] = b.upper_y, high[2][i] = b.upper_z;
}

void* newBranch(RTCThreadLocalAllocator allocator, unsigned /*children*/, void* /*user*/) {
    return new (rtcThreadLocalAlloc(allocator, sizeof(Branch), alignof(Branch))) Branch{};
}

void* newLeaf(RTCThreadLocalAllocator allocator, const RTCBuildPrimitive* items, std::size_t count, void* user) {
    auto* leaf = static_cast<Branch*>(newBranch(allocator, 0, user));
    for (std::size_t i = 0; i < count; ++i)
        setChildBox(leaf->node, i, items[i]), leaf->node.child[i] = items[i].primID | FaceTree::kLeaf;
    return leaf;
}

/// Copies the tree out of Embree's memory, with each node near its children.
std::uint32_t compact(const Branch& branch, std::vector<Node>& nodes) {
    const auto index = std::uint32_t(nodes.size());
    nodes.push_back(branch.node);
    for (unsigned i = 0; i < kChildren && branch.children[i]; ++i) {
        const Branch& child = *branch.children[i];
        const bool isOneItem = !child.children[0] && child.node.child[1] == 0;
        const std::uint32_t placed = isOneItem ? child.node.child[0] : compact(child, nodes);
        nodes[index].child[i] = placed;
    }
    return index;
}

double halfSurface(const Box& box) {
    const Vec3 size = box.size();
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

/// The two halves of a quad have much the same box, so they are one item. That nearly halves the build.
std::vector<RTCBuildPrimitive> itemsOf(std::span<const Face> faces) {
    constexpr double kMostGrowth = 0.8;
    std::vector<RTCBuildPrimitive> items;
    items.reserve(faces.size());
    for (std::uint32_t i = 0; i < faces.size(); ++i) {
        Box box = faces[i].triangle().bounds();
        std::uint32_t id = i;
        if (i + 1 < faces.size()) {
            const Box next = faces[i + 1].triangle().bounds();
            Box both = box;
            both.add(next);
            if (halfSurface(both) <= kMostGrowth * (halfSurface(box) + halfSurface(next)))
                box = both, id |= FaceTree::kPair, ++i;
        }
        const Float3 low = narrowed(box.low), high = narrowed(box.high);
        items.push_back({low[0], low[1], low[2], 0, high[0], high[1], high[2], id});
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

/// Goes down wherever the children that meet the box still fit in one node.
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
        if (isLeaf || count + std::size_t(std::popcount(met)) > kChildren + 1) {
            ++i;
            continue;
        }
        std::copy(slots + i + 1, slots + count, slots + i);
        --count;
        add(nodes[child], met);
    }
    return nodeOf({slots, count});
}

std::uint64_t nextSerial() {
    static std::atomic<std::uint64_t> last;
    return ++last;
}

} // namespace

thread_local constinit FaceTree::Patch FaceTree::t_patch;

const Node& FaceTree::movePatchTo(const Box& box) const {
    // In metres: the sides of the largest query that gets a patch, added up, and the room round it for the next ones.
    constexpr double kLargest = 7, kRoom = 1.5;
    const Vec3 size = box.size();
    if (!(size.x + size.y + size.z < kLargest)) return m_nodes[0];
    t_patch = {m_serial, box.grown(kRoom), rootWithin(m_nodes, LaneBox(box.grown(kRoom)))};
    return t_patch.root;
}

FaceTree::FaceTree(std::span<const Face> faces) : m_faces(faces), m_nodes(faces.empty()), m_serial(nextSerial()) {
    if (faces.empty()) return;
    std::vector<RTCBuildPrimitive> items = itemsOf(faces);
    const std::unique_ptr<RTCBVHTy, void (*)(RTCBVH)> bvh(rtcNewBVH(device()), rtcReleaseBVH);
    RTCBuildArguments build = rtcDefaultBuildArguments();
    build.buildQuality = RTC_BUILD_QUALITY_MEDIUM;
    build.maxBranchingFactor = build.sahBlockSize = build.minLeafSize = build.maxLeafSize = kChildren;
    build.maxDepth = kDeepest - 2;
    build.bvh = bvh.get();
    build.primitives = items.data();
    build.primitiveCount = build.primitiveArrayCapacity = items.size();
    build.createNode = newBranch;
    build.createLeaf = newLeaf;
    build.setNodeChildren = [](void* branch, void** children, unsigned count, void*) {
        for (unsigned i = 0; i < count; ++i)
            static_cast<Branch*>(branch)->children[i] = static_cast<Branch*>(children[i]);
    };
    build.setNodeBounds = [](void* branch, const RTCBounds** bounds, unsigned count, void*) {
        for (unsigned i = 0; i < count; ++i) setChildBox(static_cast<Branch*>(branch)->node, i, *bounds[i]);
    };
    const auto* root = static_cast<const Branch*>(rtcBuildBVH(&build));
    if (!root) throw std::runtime_error("Embree could not build a tree of the level; it may be out of memory");
    m_nodes.reserve(items.size() / 4 + 1);
    compact(*root, m_nodes);
}

} // namespace piton
