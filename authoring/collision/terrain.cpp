// Embree builds the trees. Searching them is the baker's own work, since Embree has no query for a box, and a sphere
// round an upright capsule gathers several times as many triangles.
#include "authoring/collision/terrain.hpp"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

namespace piton {
namespace {

using Node = FaceTree::Node;
constexpr unsigned kChildren = FaceTree::kChildren;

/// A node while Embree builds the tree. A leaf has null `children`, and its faces in `node`.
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
FaceTree::Item itemOf(const Bounds& b, std::uint32_t child) {
    return {{b.lower_x, b.lower_y, b.lower_z}, {b.upper_x, b.upper_y, b.upper_z}, child};
}

void* newBranch(RTCThreadLocalAllocator allocator, unsigned /*children*/, void* /*user*/) {
    return new (rtcThreadLocalAlloc(allocator, sizeof(Branch), alignof(Branch))) Branch{};
}

void* newLeaf(RTCThreadLocalAllocator allocator, const RTCBuildPrimitive* items, std::size_t count, void* user) {
    auto* leaf = static_cast<Branch*>(newBranch(allocator, 0, user));
    for (std::size_t i = 0; i < count; ++i) leaf->node.setChild(i, itemOf(items[i], items[i].primID));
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

std::vector<Node> buildWithEmbree(std::span<const FaceTree::Item> leaves) {
    std::vector<RTCBuildPrimitive> items;
    items.reserve(leaves.size());
    for (const auto& [low, high, child] : leaves)
        items.push_back({low[0], low[1], low[2], 0, high[0], high[1], high[2], child});
    const std::unique_ptr<RTCBVHTy, void (*)(RTCBVH)> bvh(rtcNewBVH(device()), rtcReleaseBVH);
    RTCBuildArguments build = rtcDefaultBuildArguments();
    build.buildQuality = RTC_BUILD_QUALITY_MEDIUM;
    build.maxBranchingFactor = kChildren;
    build.sahBlockSize = kChildren;
    build.minLeafSize = kChildren;
    build.maxLeafSize = kChildren;
    build.maxDepth = FaceTree::kDeepest - 2;
    build.bvh = bvh.get();
    build.primitives = items.data();
    build.primitiveCount = items.size();
    build.primitiveArrayCapacity = items.size();
    build.createNode = newBranch;
    build.createLeaf = newLeaf;
    build.setNodeChildren = [](void* branch, void** children, unsigned count, void*) {
        for (unsigned i = 0; i < count; ++i)
            static_cast<Branch*>(branch)->children[i] = static_cast<Branch*>(children[i]);
    };
    build.setNodeBounds = [](void* branch, const RTCBounds** bounds, unsigned count, void*) {
        for (unsigned i = 0; i < count; ++i) static_cast<Branch*>(branch)->node.setChild(i, itemOf(*bounds[i], 0));
    };
    const auto* root = static_cast<const Branch*>(rtcBuildBVH(&build));
    if (!root) throw std::runtime_error("Embree could not build a tree of the level; it may be out of memory");
    std::vector<Node> nodes;
    nodes.reserve(items.size() / 4 + 1);
    compact(*root, nodes);
    return nodes;
}

} // namespace

Terrain::Terrain(Level from) : OwnedLevel{std::move(from)}, MeshWorlds(level, buildWithEmbree) {}

} // namespace piton
