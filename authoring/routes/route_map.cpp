#include "authoring/routes/route_map.hpp"

#include "runtime/character/actor.hpp"

namespace piton {
namespace {

/// A point that a designer gives may be this many metres above the ground, or from an anchor.
constexpr double kLocateRadius = 1;
/// A fall beyond `climb.maxDrop` is possible, but a poor route: each further metre counts as this many seconds.
constexpr double kSecondsPerUnsafeMetre = 10;

} // namespace

RouteMap::RouteMap(const World& world, Progress progress)
    : m_world(world), m_progress(std::move(progress)), m_stage(world), m_context(m_stage.context(world.profile())),
      m_bot(m_stage, world) {
    std::vector<const MeshWorld*> still;
    for (GraphKey key = 0; key < world.tiles().size(); ++key) {
        const Tile& tile = world.tiles()[key];
        m_hasSurfaces = m_hasSurfaces || std::ranges::any_of(tile.doc.surfaces, &SurfaceDoc::climbable) ||
                        world.profile().surface.mode == SurfaceMode::Everywhere;
        still.push_back(&tile.terrain->worlds.front());
        for (const MeshWorld& body : std::span(tile.terrain->worlds).subspan(1))
            m_grounds.try_emplace(bodyId(body.group().body, key), std::vector{&body}, world.profile());
    }
    m_grounds.try_emplace(kStillBody, still, world.profile());
    listApproaches();
    listMovingBodies();
}

Env RouteMap::envOn(BodyId body) {
    m_stage.isolate(body);
    m_stage.setTime(0, 0);
    return Env(m_context);
}

NodeId RouteMap::groundNode(BodyId body, std::uint32_t polygon) {
    const auto [entry, isNew] = m_groundNodes.try_emplace({body, polygon}, NodeId(m_nodes.size()));
    const NavMesh::Polygon& shape = navMeshOf(body).polygon(polygon);
    if (isNew) m_nodes.push_back({.place = {Mode::Ground, body, shape.centre}, .polygon = &shape, .index = polygon});
    return entry->second;
}

RouteMap::AnchorNodes& RouteMap::nodesAlong(const Placed& anchor, bool reversed) {
    const auto [entry, isNew] = m_anchorNodes.try_emplace({anchor.ref(), reversed});
    std::vector<double>& places = entry->second.places;
    if (!isNew) return entry->second;
    const double spacing = settingsOn(Env(m_context), anchor).env().tuning.bake.linkSpacing / 2;
    places = evenlyAlong(insetOf(anchor), anchor.length() - insetOf(anchor), spacing);
    for (const cooked::Link& link : slice(anchor.frame.graph->links, anchor.record().links)) places.push_back(link.at);
    for (double& along : places) along = clampAlong(anchor, along);
    std::sort(places.begin(), places.end());
    places.erase(std::unique(places.begin(), places.end(), [](double a, double b) { return b - a < kSkin; }),
                 places.end());
    return entry->second;
}

std::optional<NodeId> RouteMap::anchorNode(const Placed& anchor, bool reversed, std::size_t index) {
    AnchorNodes& side = nodesAlong(anchor, reversed);
    const auto [entry, isNew] = side.nodes.try_emplace(index);
    if (!isNew) return entry->second;
    const Overridden settings = settingsOn(envOn(anchor.frame.body), anchor);
    const Env env = settings.env();
    const PlacedPosition position{anchor, side.places[index], reversed};
    if (checkPosition(env, position, hangPoseAt(env, position), kSlimming)) return {};
    m_nodes.push_back({.place = placeOn(env, position), .index = std::uint32_t(index)});
    entry->second = NodeId(m_nodes.size() - 1);
    return entry->second;
}

std::optional<NodeId> RouteMap::nodeAt(const RestingPlace& where) {
    const Tuning& t = m_world.profile();
    if (where.mode == Mode::Ground) {
        if (!m_grounds.contains(where.body)) return {};
        const auto nearest =
            navMeshOf(where.body).nearest(where.point, t.body.radius, t.ground.stepHeight + t.body.radius / 2);
        return nearest ? std::optional(groundNode(where.body, nearest->polygon)) : std::nullopt;
    }
    const auto anchor = place(envOn(where.body), where.anchor);
    if (!anchor || !anchor->holdsBody()) return {};
    const std::vector<double>& places = nodesAlong(*anchor, where.reversed).places;
    std::vector<std::pair<double, std::size_t>> byGap;
    auto next = std::lower_bound(places.begin(), places.end(), where.along - t.bake.linkSpacing);
    for (; next != places.end() && *next <= where.along + t.bake.linkSpacing; ++next)
        byGap.emplace_back(std::abs(*next - where.along), next - places.begin());
    std::sort(byGap.begin(), byGap.end());
    for (const auto& [gap, index] : byGap)
        if (const auto node = anchorNode(*anchor, where.reversed, index)) return node;
    return {};
}

void RouteMap::addHop(NodeId from, Hop hop) {
    const auto to = hop.to.mode == Mode::Surface ? hop.node : nodeAt(hop.to);
    if (!to || *to == from) return;
    hop.node = *to;
    const Tuning& t = m_world.profile();
    const double fall = hop.from.point.y - hop.to.point.y - (hop.from.mode == Mode::Anchor ? t.body.handHeight : 0);
    if (hop.from.body == hop.to.body && !hop.trick.manoeuvre.rides && fall > t.climb.maxDrop)
        hop.seconds += kSecondsPerUnsafeMetre * (fall - t.climb.maxDrop);
    m_nodes[from].hops.push_back(hop);
}

const std::vector<Hop>& RouteMap::hopsFrom(NodeId node) {
    Node& here = m_nodes[node];
    if (here.isExplored) return here.hops;
    here.isExplored = true;
    if (here.place.mode == Mode::Ground) {
        addWalks(node);
        addApproachesFrom(node);
        exploreGround(node);
        exploreGroundAcross(node);
    } else if (here.place.mode == Mode::Surface) {
        exploreWall(node);
    } else if (const auto anchor = place(envOn(here.place.body), here.place.anchor)) {
        if (anchor->type->stance != Stance::Zip) addShimmies(node, *anchor);
        addLinksFrom(node, *anchor);
        exploreAnchor(node, *anchor);
        exploreAnchorAcross(node);
    }
    return here.hops;
}

std::optional<std::pair<NodeId, RestingPlace>> RouteMap::locateOnGround(Vec3 point) {
    const Tuning& t = m_world.profile();
    // The navmesh stops one body radius short of a wall, so a point at a wall's foot needs a wider search than that.
    constexpr double kRadiiAside = 1.5;
    std::optional<std::pair<NodeId, RestingPlace>> best;
    for (auto& [body, ground] : m_grounds) {
        const auto nearest = ground.nearest(point, kRadiiAside * t.body.radius, kLocateRadius);
        if (!nearest || nearest->point.y > point.y + t.ground.stepHeight + t.body.radius) continue;
        // Recast finds floor inside a hollow solid too.
        const Group* group = m_world.groupOf(body);
        const auto isInside = [&](const Tile& tile) {
            const MeshWorld* world = tile.terrain->worldOf(group->body);
            return world && world->isInsideSolid(nearest->point + up(t.body.radius));
        };
        if (std::any_of(m_world.tiles().begin(), m_world.tiles().end(), isInside)) continue;
        const auto footing = settleDown(envOn(body), nearest->point + up(t.ground.stepHeight), t.body.crouchHeight,
                                        3 * t.ground.stepHeight);
        const Vec3 feet = footing ? footing->feet : nearest->point;
        if (distance(feet, point) < (best ? distance(best->second.point, point) : kLocateRadius + kSkin))
            best = {groundNode(body, nearest->polygon), {Mode::Ground, body, feet}};
    }
    return best;
}

std::optional<std::pair<NodeId, RestingPlace>> RouteMap::locate(Vec3 point) {
    std::optional<std::pair<NodeId, RestingPlace>> best = locateOnGround(point);
    if (best && distance(best->second.point, point) < kLocateRadius / 2) return best;
    m_stage.isolate({});
    m_stage.setTime(0, 0);
    const Env env(m_context);
    std::vector<RestingPlace> near;
    forEachAnchorNear(env, Box::around(point, kLocateRadius), [&](const Placed& anchor) {
        near.push_back(placeOn(env, {anchor, anchor.nearest(point)}));
    });
    for (const RestingPlace& place : near) {
        const auto node = nodeAt(place);
        if (node && distance(m_nodes[*node].place.point, point) <
                        (best ? distance(best->second.point, point) : kLocateRadius + kSkin))
            best = {*node, m_nodes[*node].place};
    }
    return best;
}

} // namespace piton
