#include "runtime/explore/archive.hpp"

namespace piton::explore {

CellId Archive::find(const Env& still, const Label& label, const Vec3& feet) const {
    const auto first = m_byKey.find(label.key);
    const Vec3 knee = up(still.tuning.body.radius + kSameFloor);
    for (CellId cell = first == m_byKey.end() ? kNothing : first->second; cell != kNothing;
         cell = m_nextWithKey[cell]) {
        if (!label.isInGrid) return cell;
        const Vec3& other = places[cell].feet;
        if (std::abs(other.y - feet.y) > kSameFloor) continue;
        // Two bodies that overlap have no wall between them.
        if (distance(other, feet) < 2 * still.tuning.body.radius || !still.ray(feet + knee, other + knee)) return cell;
    }
    return kNothing;
}

CellId Archive::find(const Env& still, const Target& target) const {
    if (target.isInGrid) return find(still, {target.name, target.name, true}, target.aim.feet);
    const auto found = m_byName.find(target.name);
    return found == m_byName.end() ? kNothing : found->second;
}

CellId Archive::add(const ExploredPlace& place, Cell cell) {
    const auto id = CellId(places.size());
    const auto [first, isFirst] = m_byKey.try_emplace(cell.label.key, id);
    m_nextWithKey.push_back(isFirst ? kNothing : std::exchange(first->second, id));
    if (!place.isFleeting) m_byName.try_emplace(cell.label.name, id);
    m_islands.push_back(id);
    m_islandSizes.push_back(1);
    places.push_back(place);
    cells.push_back(std::move(cell));
    return id;
}

bool Archive::add(const ExploredLink& link, Origin origin) {
    if (link.anchor && places[link.to].kind == PlaceKind::Stay &&
        m_byName.try_emplace(lipName(link.anchor), link.to).second)
        crossed.push_back(link.anchor);
    const Key key = keyOf(link.from, link.to, link.means, link.anchor.graph, link.anchor.index, link.needsGone);
    if (link.from == link.to || !m_knownLinks.insert(key).second) return false;
    links.push_back(link);
    linkOrigins.push_back(origin);
    const auto isSteady = [&](CellId cell) {
        const ExploredPlace& place = places[cell];
        const bool drifts = place.mode != Mode::Ground && cells[cell].drift > 0;
        return place.kind == PlaceKind::Stay && !place.isFleeting && place.body == kStillBody && !drifts;
    };
    if (link.means != Means::Along || !isSteady(link.from) || !isSteady(link.to)) return true;
    const auto [older, newer] = std::minmax({islandOf(link.from), islandOf(link.to)});
    m_islands[newer] = older;
    if (older != newer) m_islandSizes[older] += m_islandSizes[newer];
    add({.from = link.to, .to = link.from, .seconds = link.seconds, .needsGone = link.needsGone, .isPlayed = false},
        {});
    return true;
}

CellId Archive::islandOf(CellId cell) {
    while (m_islands[cell] != cell) {
        m_islands[cell] = m_islands[m_islands[cell]];
        cell = m_islands[cell];
    }
    return cell;
}

} // namespace piton::explore
