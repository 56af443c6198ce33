// Each cut is chosen by the surface area heuristic, from a sample of the faces.
#include "authoring/bake/face_tree_builder.hpp"

#include <numeric>
#include <utility>

namespace piton {
namespace {

using Node = FaceTree::Node;
constexpr std::size_t kLeavesWorthThreads = 50000;

/// A box, with X, Y and Z in the first three lanes.
struct Extent {
    Lanes low = inAllLanes(std::numeric_limits<double>::infinity());
    Lanes high = inAllLanes(-std::numeric_limits<double>::infinity());

    void add(const Extent& other) {
        low = lesserOf(low, other.low);
        high = greaterOf(high, other.high);
    }
    float twiceCentreOn(std::size_t axis) const { return low[axis] + high[axis]; }
    float halfSurface() const {
        const Lanes size = high - low;
        return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
    }
};

Extent extentOf(const Face& face) {
    const auto at = [&](std::size_t i) {
        return lanesOf(face.corners[i][0], face.corners[i][1], face.corners[i][2], 0);
    };
    return {lesserOf(lesserOf(at(0), at(1)), at(2)), greaterOf(greaterOf(at(0), at(1)), at(2))};
}

/// Some leaves, by their indices, and the box round them.
struct Bunch {
    std::span<std::uint32_t> leaves;
    Extent extent;
};

struct Parts {
    std::array<Bunch, FaceTree::kChildren> all;
    std::size_t count = 0;
};

/// Every so many of some leaves, and the box round their doubled centres.
struct Sample {
    std::span<const std::uint32_t> leaves;
    std::size_t stride = 1;
    Extent centres;
};

/// The leaves on one side of a cut.
struct Side {
    Extent extent;
    std::size_t count = 0;

    void add(const Side& other) {
        extent.add(other.extent);
        count += other.count;
    }
    /// How likely a probe is to meet them, times the nodes that they fill.
    float cost() const {
        const auto nodes = int((count + FaceTree::kChildren - 1) / FaceTree::kChildren);
        return extent.halfSurface() * float(nodes);
    }
};

/// A plane that leaves are sorted by.
struct Cut {
    float cost = std::numeric_limits<float>::infinity();
    std::size_t axis = 0;
    float twicePlace = 0;
};

void setChild(Node& node, std::size_t which, const Extent& extent, std::uint32_t child) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        node.boxes[which / 4].low[axis].set(which % 4, extent.low[axis]);
        node.boxes[which / 4].high[axis].set(which % 4, extent.high[axis]);
    }
    node.child[which] = child;
}

class TreeBuilder {
public:
    explicit TreeBuilder(std::span<const Face> faces) {
        m_extents.reserve(faces.size());
        m_children.reserve(faces.size());
        for (std::uint32_t i = 0; i < faces.size(); ++i) addLeaf(extentOf(faces[i]), i);
    }

    std::vector<Node> build(const Jobs& jobs) const {
        std::vector<std::uint32_t> leaves(m_extents.size());
        std::iota(leaves.begin(), leaves.end(), 0);
        std::vector<Node> nodes;
        nodes.reserve(leaves.size() / 4 + 1);
        if (leaves.size() > kLeavesWorthThreads)
            growSideBySide(bunchOf(leaves), nodes, jobs);
        else
            grow(bunchOf(leaves), nodes, 0);
        return nodes;
    }

private:
    /// The two halves of a quad have much the same box, so they are one leaf. That nearly halves the tree.
    void addLeaf(const Extent& extent, std::uint32_t face) {
        constexpr float kMostGrowth = 0.8F; // The joint box's area over the sum of the two. For equal boxes it is 0.5.
        if (face > 0 && !(m_children.back() & FaceTree::kPair)) {
            Extent both = m_extents.back();
            both.add(extent);
            if (both.halfSurface() <= kMostGrowth * (extent.halfSurface() + m_extents.back().halfSurface())) {
                m_extents.back() = both;
                m_children.back() |= FaceTree::kPair;
                return;
            }
        }
        m_extents.push_back(extent);
        m_children.push_back(face | FaceTree::kLeaf);
    }

    Bunch bunchOf(std::span<std::uint32_t> leaves) const {
        Extent extent;
        for (const std::uint32_t leaf : leaves) extent.add(m_extents[leaf]);
        return {leaves, extent};
    }

    /// The cheapest of some even cuts across one axis, between the centres of the outermost leaves.
    Cut cheapestAcross(const Sample& sample, std::size_t axis) const {
        constexpr std::size_t kBins = 16;
        const float start = sample.centres.low[axis];
        const float scale = (kBins - 0.5F) / (sample.centres.high[axis] - start);
        std::array<Side, kBins> bins;
        for (std::size_t i = 0; i < sample.leaves.size(); i += sample.stride) {
            const Extent& extent = m_extents[sample.leaves[i]];
            bins[unsigned(int((extent.twiceCentreOn(axis) - start) * scale))].add({extent, sample.stride});
        }
        std::array<float, kBins> beyond{};
        Side side;
        for (std::size_t bin = kBins; bin-- > 1;) {
            side.add(bins[bin]);
            beyond[bin] = side.cost();
        }
        side = {};
        Cut best;
        for (std::size_t bin = 1; bin < kBins; ++bin) {
            side.add(bins[bin - 1]);
            if (const float cost = side.cost() + beyond[bin]; cost < best.cost)
                best = {cost, axis, start + float(bin) / scale};
        }
        return best;
    }

    Cut cheapestCut(std::span<const std::uint32_t> leaves) const {
        constexpr std::size_t kMostSampled = 128;
        constexpr std::size_t kFewLeaves = 32; // So few are only cut across their widest way.
        constexpr float kLeastSpread = 1e-6F;
        Sample sample{leaves, leaves.size() / kMostSampled + 1};
        for (std::size_t i = 0; i < leaves.size(); i += sample.stride) {
            const Lanes centre = m_extents[leaves[i]].low + m_extents[leaves[i]].high;
            sample.centres.add({centre, centre});
        }
        const Lanes spread = sample.centres.high - sample.centres.low;
        const float least =
            leaves.size() > kFewLeaves ? kLeastSpread : std::max({spread[0], spread[1], spread[2], kLeastSpread});
        Cut best;
        for (std::size_t axis = 0; axis < 3; ++axis)
            if (const Cut cut = spread[axis] >= least ? cheapestAcross(sample, axis) : Cut{}; cut.cost < best.cost)
                best = cut;
        return best;
    }

    std::pair<Bunch, Bunch> split(std::span<std::uint32_t> leaves, unsigned depth) const {
        const Cut cut = cheapestCut(leaves);
        std::size_t before = 0;
        // Every leaf is swapped, since a branch on its side would be mispredicted.
        for (std::uint32_t& leaf : leaves) {
            const bool isBefore = m_extents[leaf].twiceCentreOn(cut.axis) < cut.twicePlace;
            std::swap(leaf, leaves[before]);
            before += isBefore;
        }
        // Halves keep the tree within the depth that a search has room for.
        if (depth > FaceTree::kDeepest / 2 || before == 0 || before == leaves.size()) before = leaves.size() / 2;
        return {bunchOf(leaves.first(before)), bunchOf(leaves.subspan(before))};
    }

    /// The children of one node. The largest part is cut again until there are eight, or each fits in a node.
    Parts partsOf(const Bunch& whole, unsigned depth) const {
        Parts parts{{whole}, 1};
        if (whole.leaves.size() <= FaceTree::kChildren) {
            parts.count = whole.leaves.size();
            for (std::size_t i = 0; i < parts.count; ++i)
                parts.all[i] = {whole.leaves.subspan(i, 1), m_extents[whole.leaves[i]]};
            return parts;
        }
        const auto sizeOf = [](const Bunch& part) {
            return part.leaves.size() > FaceTree::kChildren ? part.extent.halfSurface() : -1;
        };
        for (std::array<float, FaceTree::kChildren> sizes{}; parts.count < FaceTree::kChildren; ++parts.count) {
            const auto i = std::size_t(std::max_element(sizes.data(), sizes.data() + parts.count) - sizes.data());
            if (sizes[i] < 0) break;
            std::tie(parts.all[i], parts.all[parts.count]) = split(parts.all[i].leaves, depth);
            sizes[i] = sizeOf(parts.all[i]);
            sizes[parts.count] = sizeOf(parts.all[parts.count]);
        }
        return parts;
    }

    /// Appends a node over the leaves, and then its subtrees. Returns the node's index.
    std::uint32_t grow(const Bunch& whole, std::vector<Node>& nodes, unsigned depth) const {
        const auto index = std::uint32_t(nodes.size());
        nodes.emplace_back();
        const Parts parts = partsOf(whole, depth);
        for (std::size_t i = 0; i < parts.count; ++i) {
            const Bunch& part = parts.all[i];
            const std::uint32_t child =
                part.leaves.size() == 1 ? m_children[part.leaves[0]] : grow(part, nodes, depth + 1);
            setChild(nodes[index], i, part.extent, child);
        }
        return index;
    }

    /// Grows each of the root's subtrees by itself, and then puts them one after another.
    void growSideBySide(const Bunch& whole, std::vector<Node>& nodes, const Jobs& jobs) const {
        const Parts parts = partsOf(whole, 0);
        std::vector<std::vector<Node>> subtrees(parts.count);
        jobs.forEach(parts.count, [&](std::size_t i) { grow(parts.all[i], subtrees[i], 1); });
        nodes.emplace_back();
        for (std::size_t i = 0; i < parts.count; ++i) {
            const auto first = std::uint32_t(nodes.size());
            setChild(nodes[0], i, parts.all[i].extent, first);
            for (const Node& node : std::exchange(subtrees[i], {}))
                for (std::uint32_t& child : nodes.emplace_back(node).child)
                    if (!(child & FaceTree::kLeaf)) child += first;
        }
    }

    std::vector<Extent> m_extents;
    std::vector<std::uint32_t> m_children;
};

} // namespace

std::vector<Node> buildNodes(std::span<const Face> faces, const Jobs& jobs) {
    return TreeBuilder(faces).build(jobs);
}

} // namespace piton
