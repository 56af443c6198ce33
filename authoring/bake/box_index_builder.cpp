// Each cut is chosen by the surface area heuristic, from a sample of the boxes.
#include "authoring/bake/box_index_builder.hpp"

#include <numeric>
#include <utility>

namespace piton {
namespace {

using Node = BoxIndex::Node;
constexpr std::size_t kLeavesWorthThreads = 50000;

/// Some leaves, by their indices, and the box round them.
struct Bunch {
    std::span<std::uint32_t> leaves;
    FloatBox extent;
};

struct Parts {
    std::array<Bunch, BoxIndex::kChildren> all;
    std::size_t count = 0;
};

/// Every so many of some leaves, and the box round their doubled centres.
struct Sample {
    std::span<const std::uint32_t> leaves;
    std::size_t stride = 1;
    FloatBox centres;
};

/// The leaves on one side of a cut.
struct Side {
    FloatBox extent;
    std::size_t count = 0;

    void add(const Side& other) {
        extent.add(other.extent);
        count += other.count;
    }
    /// How likely a probe is to meet them, times the nodes that they fill.
    float cost() const {
        const auto nodes = int((count + BoxIndex::kChildren - 1) / BoxIndex::kChildren);
        return extent.halfSurface() * float(nodes);
    }
};

/// A plane that leaves are sorted by.
struct Cut {
    float cost = std::numeric_limits<float>::infinity();
    std::size_t axis = 0;
    float twicePlace = 0;
};

void setChild(Node& node, std::size_t which, const FloatBox& extent, std::uint32_t child) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        node.boxes[which / 4].low[axis].set(which % 4, extent.low[axis]);
        node.boxes[which / 4].high[axis].set(which % 4, extent.high[axis]);
    }
    node.child[which] = child;
}

class TreeBuilder {
public:
    TreeBuilder(std::span<const FloatBox> extents, std::span<const std::uint32_t> items)
        : m_extents(extents), m_items(items) {}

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
    Bunch bunchOf(std::span<std::uint32_t> leaves) const {
        FloatBox extent;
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
            const FloatBox& extent = m_extents[sample.leaves[i]];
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
        if (depth > BoxIndex::kDeepest / 2 || before == 0 || before == leaves.size()) before = leaves.size() / 2;
        return {bunchOf(leaves.first(before)), bunchOf(leaves.subspan(before))};
    }

    /// The children of one node. The largest part is cut again until there are eight, or each fits in a node.
    Parts partsOf(const Bunch& whole, unsigned depth) const {
        Parts parts{{whole}, 1};
        if (whole.leaves.size() <= BoxIndex::kChildren) {
            parts.count = whole.leaves.size();
            for (std::size_t i = 0; i < parts.count; ++i)
                parts.all[i] = {whole.leaves.subspan(i, 1), m_extents[whole.leaves[i]]};
            return parts;
        }
        const auto sizeOf = [](const Bunch& part) {
            return part.leaves.size() > BoxIndex::kChildren ? part.extent.halfSurface() : -1;
        };
        for (std::array<float, BoxIndex::kChildren> sizes{}; parts.count < BoxIndex::kChildren; ++parts.count) {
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
                part.leaves.size() == 1 ? m_items[part.leaves[0]] | BoxIndex::kLeaf : grow(part, nodes, depth + 1);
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
                    if (!(child & BoxIndex::kLeaf)) child += first;
        }
    }

    std::span<const FloatBox> m_extents;
    std::span<const std::uint32_t> m_items;
};

} // namespace

std::vector<Node> buildNodes(std::span<const FloatBox> extents, std::span<const std::uint32_t> items,
                             const Jobs& jobs) {
    return TreeBuilder(extents, items).build(jobs);
}

} // namespace piton
