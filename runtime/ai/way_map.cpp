#include "runtime/ai/way_map.hpp"

namespace piton {
namespace {

/// Whether a moving body has anchors that a leap from this one might get to.
bool isNearBody(const Env& env, const Placed& anchor) {
    const auto& climb = env.tuning.climb;
    Box box;
    for (const cooked::Knot& knot : anchor.knots()) box.add(anchor.frame.pose.toWorld(knot.point));
    bool isNear = anchor.frame.body != kStillBody;
    forEachAnchorNear(env, box.grown(std::max({climb.leapSide, climb.leapUp, climb.leapDown})),
                      [&](const Placed& other) { isNear = isNear || other.frame.body != kStillBody; });
    return isNear;
}

} // namespace

std::vector<MappedWay*> WayMap::Ways::add(const std::vector<RouteStep>& steps) {
    std::vector<MappedWay*> added;
    added.reserve(steps.size());
    for (const RouteStep& step : steps) added.push_back(&all.emplace_back(MappedWay{step}));
    return added;
}

bool WayMap::isUpToDate(const Scene& scene) const {
    const auto isSame = [](const Loaded& loaded, const Scene::Entry& entry) {
        return loaded.key == entry.key && loaded.generation == entry.graph.generation() &&
               loaded.placement == entry.placement;
    };
    return std::equal(m_loaded.begin(), m_loaded.end(), scene.entries().begin(), scene.entries().end(), isSame);
}

void WayMap::listGround(const Env& env, bool ofBodies) {
    for (const Scene::Entry& entry : env.context.scene->entries())
        for (std::uint32_t i = 0; i < entry.graph.anchorCount(); ++i) {
            if ((entry.graph.tables().anchors[i].frame != 0) != ofBodies) continue;
            const auto anchor = place(env, {entry.key, i});
            if (!anchor) continue;
            const std::vector<MappedWay*> ways = (ofBodies ? m_passing : m_kept).add(waysFromGroundAt(env, *anchor));
            m_fromGround.insert(m_fromGround.end(), ways.begin(), ways.end());
        }
}

void WayMap::refresh(const Env& env) {
    const Scene* scene = env.context.scene;
    if (!scene || !isUpToDate(*scene)) {
        *this = {};
        if (!scene) return;
        for (const Scene::Entry& entry : scene->entries())
            m_loaded.push_back({entry.key, entry.graph.generation(), entry.placement});
        listGround(env, false);
        m_keptFromGround = m_fromGround.size();
    }
    m_passing = {};
    m_fromGround.resize(m_keptFromGround);
    listGround(env, true);
}

std::vector<MappedWay*> WayMap::fromRightHere(const Env& env, const RoutePlace& at) {
    const auto anchor = place(env, at.anchor);
    return m_passing.add(anchor ? waysFromPosition(env, {*anchor, at.along, at.reversed}) : waysOffGround(env, at));
}

std::span<MappedWay* const> WayMap::fromAnchor(const Env& env, const RoutePlace& at) {
    const auto anchor = place(env, at.anchor);
    if (!anchor) return {};
    if (anchor->type->stance == Stance::Zip) {
        m_rides = fromRightHere(env, at);
        return m_rides;
    }
    Ways& ways = isNearBody(env, *anchor) ? m_passing : m_kept;
    const auto [entry, isNew] = ways.byAnchor.try_emplace(at.anchor);
    if (isNew) entry->second = ways.add(waysFromAnchor(env, *anchor));
    return entry->second;
}

} // namespace piton
