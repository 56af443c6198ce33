// A bounding volume hierarchy over boxes, with eight children to a node.
#pragma once
#include "authoring/bake/box_lanes.hpp"
#include "authoring/bake/jobs.hpp"
#include "runtime/geometry/bits.hpp"
#include "runtime/geometry/queries.hpp"

#include <bit>
#include <span>

namespace piton {

class BoxIndex {
public:
    static constexpr unsigned kChildren = 8, kDeepest = 64;
    /// A child is a node's index, or an item with kLeaf set.
    static constexpr std::uint32_t kLeaf = 0x80000000;
    struct Node {
        BoxLanes boxes[kChildren / 4];
        std::uint32_t child[kChildren] = {};

        /// A bit for each child whose box meets the shape.
        template <class Shape>
        unsigned meeting(const Shape& shape) const {
            return shape.meets(boxes[0]) | shape.meets(boxes[1]) << 4;
        }
    };

    /// Each box's item is its index.
    explicit BoxIndex(std::span<const Box> boxes);
    /// `items` has a number below kLeaf for each extent.
    BoxIndex(std::span<const FloatBox> extents, std::span<const std::uint32_t> items, const Jobs& jobs);

    /// Calls `visit(item)` for each box that meets this one, give or take a float's rounding. Boxes that lie together
    /// come together, but no more of the order may be relied on.
    template <class Visit>
    void search(const Box& box, const Visit& visit) const {
        walk(m_nodes[0], LaneBox(box), visit);
    }

    /// Calls `visit(item)` for at least the boxes that a segment crosses.
    template <class Visit>
    void alongSegment(const Vec3& from, const Vec3& motion, const Visit& visit) const {
        walk(m_nodes[0], LaneSegment(from, motion), visit);
    }

    /// Calls `visit(item)` for at least the boxes in a region. It may shrink the region, and then returns true.
    template <class Visit>
    void inRegion(const Region& region, const Visit& visit) const {
        LaneBox lanes(region.bounds());
        walk(rootFor(region.bounds()), lanes, [&](std::uint32_t item) {
            if (visit(item)) lanes = LaneBox(region.bounds());
        });
    }

    /// The same, for a wide region that shrinks towards `start`: what is nearest to that comes first.
    template <bool IsSwept, class Visit>
    void nearestFirst(const Box& start, const Region& region, const Visit& visit) const {
        const LaneBox origin(start);
        Reach reach(start, region, IsSwept);
        Ranked pending[kChildren * kDeepest];
        Ranked* top = pending;
        const auto open = [&](const Node& node) {
            Lanes gaps[] = {reach.core.squaredGap(node.boxes[0]), reach.core.squaredGap(node.boxes[1])};
            unsigned met = whereAtMost(gaps[0], reach.fromCore) | whereAtMost(gaps[1], reach.fromCore) << 4;
            if (IsSwept && (met & (met - 1))) {
                gaps[0] = origin.squaredGap(node.boxes[0]);
                gaps[1] = origin.squaredGap(node.boxes[1]);
            }
            for (const Ranked* const first = top; met; met &= met - 1) {
                const auto i = unsigned(std::countr_zero(met));
                insertInOrder(first, top++, ranked(gaps[i / 4][i % 4], node.child[i]));
            }
        };
        open(rootFor(region.bounds()));
        while (top != pending) {
            --top;
            if (*top > reach.farthest) continue;
            if (const auto child = std::uint32_t(*top); !(child & kLeaf))
                open(m_nodes[child]);
            else if (visit(child - kLeaf))
                reach = Reach(start, region, IsSwept);
        }
    }

private:
    /// A cached root for only what lies in a box. Successive probes tend to be close together, so each thread keeps the
    /// one round its last probe. That makes a probe cost the same in a level of any size.
    struct LocalRoot {
        std::uint64_t tree = 0;
        Box box;
        Node root;
    };
    static thread_local constinit LocalRoot t_localRoot;

    /// It lasts until this thread's next query.
    const Node& rootFor(const Box& box) const {
        return t_localRoot.tree == m_serial && t_localRoot.box.holds(box) ? t_localRoot.root : moveLocalRootTo(box);
    }
    const Node& moveLocalRootTo(const Box& box) const;

    /// A squared distance in the high half and a child in the low half, so that it sorts by distance. A struct of two
    /// fields would stall each read of the stack.
    using Ranked = std::uint64_t;
    static Ranked ranked(float squaredGap, std::uint32_t child) { return Ranked(patternOf(squaredGap)) << 32 | child; }
    /// The nearest ends up last, on top of the stack.
    static void insertInOrder(const Ranked* first, Ranked* end, Ranked item) {
        for (; end != first && end[-1] < item; --end) *end = end[-1];
        *end = item;
    }

    /// The squared distances beyond which a box is outside a region: `fromCore` is measured from the region's core, and
    /// `farthest` from the start.
    struct Reach {
        static constexpr double kFloatError = 1e-6; ///< Relative: several times a float's rounding.

        Reach(const Box& start, const Region& region, bool isSwept) : core(region.core) {
            const double radius = region.radius * (1 + kFloatError) + LaneBox::roundingIn(region.core);
            const double way = isSwept ? length(region.core.size() - start.size()) : 0;
            fromCore = inAllLanes(squared(radius));
            farthest = ranked(float(squared(radius + way)), ~0U);
        }
        LaneBox core;
        Lanes fromCore;
        Ranked farthest;
    };

    template <class Shape, class Visit>
    void walk(const Node& root, const Shape& shape, const Visit& visit) const {
        std::uint32_t pending[kChildren * kDeepest + 1];
        std::uint32_t* top = pending;
        const auto open = [&](const Node& node) {
            // Each child is written, and kept or not, since a loop over those that meet would be mispredicted.
            const unsigned met = node.meeting(shape);
#pragma GCC unroll 8
            for (unsigned i = 0; i < kChildren; ++i) {
                *top = node.child[i];
                top += met >> i & 1;
            }
        };
        open(root);
        while (top != pending) {
            if (const std::uint32_t child = *--top; child & kLeaf)
                visit(child - kLeaf);
            else
                open(m_nodes[child]);
        }
    }

    std::vector<Node> m_nodes; ///< The first is the root.
    std::uint64_t m_serial;    ///< Identifies this tree to the cache. An address could be reused by the next tree.
};

} // namespace piton
