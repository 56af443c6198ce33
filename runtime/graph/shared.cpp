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

} // namespace

void Shared::setEnabled(AnchorRef anchor, bool enabled) {
    const auto [first, end] = std::equal_range(m_disabled.begin(), m_disabled.end(), anchor);
    if (enabled)
        m_disabled.erase(first, end);
    else if (anchor && (first == end || anchor.generation == 0))
        m_disabled.insert(m_disabled.erase(first, end), anchor);
}

bool Shared::isEnabled(AnchorRef anchor) const {
    return !std::binary_search(m_disabled.begin(), m_disabled.end(), anchor);
}

void Shared::forget(GraphKey key) {
    std::erase_if(m_disabled, [&](AnchorRef anchor) { return anchor.graph == key; });
    std::erase_if(m_claims, [&](const Claim& claim) { return claim.anchor && claim.anchor.graph == key; });
}

void Shared::carryOver(const Graph& from, const Graph& to, GraphKey key) {
    const auto successorOf = [&](AnchorRef anchor) {
        const auto index = isOf(anchor, from) ? to.find(from.anchor(anchor.index).id) : std::nullopt;
        return index ? AnchorRef{key, *index, to.generation()} : AnchorRef{};
    };
    const Shared old = *this;
    forget(key);
    for (const AnchorRef anchor : old.m_disabled)
        if (anchor.graph == key) setEnabled(successorOf(anchor), false);
    for (const Claim& held : old.m_claims) {
        const AnchorRef anchor = held.anchor.graph == key ? successorOf(held.anchor) : AnchorRef{};
        if (!anchor) continue;
        // The anchor may begin somewhere else now.
        const GraphTables& tables = to.tables();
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
    return false;
}

bool Shared::isLost(const Claim& claim, double room) const {
    return isTaken(claim, room) && std::none_of(m_claims.begin(), m_claims.end(),
                                                [&](const Claim& own) { return carriesOn(own, claim, room); });
}

} // namespace piton
