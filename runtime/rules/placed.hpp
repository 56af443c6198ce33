// Anchors where they are in the world now, and the search for them.
#pragma once
#include "runtime/rules/env.hpp"

namespace piton {

/// The still level of one graph, or one of its bodies.
struct PlacedFrame {
    GraphKey key = 0;
    const GraphTables* graph = nullptr;
    std::uint32_t index = 0;
    BodyId body = kStillBody;
    Transform pose;
};

/// An anchor together with its frame's current pose. Its points are in world space.
struct Placed {
    PlacedFrame frame;
    std::uint32_t index = 0;
    const AnchorType* type = nullptr;

    AnchorRef ref() const { return {frame.key, index}; }
    const cooked::Anchor& record() const { return frame.graph->anchors[index]; }
    std::span<const cooked::Knot> knots() const { return slice(frame.graph->knots, record().knots); }
    double length() const { return record().length; }
    bool closed() const { return record().flags & cooked::Anchor::kClosed; }
    /// Whether a character can stay on it, rather than only vault or mantle it.
    bool holdsBody() const { return record().actions & kHang; }

    AnchorPoint at(double along) const;
    /// The same on a smooth curve that follows the anchor, but not what is shorter than `span` metres.
    AnchorPoint steadyAt(double along, double span) const;
    double nearest(const Vec3& point) const;
};

std::optional<PlacedFrame> placeFrame(const Env& env, const Scene::Entry& entry, std::uint32_t index);
/// The anchor's type as this profile defines it, or as the graph's profile does if this one lacks it.
const AnchorType& typeOf(const GraphTables& graph, std::uint32_t anchor, const Profile& profile);
Placed placeIn(const Env& env, const PlacedFrame& frame, std::uint32_t index);
/// Nothing where its graph or its body is gone.
std::optional<Placed> place(const Env& env, AnchorRef anchor);
bool isEnabled(const Env& env, AnchorRef anchor);

/// The settings with an anchor's own overrides applied.
inline Overridden settingsOn(const Env& env, const Placed& anchor) {
    return {env, anchor.frame.graph, anchor.record().overrides};
}

template <class Visit>
void forEachFrame(const Env& env, const Visit& visit) {
    if (!env.context.scene) return;
    for (const Scene::Entry& entry : env.context.scene->entries())
        for (std::uint32_t i = 0; i < entry.graph.tables().frames.size(); ++i)
            if (const auto frame = placeFrame(env, entry, i)) visit(*frame);
}

template <class Visit>
void forEachAnchorIn(const Env& env, const PlacedFrame& frame, const Box& box, const Visit& visit) {
    searchTree(frame.graph->nodes, frame.graph->frames[frame.index].anchorNodes, box.inFrame(frame.pose),
               [&](std::uint32_t index) { visit(placeIn(env, frame, index)); });
}

/// It visits disabled anchors too.
template <class Visit>
void forEachAnchorNear(const Env& env, const Box& box, const Visit& visit) {
    forEachFrame(env, [&](const PlacedFrame& frame) { forEachAnchorIn(env, frame, box, visit); });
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
