#include "runtime/ai/way_map.hpp"

namespace piton {
namespace {

void addTo(Box& box, const Placed& anchor) {
    for (const cooked::Knot& knot : anchor.knots()) box.add(anchor.frame.pose.toWorld(knot.point));
}

/// Whether a moving body has anchors that a leap from this one might get to.
bool isNearBody(const Env& env, const Placed& anchor) {
    const auto& climb = env.tuning.climb;
    Box box;
    addTo(box, anchor);
    bool isNear = anchor.frame.body != kStillBody;
    forEachAnchorNear(env, box.grown(std::max({climb.leapSide, climb.leapUp, climb.leapDown})),
                      [&](const Placed& other) { isNear = isNear || other.frame.body != kStillBody; });
    return isNear;
}

Vec3 stillOrigin(const Env& env) {
    return env.body(kStillBody).value_or(BodyState{}).pose.position;
}

std::span<const Scene::Entry> entriesOf(const Env& env) {
    return env.context.scene ? env.context.scene->entries() : std::span<const Scene::Entry>();
}

} // namespace

WayBlock WayBlock::at(const Env& env, const Vec3& point) {
    const Vec3 local = (point - stillOrigin(env)) / kWidth;
    return {long(std::floor(local.x)), long(std::floor(local.z))};
}

Box WayBlock::inWorld(const Env& env) const {
    constexpr double kTallest = 1e6;
    const Vec3 low = stillOrigin(env) + Vec3{double(x) * kWidth, -kTallest, double(z) * kWidth};
    return {low, low + Vec3{kWidth, 2 * kTallest, kWidth}};
}

std::vector<MappedWay*> WayMap::Ways::add(const std::vector<RouteStep>& steps, bool isKept) {
    std::vector<MappedWay*> added;
    added.reserve(steps.size());
    for (const RouteStep& step : steps) added.push_back(&all.emplace_back(MappedWay{{}, step, isKept}));
    return added;
}

template <class Key, class Make>
WayMap::List WayMap::listed(Ways& ways, std::map<Key, std::vector<MappedWay*>>& lists, const Key& key,
                            const Make& make) {
    constexpr std::size_t kWorkToFindAWay = 4;
    const auto [entry, isNew] = lists.try_emplace(key);
    if (isNew) {
        entry->second = ways.add(make(), &ways == &m_kept);
        work += kWorkToFindAWay * entry->second.size();
    }
    return entry->second;
}

bool WayMap::isUpToDate(const Env& env) const {
    const auto isSame = [](const Loaded& loaded, const Scene::Entry& entry) {
        return loaded.key == entry.key && loaded.generation == entry.graph.generation() &&
               loaded.placement == entry.placement;
    };
    const auto entries = entriesOf(env);
    return std::equal(m_loaded.begin(), m_loaded.end(), entries.begin(), entries.end(), isSame);
}

void WayMap::refresh(const Env& env) {
    m_passing = {};
    ++m_searches;
    if (isUpToDate(env)) return;
    *this = {};
    m_searches = 1;
    Box still;
    for (const Scene::Entry& entry : entriesOf(env)) {
        m_loaded.push_back({entry.key, entry.graph.generation(), entry.placement});
        for (std::uint32_t i = 0; i < entry.graph.anchorCount(); ++i)
            if (tablesOf(entry.graph).anchors[i].frame != 0)
                m_onBodies.push_back({entry.key, i, entry.graph.generation()});
            else if (const auto anchor = place(env, entry.key, i))
                addTo(still, *anchor);
    }
    if (!still.empty()) m_stillBounds = {still.low - stillOrigin(env), still.high - stillOrigin(env)};
}

Box WayMap::bounds(const Env& env) const {
    Box box;
    if (!m_stillBounds.empty()) box = {m_stillBounds.low + stillOrigin(env), m_stillBounds.high + stillOrigin(env)};
    for (const AnchorRef ref : m_onBodies)
        if (const auto anchor = place(env, ref)) addTo(box, *anchor);
    return box;
}

WayMap::List WayMap::fromGround(const Env& env, WayBlock block, Walkways* walkways) {
    // With no body to move, a block stays as it is.
    Ways& owner = m_onBodies.empty() && walkways ? m_kept : m_passing;
    const auto [entry, isNew] = owner.byBlock.try_emplace(block);
    std::vector<MappedWay*>& all = entry->second;
    if (!isNew) return all;
    const Box box = block.inWorld(env);
    std::map<AnchorRef, Placed> anchors;
    forEachAnchorNear(env, box, [&](const Placed& anchor) { anchors.emplace(anchor.ref(), anchor); });
    for (const auto& near : anchors) {
        Ways& ways = near.second.frame.body == kStillBody ? m_kept : m_passing;
        const List own = listed(ways, ways.toAnchor, near.first, [&] { return waysFromGroundAt(env, near.second); });
        all.insert(all.end(), own.begin(), own.end());
    }
    if (!walkways) return all;
    const List offEdges = listed(m_kept, m_kept.offEdges, block, [&] {
        std::vector<WalkEdge> edges;
        walkways->findEdges(box.low, box.high, edges);
        return waysOffEdges(env, edges, box);
    });
    all.insert(all.end(), offEdges.begin(), offEdges.end());
    return all;
}

WayMap::List WayMap::fromHold(const Env& env, const RoutePlace& at) {
    if (at.mode == Mode::Surface) {
        // Under one climbing step, so that a step straight up or sideways leaves its cell.
        const double cell = 0.8 * longStep(env.tuning);
        const std::array key{std::lround(at.point.x / cell), std::lround(at.point.y / cell),
                             std::lround(at.point.z / cell), std::lround(at.facing.x), std::lround(at.facing.z)};
        Ways& ways = at.body == kStillBody ? m_kept : m_passing;
        return listed(ways, ways.byWall, key, [&] { return waysFromWall(env, toWorld(env, at)); });
    }
    const auto anchor = place(env, at.anchor);
    if (!anchor) return {};
    if (runsDownhill(*anchor->type)) {
        m_rides = addPassing(waysFromPosition(env, {*anchor, at.along, at.reversed}));
        return m_rides;
    }
    Ways& ways = isNearBody(env, *anchor) ? m_passing : m_kept;
    return listed(ways, ways.byAnchor, at.anchor, [&] { return waysFromAnchor(env, *anchor); });
}

void WayMap::noteFailure(const RouteStep& step) {
    for (MappedWay& way : m_kept.all)
        way.failures += way.step.move == step.move && way.step.from.point == step.from.point;
}

void WayMap::book(std::uint32_t character, List ways) {
    for (MappedWay* way : m_booked[character]) --way->queue;
    m_booked.erase(character);
    for (MappedWay* way : ways) {
        if (!way->isKept) continue;
        way->opensAt = way->queue == 0 ? way->costToStart : std::min(way->opensAt, way->costToStart);
        ++way->queue;
        m_booked[character].push_back(way);
    }
}

} // namespace piton
