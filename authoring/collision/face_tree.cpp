#include "authoring/collision/face_tree.hpp"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <limits>

namespace piton {
namespace {

using Node = FaceTree::Node;

/// Embree's own node while it builds: boxes, and either children or faces.
struct Branch {
    Node node;
    Branch* children[4];
};

RTCDevice device() {
    static const RTCDevice shared = rtcNewDevice(nullptr);
    if (!shared) throw std::runtime_error("Embree cannot start on this machine");
    return shared;
}

Node emptyNode() {
    constexpr float kInfinity = std::numeric_limits<float>::infinity();
    Node node{};
    for (int axis = 0; axis < 3; ++axis) node.low[axis] += kInfinity, node.high[axis] -= kInfinity;
    return node;
}

template <class Bounds>
void setChildBox(Node& node, std::size_t i, const Bounds& b) {
    node.low[0][i] = b.lower_x, node.low[1][i] = b.lower_y, node.low[2][i] = b.lower_z;
    node.high[0][i] = b.upper_x, node.high[1][i] = b.upper_y, node.high[2][i] = b.upper_z;
}

void* newBranch(RTCThreadLocalAllocator allocator, unsigned /*children*/, void* /*user*/) {
    return new (rtcThreadLocalAlloc(allocator, sizeof(Branch), alignof(Branch))) Branch{emptyNode(), {}};
}

void* newLeaf(RTCThreadLocalAllocator allocator, const RTCBuildPrimitive* faces, std::size_t count, void* user) {
    auto* leaf = static_cast<Branch*>(newBranch(allocator, 0, user));
    for (std::size_t i = 0; i < count; ++i)
        setChildBox(leaf->node, i, faces[i]), leaf->node.child[i] = faces[i].primID | FaceTree::kLeaf;
    return leaf;
}

/// Copies the tree out of Embree's memory, with each node near its children.
std::uint32_t compact(const Branch& branch, std::vector<Node>& nodes) {
    const auto index = std::uint32_t(nodes.size());
    nodes.push_back(branch.node);
    for (int i = 0; i < 4 && branch.children[i]; ++i) {
        const Branch& child = *branch.children[i];
        const bool isOneFace = !child.children[0] && child.node.child[1] == 0;
        const std::uint32_t placed = isOneFace ? child.node.child[0] : compact(child, nodes);
        nodes[index].child[i] = placed;
    }
    return index;
}

} // namespace

FaceTree::FaceTree(std::span<const Face> faces) : m_faces(faces) {
    if (faces.empty()) return;
    std::vector<RTCBuildPrimitive> boxes;
    boxes.reserve(faces.size());
    for (const Face& face : faces) {
        const Box box = face.triangle().bounds();
        const Float3 low = narrowed(box.low), high = narrowed(box.high);
        boxes.push_back({low[0], low[1], low[2], 0, high[0], high[1], high[2], unsigned(boxes.size())});
    }
    const std::unique_ptr<RTCBVHTy, void (*)(RTCBVH)> bvh(rtcNewBVH(device()), rtcReleaseBVH);
    RTCBuildArguments build = rtcDefaultBuildArguments();
    build.buildQuality = RTC_BUILD_QUALITY_MEDIUM;
    build.maxBranchingFactor = build.sahBlockSize = build.minLeafSize = build.maxLeafSize = 4;
    build.maxDepth = kDeepest - 2;
    build.bvh = bvh.get();
    build.primitives = boxes.data();
    build.primitiveCount = build.primitiveArrayCapacity = boxes.size();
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
    m_nodes.reserve(faces.size() / 2 + 1);
    m_root = compact(*root, m_nodes);
}

} // namespace piton
