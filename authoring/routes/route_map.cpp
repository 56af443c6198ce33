#include "authoring/routes/route_map.hpp"

#include "runtime/character/actor.hpp"
#include "runtime/rules/path.hpp"

#include <utility>

namespace piton {
namespace {

/// A point that a designer gives may be this far above the ground, or from an anchor.
constexpr double kLoosely = 1;

std::vector<double> evenlyAlong(double begin, double end, double spacing) {
    const int gaps = int(std::ceil((end - begin) / spacing));
    std::vector<double> places;
    for (int i = 0; i <= gaps; ++i) places.push_back(gaps ? mix(begin, end, double(i) / gaps) : begin);
    return places;
}

} // namespace

RouteMap::RouteMap(const World& world)
    : m_world(world), m_stage(world), m_context(m_stage.context(world.profile())), m_bot(m_stage, world) {
    std::vector<const MeshWorld*> still;
    for (GraphKey key = 0; key < world.tiles().size(); ++key) {
        const Tile& tile = world.tiles()[key];
        m_hasSurfaces =
            m_hasSurfaces || !tile.doc.surfaces.empty() || world.profile().surface.mode == SurfaceMode::Everywhere;
        still.push_back(&tile.terrain->worlds.front());
        for (const MeshWorld& body : std::span(tile.terrain->worlds).subspan(1))
            addGround(bodyId(body.group().body, key), std::array{&body});
    }
    addGround(kStillBody, still);

    for (const bool offers : {false, true})
        for (const Scene::Entry& entry : world.scene().entries()) {
            const GraphTables& graph = entry.graph.tables();
            std::vector<std::vector<const cooked::Link*>> fromGround(graph.anchors.size());
            for (const cooked::Link& link : graph.links)
                if (link.from == kGround) fromGround[link.to].push_back(&link);
            for (std::uint32_t i = 0; i < graph.anchors.size(); ++i) {
                const std::string_view body = entry.graph.anchor(i).body;
                const auto anchor = place(envOn(body.empty() ? kStillBody : bodyId(body, entry.key)), {entry.key, i});
                if (!anchor) continue;
                std::vector<double> places;
                for (const cooked::Link& link : slice(graph.links, anchor->record().links)) places.push_back(link.at);
                if (offers)
                    addOffersOf(*anchor, fromGround[i]);
                else if (anchor->holdsBody())
                    addPerches(*anchor, places);
            }
        }
    exploreAcrossFrames();
}

Env RouteMap::envOn(BodyId body) {
    m_stage.isolate(body);
    m_stage.setTime(0, 0);
    return Env(m_context);
}

void RouteMap::addGround(BodyId body, std::span<const MeshWorld* const> worlds) {
    const Ground& ground =
        m_grounds.emplace(body, Ground{NavMesh(worlds, m_world.profile()), NodeId(m_nodes.size())}).first->second;
    for (const NavMesh::Polygon& polygon : ground.mesh.polygons()) {
        Node& node = m_nodes.emplace_back(Node{{Mode::Ground, body, polygon.centre}, &polygon});
        for (const auto& [next, gate] : polygon.neighbours)
            node.hops.push_back({HopKind::Walk,
                                 "walk",
                                 {},
                                 {Mode::Ground, body, gate},
                                 {Mode::Ground, body, gate},
                                 {},
                                 0,
                                 ground.first + next});
    }
}

void RouteMap::addPerches(const Placed& anchor, std::vector<double> places) {
    const Overridden figures = figuresOn(Env(m_context), anchor);
    const Env env = figures.env();
    for (const double along :
         evenlyAlong(insetOf(anchor), anchor.length() - insetOf(anchor), env.tuning.bake.linkSpacing / 2))
        places.push_back(along);
    for (double& along : places) along = clampAlong(anchor, along);
    std::sort(places.begin(), places.end());
    places.erase(std::unique(places.begin(), places.end(), [](double a, double b) { return b - a < kSkin; }),
                 places.end());
    for (const bool reversed : {false, true}) {
        if (reversed && !isTwoSided(*anchor.type)) break;
        std::vector<NodeId>& perches = m_perches[{anchor.ref(), reversed}];
        const auto join = [&](NodeId a, NodeId b) {
            const Posture from = postureAt(env, {anchor, m_nodes[a].place.along, reversed}),
                          to = postureAt(env, {anchor, m_nodes[b].place.along, reversed});
            // The chord between two perches cuts inside a curve, so only a ray asks whether a wall lies between.
            if (env.ray(from.feet + up(env.tuning.body.height / 2), to.feet + up(env.tuning.body.height / 2))) return;
            for (const auto& [here, there] : {std::pair(a, b), {b, a}})
                m_nodes[here].hops.push_back(
                    {HopKind::Shimmy,
                     "shimmy",
                     anchor.ref(),
                     m_nodes[here].place,
                     m_nodes[there].place,
                     {},
                     distance(from.grip, to.grip) / (env.tuning.climb.speed * anchor.type->speed),
                     there});
        };
        bool lastFits = false;
        for (const double along : places) {
            const Hold hold{anchor, along, reversed};
            const bool fits = !checkHold(env, hold, postureAt(env, hold), kSlack);
            if (fits) perches.push_back(NodeId(m_nodes.size())), m_nodes.push_back({placeOn(env, hold)});
            if (std::exchange(lastFits, fits) && fits) join(perches[perches.size() - 2], perches.back());
        }
        if (anchor.closed() && perches.size() == places.size() && perches.size() > 2)
            join(perches.back(), perches.front());
    }
}

std::span<const NodeId> RouteMap::perchesOf(AnchorRef anchor, bool reversed) const {
    const auto found = m_perches.find({anchor, reversed});
    return found == m_perches.end() ? std::span<const NodeId>() : found->second;
}

void RouteMap::addOffersOf(const Placed& anchor, std::span<const cooked::Link* const> fromGround) {
    const Env env(m_context);
    const GraphKey key = anchor.frame.key;
    for (const cooked::Link* link : fromGround)
        if (const auto offer = offerOfLink(env, key, *link, link->at)) addOffer(*offer);
    for (const cooked::Link& link : slice(anchor.frame.graph->links, anchor.record().links))
        for (const NodeId perch : perchesOf(anchor.ref(), link.fromReversed != 0)) {
            const double along = m_nodes[perch].place.along;
            const bool applies = link.to == kGround ? std::abs(along - link.at) <= kSkin
                                                    : along >= link.begin - kSkin && along <= link.end + kSkin;
            const auto offer = applies ? offerOfLink(env, key, link, along) : std::nullopt;
            // Between the places where it was proven, the stick may get another link or none.
            const auto chosen =
                offer && link.to != kGround
                    ? chooseTransition(figuresOn(env, anchor).env(), {anchor, along, link.fromReversed != 0},
                                       {Direction(link.direction), offer->trick.input.jump, true})
                    : Refusal{};
            if (offer && (link.to == kGround || (chosen && chosen->to.anchor.index == link.to))) addOffer(*offer);
        }
    for (const NodeId perch :
         anchor.record().actions& kMantle ? perchesOf(anchor.ref(), false) : std::span<const NodeId>())
        if (const auto offer = offerOfAction(env, anchor, kMantle, m_nodes[perch].place.along, false)) addOffer(*offer);
    const double inset = std::min(anchor.length() / 2, env.tuning.body.radius);
    for (const Actions action : {kMantle, kVault})
        for (const double along : anchor.record().actions& action
                                      ? evenlyAlong(inset, anchor.length() - inset, env.tuning.bake.linkSpacing)
                                      : std::vector<double>{})
            if (const auto offer = offerOfAction(env, anchor, action, along, true)) addOffer(*offer);
}

std::optional<NodeId> RouteMap::nodeAt(const Place& place) {
    const Tuning& t = m_world.profile();
    if (place.mode == Mode::Ground) {
        const auto ground = m_grounds.find(place.body);
        const auto nearest =
            ground == m_grounds.end()
                ? std::nullopt
                : ground->second.mesh.nearest(place.point, t.body.radius, t.ground.stepHeight + t.body.radius / 2);
        return nearest ? std::optional(ground->second.first + nearest->polygon) : std::nullopt;
    }
    const std::span<const NodeId> perches = perchesOf(place.anchor, place.reversed);
    const auto gap = [&](NodeId node) { return distance(m_nodes[node].place.point, place.point); };
    const auto best =
        std::min_element(perches.begin(), perches.end(), [&](NodeId a, NodeId b) { return gap(a) < gap(b); });
    return best != perches.end() && gap(*best) <= t.bake.linkSpacing ? std::optional(*best) : std::nullopt;
}

void RouteMap::addHop(NodeId from, Hop hop) {
    const auto to = hop.to.mode == Mode::Surface ? hop.node : nodeAt(hop.to);
    if (!to || *to == from) return;
    hop.node = *to;
    // A long fall is a way, but not one to recommend.
    const double beyondSafe = hop.from.point.y - hop.to.point.y -
                              (hop.from.mode == Mode::Anchor ? m_world.profile().body.handHeight : 0) -
                              m_world.profile().climb.maxDrop;
    if (hop.from.body == hop.to.body && beyondSafe > 0) hop.seconds += 10 * beyondSafe;
    m_nodes[from].hops.push_back(hop);
}

void RouteMap::addOffer(const Offer& offer) {
    const Profile& profile = m_world.profile();
    const double byHand = offer.move == MoveKind::Reach || offer.move == MoveKind::Corner
                              ? distance(offer.from.point, offer.to.point) / profile.climb.speed
                              : 0;
    const double seconds =
        std::max(byHand, profile.clips[chooseClip(profile, std::min(offer.move, MoveKind::Drop))].duration);
    const std::string_view name = nameOf(offer.move == MoveKind::ShortMantle ? MoveKind::TallMantle : offer.move);
    if (const auto from = nodeAt(offer.from))
        addHop(*from, {HopKind::Trick, name, offer.anchor, offer.from, offer.to, offer.trick, seconds});
}

const std::vector<Hop>& RouteMap::hopsFrom(NodeId node) {
    if (!std::exchange(m_nodes[node].isExplored, true)) {
        const Mode mode = m_nodes[node].place.mode;
        mode == Mode::Ground ? exploreGround(node) : mode == Mode::Anchor ? explorePerch(node) : exploreWall(node);
    }
    return m_nodes[node].hops;
}

std::optional<std::pair<NodeId, Place>> RouteMap::locate(Vec3 point) {
    const Tuning& t = m_world.profile();
    std::optional<std::pair<NodeId, Place>> best;
    const auto consider = [&](NodeId node, const Place& place) {
        if (distance(place.point, point) < (best ? distance(best->second.point, point) : kLoosely + kSkin))
            best = {node, place};
    };
    for (const auto& [body, ground] : m_grounds) {
        const auto nearest = ground.mesh.nearest(point, 1.5 * t.body.radius, kLoosely);
        if (!nearest || nearest->point.y > point.y + t.ground.stepHeight + t.body.radius) continue;
        // Recast finds floor inside a hollow solid too.
        const Group* group = m_world.groupOf(body);
        const auto isInside = [&](const Tile& tile) {
            return tile.terrain->worldOf(group->body) &&
                   tile.terrain->worldOf(group->body)->isInsideSolid(nearest->point + up(t.body.radius));
        };
        const auto footing = settleDown(envOn(body), nearest->point + up(t.ground.stepHeight), t.body.crouchHeight,
                                        3 * t.ground.stepHeight);
        if (std::none_of(m_world.tiles().begin(), m_world.tiles().end(), isInside))
            consider(ground.first + nearest->polygon, {Mode::Ground, body, footing ? footing->feet : nearest->point});
    }
    if (best && distance(best->second.point, point) < kLoosely / 2) return best;
    for (const auto& [anchor, perches] : m_perches)
        for (const NodeId perch : perches) consider(perch, m_nodes[perch].place);
    return best;
}

} // namespace piton
