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

struct Placed {
    PlacedFrame frame;
    std::uint32_t index = 0;
    const AnchorType* type = nullptr;

    AnchorRef ref() const { return {frame.key, index}; }
    const cooked::Anchor& record() const { return frame.graph->anchors[index]; }
    std::span<const cooked::Knot> knots() const { return slice(frame.graph->knots, record().knots); }
    double length() const { return record().length; }
    bool closed() const { return record().flags & cooked::Anchor::kClosed; }
    bool holdsBody() const { return record().actions & kHang; }

    AnchorPoint at(double along) const;
    double nearest(const Vec3& point) const;
};

std::optional<PlacedFrame> placeFrame(const Env& env, const Scene::Entry& entry, std::uint32_t index);
/// A character's own idea of an anchor's type comes first; one that its profile lacks is climbed as the graph has it.
const AnchorType& typeOf(const GraphTables& graph, std::uint32_t anchor, const Profile& profile);
Placed placeIn(const Env& env, const PlacedFrame& frame, std::uint32_t index);
/// Nothing where its graph or its body is gone.
std::optional<Placed> place(const Env& env, AnchorRef anchor);
bool isEnabled(const Env& env, AnchorRef anchor);

/// The settings with an anchor's own overrides laid over them.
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

/// Disabled anchors too.
template <class Visit>
void forEachAnchorNear(const Env& env, const Box& box, const Visit& visit) {
    forEachFrame(env, [&](const PlacedFrame& frame) { forEachAnchorIn(env, frame, box, visit); });
}

/// The best few of a search, best first, without allocating.
template <class Item, std::size_t Most>
class Shortlist {
public:
    /// `order` settles a tie, so that the result does not hang on the order of the search.
    void offer(const Item& item, double cost, std::uint32_t order = 0) {
        const Rank rank{cost, order};
        std::size_t slot = m_count;
        for (; slot > 0 && rank < m_ranks[slot - 1]; --slot)
            if (slot < Most) m_items[slot] = m_items[slot - 1], m_ranks[slot] = m_ranks[slot - 1];
        if (slot < Most) m_items[slot] = item, m_ranks[slot] = rank;
        m_count = std::min(m_count + 1, Most);
    }
    const Item* begin() const { return m_items.data(); }
    const Item* end() const { return m_items.data() + m_count; }
    bool empty() const { return m_count == 0; }

private:
    using Rank = std::pair<double, std::uint32_t>;
    std::array<Item, Most> m_items;
    std::array<Rank, Most> m_ranks{};
    std::size_t m_count = 0;
};

} // namespace piton
