// Anchors where they are in the world now, and the search for them.
#pragma once
#include "runtime/graph/scene_index.hpp"
#include "runtime/rules/env.hpp"

namespace piton {

/// A short stretch of a lip that live probes found, in its body's local space. The grip goes from `left` to `right`,
/// and the hands reach a little beyond both. As a character goes along, one stretch takes over from the next.
struct LiveLip {
    Vec3 left, right;
    Vec3 leftNormal, rightNormal;
    bool isHold = false; ///< It is too short for a ledge, and so is one point.
};

/// An anchor together with its frame's current pose, or a live lip that stands in for one. Its points are in world
/// space.
struct Placed {
    PlacedFrame frame;       ///< For a live lip, it has no graph.
    std::uint32_t index = 0; ///< For a live lip, kGround.
    const AnchorType* type = nullptr;
    LiveLip live{};

    bool isLive() const { return !frame.graph; }
    /// Empty for a live lip.
    AnchorRef ref() const { return isLive() ? AnchorRef{} : AnchorRef{frame.key, index, frame.graph->generation}; }
    /// A live lip's offers every action, and has no knots, links or overrides.
    const cooked::Anchor& record() const {
        static constexpr cooked::Anchor kLive{.actions = kAllActions};
        return isLive() ? kLive : frame.graph->anchors[index];
    }
    std::span<const cooked::Knot> knots() const {
        return isLive() ? std::span<const cooked::Knot>() : slice(frame.graph->knots, record().knots);
    }
    double length() const {
        if (!isLive()) return record().length;
        return live.isHold ? 0 : distance(live.left, live.right) + type->handSpacing;
    }
    bool closed() const { return record().flags & cooked::Anchor::kClosed; }
    /// Whether a character can stay on it, rather than only vault or mantle it.
    bool holdsBody() const { return record().actions & kHang; }

    /// A live lip runs straight on past its ends.
    AnchorPoint at(double along) const;
    /// The same on a smooth curve that follows the anchor, but not what is shorter than `span` metres.
    AnchorPoint steadyAt(double along, double span) const;
    double nearest(const Vec3& point) const;
};

/// The anchor's type as this profile defines it, or as the graph's profile does if this one lacks it.
const AnchorType& typeOf(const GraphTables& graph, std::uint32_t anchor, const Profile& profile);
Placed placeIn(const Env& env, const PlacedFrame& frame, std::uint32_t index);
/// Nothing where the reference is stale, or its graph or its body is gone.
std::optional<Placed> place(const Env& env, AnchorRef anchor);
std::optional<Placed> place(const Env& env, GraphKey key, std::uint32_t index);
/// Nothing where its body is gone, or the profile lacks the built-in type.
std::optional<Placed> place(const Env& env, const LiveLip& lip, BodyId body);
bool isEnabled(const Env& env, AnchorRef anchor);

/// The settings with an anchor's own overrides applied.
inline Overridden settingsOn(const Env& env, const Placed& anchor) {
    return {env, anchor.frame.graph, anchor.record().overrides};
}

/// The pose of a frame as it is at this point of the world.
inline Transform frameUnder(const Env& env, const PlacedFrame& frame, const Vec3& point) {
    return frame.bending ? env.poseUnder(frame.body, point) : frame.pose;
}

/// The frames that may have anchors or zones in a box.
void forEachFrameNear(const Env& env, const Box& box, Visitor<PlacedFrame> visit);

template <class Visit>
void forEachAnchorIn(const Env& env, const PlacedFrame& frame, const Box& box, const Visit& visit) {
    searchTree(frame.graph->nodes, frame.graph->frames[frame.index].anchorNodes,
               box.inFrame(frame.pose).grown(env.bendOf(frame.body)),
               [&](std::uint32_t index) { visit(placeIn(env, frame, index)); });
}

/// It visits disabled anchors too.
template <class Visit>
void forEachAnchorNear(const Env& env, const Box& box, const Visit& visit) {
    forEachFrameNear(env, box, [&](const PlacedFrame& frame) { forEachAnchorIn(env, frame, box, visit); });
}

/// Keeps the `Most` items of lowest cost, lowest first, without allocating.
template <class Item, std::size_t Most, class Cost = double>
class Shortlist {
public:
    /// `order` settles a tie, so that the result does not depend on the order of the search.
    void offer(const Item& item, const Cost& cost, std::uint32_t order = 0) {
        const Rank rank{cost, order};
        std::size_t slot = m_count;
        while (slot > 0 && rank < m_ranks[slot - 1]) --slot;
        if (slot >= Most) return;
        for (std::size_t last = std::min(m_count, Most - 1); last > slot; --last) {
            m_items[last] = m_items[last - 1];
            m_ranks[last] = m_ranks[last - 1];
        }
        m_items[slot] = item;
        m_ranks[slot] = rank;
        m_count = std::min(m_count + 1, Most);
    }
    const Item* begin() const { return m_items.data(); }
    const Item* end() const { return m_items.data() + m_count; }
    bool empty() const { return m_count == 0; }

private:
    using Rank = std::pair<Cost, std::uint32_t>;
    std::array<Item, Most> m_items;
    std::array<Rank, Most> m_ranks{};
    std::size_t m_count = 0;
};

} // namespace piton
