#include "piton/scene.hpp"

#include <algorithm>

namespace piton {
namespace {

template <class Entries>
auto placeOfKey(Entries& entries, GraphKey key) {
    return std::partition_point(entries.begin(), entries.end(),
                                [&](const Scene::Entry& entry) { return entry.key < key; });
}

bool claimComesBefore(const Claim& a, const Claim& b) {
    return a.anchor != b.anchor ? a.anchor < b.anchor : a.character < b.character;
}

} // namespace

BodyId bodyId(std::string_view name, GraphKey graph) {
    std::uint32_t hash = 2166136261U ^ (graph * 0x9e3779b9U); // FNV-1a, seeded with the key.
    for (const char letter : name) hash = (hash ^ std::uint8_t(letter)) * 16777619U;
    // The two lowest ids are reserved.
    return hash <= kLooseBody ? hash + 2 : hash;
}

void Scene::add(Graph graph, GraphKey key, const Transform& placement) {
    remove(key);
    m_entries.insert(placeOfKey(m_entries, key),
                     {key, std::move(graph), {placement.position + m_origin, placement.rotation}});
}

void Scene::remove(GraphKey key) {
    std::erase_if(m_entries, [&](const Entry& entry) { return entry.key == key; });
}

const Scene::Entry* Scene::entry(GraphKey key) const {
    const auto found = placeOfKey(m_entries, key);
    return found != m_entries.end() && found->key == key ? &*found : nullptr;
}

AnchorRef Scene::find(std::string_view id, GraphKey key) const {
    const Entry* found = entry(key);
    return {key, found ? found->graph.find(id).value_or(kGround) : kGround};
}

AnchorInfo Scene::anchor(AnchorRef anchor) const {
    const Entry* found = entry(anchor.graph);
    return found ? found->graph.anchor(anchor.index) : AnchorInfo{};
}

void Shared::setEnabled(AnchorRef anchor, bool enabled) {
    if (enabled == isEnabled(anchor)) return;
    const auto place = std::lower_bound(m_disabled.begin(), m_disabled.end(), anchor);
    if (enabled)
        m_disabled.erase(place);
    else
        m_disabled.insert(place, anchor);
}

bool Shared::isEnabled(AnchorRef anchor) const {
    return !std::binary_search(m_disabled.begin(), m_disabled.end(), anchor);
}

void Shared::forget(GraphKey key) {
    std::erase_if(m_disabled, [&](AnchorRef anchor) { return anchor.graph == key; });
    std::erase_if(m_claims, [&](const Claim& claim) { return claim.anchor.graph == key; });
}

bool Shared::claim(const Claim& claim, double room) {
    const auto own =
        std::find_if(m_claims.begin(), m_claims.end(), [&](const Claim& c) { return c.character == claim.character; });
    // A character keeps an anchor that it is already on, so two that shimmy towards each other stop and neither falls.
    if (own != m_claims.end() && own->anchor == claim.anchor) {
        own->along = claim.along;
        return true;
    }
    if (claim.anchor && isTaken(claim, room)) return false;
    if (own != m_claims.end()) m_claims.erase(own);
    if (claim.anchor)
        m_claims.insert(std::lower_bound(m_claims.begin(), m_claims.end(), claim, claimComesBefore), claim);
    return true;
}

bool Shared::isTaken(const Claim& claim, double room) const {
    auto other = std::lower_bound(m_claims.begin(), m_claims.end(), Claim{0, claim.anchor, 0}, claimComesBefore);
    for (; other != m_claims.end() && other->anchor == claim.anchor; ++other)
        if (other->character != claim.character && std::abs(other->along - claim.along) < room) return true;
    return false;
}

} // namespace piton
