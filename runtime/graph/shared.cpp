// Disabled anchors and claims.
#include "runtime/graph/scene_index.hpp"

namespace piton {
namespace {

/// Claims on spots have no anchor, so they lie together.
bool claimComesBefore(const Claim& a, const Claim& b) {
    return a.anchor != b.anchor ? a.anchor < b.anchor : a.character < b.character;
}

bool areWithin(const Claim& a, const Claim& b, double room) {
    if (a.anchor) return a.anchor == b.anchor && std::abs(a.along - b.along) < room;
    return a.spot && b.spot && a.spot->body == b.spot->body && distance(a.spot->feet, b.spot->feet) < room;
}

/// A character keeps an anchor or a spot that it is already on, so two that shimmy towards each other stop and neither
/// falls.
bool carriesOn(const Claim& own, const Claim& claim, double room) {
    return own.character == claim.character &&
           (claim.anchor ? own.anchor == claim.anchor : areWithin(own, claim, room));
}

std::span<const cooked::Knot> knotsOf(const GraphTables& graph, std::uint32_t anchor) {
    return slice(graph.knots, graph.anchors[anchor].knots);
}

/// Whether two anchors of two bakes lie on one lip for more than their very ends.
bool areTwins(std::span<const cooked::Knot> a, std::span<const cooked::Knot> b) {
    // In metres: a hand's width apart, and further than that from an end.
    constexpr double kSameHold = 0.1;
    constexpr double kClearOfEnd = 0.15;
    if (a.back().along > b.back().along) std::swap(a, b);
    const double inset = std::min(kClearOfEnd, a.back().along / 2);
    const int gaps = int((a.back().along - 2 * inset) / kClearOfEnd) + 1;
    for (int i = 0; i <= gaps; ++i) {
        const AnchorPoint here = pointAlong(a, mix(inset, a.back().along - inset, double(i) / gaps));
        const AnchorPoint there = pointAlong(b, nearestAlong(b, here.point));
        if (distance(here.point, there.point) < kSameHold && dot(here.normal, there.normal) > 0) return true;
    }
    return false;
}

} // namespace

struct Shared::Bakes {
    using Pair = std::pair<AnchorRef, AnchorRef>;
    std::vector<Scene::Entry> graphs;
    std::vector<Pair> twins; ///< Sorted, and each both ways round.

    const Graph* graphOf(AnchorRef anchor) const {
        for (const Scene::Entry& entry : graphs)
            if (entry.key == anchor.graph && entry.graph.generation() == anchor.generation) return &entry.graph;
        return nullptr;
    }

    std::span<const Pair> twinsOf(AnchorRef anchor) const {
        const auto [first, end] = std::equal_range(twins.begin(), twins.end(), Pair{anchor, {}},
                                                   [](const Pair& a, const Pair& b) { return a.first < b.first; });
        return {twins.data() + (first - twins.begin()), std::size_t(end - first)};
    }

    void pairUp(const GraphTables& a, const GraphTables& b, GraphKey key) {
        constexpr double kAround = 0.2;
        for (std::uint32_t i = 0; i < a.anchors.size(); ++i) {
            Box box;
            for (const cooked::Knot& knot : knotsOf(a, i)) box.add(knot.point);
            for (const cooked::Frame& frame : b.frames) {
                if (b.text(frame.name) != a.text(a.frames[a.anchors[i].frame].name)) continue;
                searchTree(b.nodes, frame.anchorNodes, box.grown(kAround), [&](std::uint32_t j) {
                    if (!areTwins(knotsOf(a, i), knotsOf(b, j))) return;
                    twins.push_back({{key, i, a.generation}, {key, j, b.generation}});
                    twins.emplace_back(twins.back().second, twins.back().first);
                });
            }
        }
    }

    /// A copy without the graphs of this key that have this generation, or of all its graphs.
    std::shared_ptr<Bakes> without(GraphKey key, std::optional<std::uint32_t> generation = {}) const {
        auto rest = std::make_shared<Bakes>(*this);
        const auto goes = [&](AnchorRef a) { return a.graph == key && (!generation || a.generation == generation); };
        std::erase_if(rest->graphs, [&](const Scene::Entry& e) { return goes({e.key, 0, e.graph.generation()}); });
        std::erase_if(rest->twins, [&](const Pair& pair) { return goes(pair.first) || goes(pair.second); });
        return rest;
    }
};

void Shared::addBake(const Graph& graph, GraphKey key) {
    const auto bakes = m_bakes ? m_bakes->without(key, graph.generation()) : std::make_shared<Bakes>();
    for (const Scene::Entry& other : bakes->graphs)
        if (other.key == key) bakes->pairUp(tablesOf(graph), tablesOf(other.graph), key);
    bakes->graphs.push_back({key, graph});
    std::sort(bakes->twins.begin(), bakes->twins.end());
    m_bakes = bakes;
}

bool Shared::isTakenOnTwin(const Claim& claim, double room) const {
    const Graph* own = m_bakes && claim.anchor ? m_bakes->graphOf(claim.anchor) : nullptr;
    if (!own) return false;
    const Vec3 hands = own->pointOn(claim.anchor.index, claim.along).point;
    for (const Bakes::Pair& pair : m_bakes->twinsOf(claim.anchor)) {
        const AnchorRef twin = pair.second;
        const Graph& graph = *m_bakes->graphOf(twin);
        // `room` is for two bodies of the asker's size.
        const double between = room + graph.profile().body.radius - own->profile().body.radius;
        auto other = std::lower_bound(m_claims.begin(), m_claims.end(), Claim{0, twin, 0}, claimComesBefore);
        for (; other != m_claims.end() && other->anchor == twin; ++other)
            if (other->character != claim.character &&
                distance(graph.pointOn(twin.index, other->along).point, hands) < between)
                return true;
    }
    return false;
}

void Shared::setEnabled(AnchorRef anchor, bool enabled) {
    const auto [first, end] = std::equal_range(m_disabled.begin(), m_disabled.end(), anchor);
    if (enabled)
        m_disabled.erase(first, end);
    else if (anchor && first == end)
        m_disabled.insert(first, anchor);
}

bool Shared::isEnabled(AnchorRef anchor) const {
    const auto isListed = [&](AnchorRef ref) { return std::binary_search(m_disabled.begin(), m_disabled.end(), ref); };
    if (isListed(anchor)) return false;
    if (!m_bakes || m_disabled.empty()) return true;
    const std::span<const Bakes::Pair> twins = m_bakes->twinsOf(anchor);
    return std::none_of(twins.begin(), twins.end(), [&](const Bakes::Pair& pair) { return isListed(pair.second); });
}

void Shared::forget(GraphKey key) {
    std::erase_if(m_disabled, [&](AnchorRef anchor) { return anchor.graph == key; });
    std::erase_if(m_claims, [&](const Claim& claim) { return claim.anchor && claim.anchor.graph == key; });
    if (m_bakes) m_bakes = m_bakes->without(key);
}

void Shared::carryOver(const Graph& from, const Graph& to, GraphKey key) {
    const auto successorOf = [&](AnchorRef anchor) {
        const auto index = isOf(anchor, from) ? to.find(from.anchor(anchor.index).id) : std::nullopt;
        return index ? AnchorRef{key, *index, to.generation()} : AnchorRef{};
    };
    const Shared old = *this;
    // What is of another bake of the level stays as it is.
    const auto goes = [&](AnchorRef anchor) {
        const bool isOfOther = m_bakes && anchor.generation != from.generation() && m_bakes->graphOf(anchor);
        return anchor && anchor.graph == key && !isOfOther;
    };
    std::erase_if(m_disabled, goes);
    std::erase_if(m_claims, [&](const Claim& claim) { return goes(claim.anchor); });
    if (m_bakes && m_bakes->graphOf({key, 0, from.generation()})) {
        m_bakes = m_bakes->without(key, from.generation());
        addBake(to, key);
    }
    for (const AnchorRef anchor : old.m_disabled)
        if (anchor.graph == key) setEnabled(successorOf(anchor), false);
    for (const Claim& held : old.m_claims) {
        const AnchorRef anchor = held.anchor.graph == key ? successorOf(held.anchor) : AnchorRef{};
        if (!anchor) continue;
        // The anchor may begin somewhere else now.
        const GraphTables& tables = tablesOf(to);
        const Vec3 hands = from.pointOn(held.anchor.index, held.along).point;
        claim({held.character, anchor, nearestAlong(slice(tables.knots, tables.anchors[anchor.index].knots), hands)},
              0);
    }
}

bool Shared::claim(const Claim& claim, double room) {
    const auto own =
        std::find_if(m_claims.begin(), m_claims.end(), [&](const Claim& c) { return c.character == claim.character; });
    if (own != m_claims.end() && carriesOn(*own, claim, room)) {
        own->along = claim.along;
        own->spot = claim.spot;
        return true;
    }
    if (isTaken(claim, room)) return false;
    if (own != m_claims.end()) m_claims.erase(own);
    const Claim kept = claim.anchor ? claim : Claim{.character = claim.character, .spot = claim.spot};
    if (kept.anchor || kept.spot)
        m_claims.insert(std::lower_bound(m_claims.begin(), m_claims.end(), kept, claimComesBefore), kept);
    return true;
}

bool Shared::isTaken(const Claim& claim, double room) const {
    const AnchorRef anchor = claim.anchor ? claim.anchor : AnchorRef{};
    auto other = std::lower_bound(m_claims.begin(), m_claims.end(), Claim{0, anchor, 0}, claimComesBefore);
    for (; other != m_claims.end() && other->anchor == anchor; ++other)
        if (other->character != claim.character && areWithin(claim, *other, room)) return true;
    return isTakenOnTwin(claim, room);
}

bool Shared::isLost(const Claim& claim, double room) const {
    return isTaken(claim, room) && std::none_of(m_claims.begin(), m_claims.end(),
                                                [&](const Claim& own) { return carriesOn(own, claim, room); });
}

} // namespace piton
