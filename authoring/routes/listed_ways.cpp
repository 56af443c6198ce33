// The hops that the bot need not try out: walks between polygons, shimmies along anchors, and what the graph lists.
#include "authoring/routes/route_map.hpp"
#include "runtime/character/actor.hpp"
#include "runtime/profile/move_kinds.hpp"
#include "runtime/rules/judge.hpp"

namespace piton {
namespace {

/// Where the feet may be at the start of a mantle or vault over this place on a lip.
Box footingsBelow(const Vec3& lip, const Tuning& t) {
    const double reach = std::max(t.detect.reach, t.body.radius + t.climb.wallGap);
    return {lip - Vec3{reach, std::max(t.mantle.maxHeight, t.vault.maxHeight), reach}, lip + Vec3{reach, 0, reach}};
}

} // namespace

void RouteMap::listApproaches() {
    m_stage.setTime(0, 0);
    const Env env(m_context);
    std::vector<Box> boxes;
    for (const Scene::Entry& entry : m_world.scene().entries()) {
        for (const cooked::Link& link : entry.graph.tables().links) {
            const auto anchor = link.from == kGround ? place(env, {entry.key, link.to}) : std::nullopt;
            if (!anchor) continue;
            m_approaches.push_back({anchor->ref(), &link});
            boxes.push_back(Box::around(anchor->frame.pose.toWorld(link.ground), 0));
        }
        for (std::uint32_t i = 0; i < entry.graph.anchorCount(); ++i) {
            const auto anchor = place(env, {entry.key, i});
            if (!anchor) continue;
            const Overridden settings = settingsOn(env, *anchor);
            const double inset = std::min(anchor->length() / 2, env.tuning.body.radius);
            for (const Actions action : kCrossings) {
                if (!(anchor->record().actions & action)) continue;
                for (const double along : evenlyAlong(inset, anchor->length() - inset, env.tuning.bake.linkSpacing)) {
                    m_approaches.push_back({anchor->ref(), nullptr, action, along});
                    boxes.push_back(footingsBelow(anchor->at(along).point, settings.env().tuning));
                }
            }
        }
    }
    m_approachIndex = BoxIndex(boxes);
}

void RouteMap::addWalks(NodeId node) {
    const BodyId body = m_nodes[node].place.body;
    for (const NavMesh::Gate& gate : navMeshOf(body).withGates(m_nodes[node].index).gates) {
        const RestingPlace middle{Mode::Ground, body, gate.middle()};
        const NodeId next = groundNode(body, gate.polygon);
        m_nodes[node].hops.push_back({HopKind::Walk, "walk", {}, middle, middle, {}, 0, next});
    }
}

/// Adds every approach that may start on the node's polygon. One that turns out to start on a neighbour is added there.
void RouteMap::addApproachesFrom(NodeId node) {
    const Tuning& t = m_world.profile();
    const BodyId body = m_nodes[node].place.body;
    std::vector<std::uint32_t> near;
    m_approachIndex.search(m_nodes[node].polygon->bounds.grown(t.body.radius + t.ground.stepHeight),
                           [&](std::uint32_t i) { near.push_back(i); });
    std::sort(near.begin(), near.end());
    for (const std::uint32_t i : near) {
        Approach& approach = m_approaches[i];
        const Env env = envOn(body);
        const auto anchor = approach.isAdded ? std::nullopt : place(env, approach.anchor);
        if (!anchor || anchor->frame.body != body) continue;
        approach.isAdded = true;
        if (approach.link) {
            if (const auto offer = offerOfLink(env, approach.anchor.graph, *approach.link, approach.link->at))
                addOffer(*offer);
        } else if (const auto offer = offerOfAction(env, *anchor, approach.action, approach.along, true)) {
            addOffer(*offer);
        }
    }
}

void RouteMap::addShimmies(NodeId node, const Placed& anchor) {
    const RestingPlace here = m_nodes[node].place;
    const std::size_t index = m_nodes[node].index;
    const std::size_t count = nodesAlong(anchor, here.reversed).places.size();
    const bool isRing = anchor.closed() && count > 2;
    std::vector<std::size_t> neighbours;
    if (index > 0 || isRing) neighbours.push_back((index + count - 1) % count);
    if (index + 1 < count || isRing) neighbours.push_back((index + 1) % count);
    const Overridden settings = settingsOn(envOn(here.body), anchor);
    const Env env = settings.env();
    for (const std::size_t neighbour : neighbours) {
        const auto next = anchorNode(anchor, here.reversed, neighbour);
        if (!next) continue;
        const HangPose from = hangPoseAt(env, {anchor, here.along, here.reversed});
        const HangPose to = hangPoseAt(env, {anchor, m_nodes[*next].place.along, here.reversed});
        // Look for a wall with a ray. A capsule swept straight between two nodes would hit a curved ledge's own wall.
        const Vec3 waist = up(env.tuning.body.height / 2);
        if (env.ray(from.feet + waist, to.feet + waist)) continue;
        const double seconds = distance(from.grip, to.grip) / (env.tuning.climb.speed * anchor.type->speed);
        m_nodes[node].hops.push_back(
            {HopKind::Shimmy, "shimmy", anchor.ref(), here, m_nodes[*next].place, {}, seconds, *next});
    }
}

void RouteMap::addLinksFrom(NodeId node, const Placed& anchor) {
    const RestingPlace here = m_nodes[node].place;
    const Env env = envOn(here.body);
    for (const cooked::Link& link : slice(anchor.frame.graph->links, anchor.record().links)) {
        const bool applies = link.to == kGround ? std::abs(here.along - link.at) <= kSkin
                                                : here.along >= link.begin - kSkin && here.along <= link.end + kSkin;
        if (!applies || bool(link.fromReversed) != here.reversed) continue;
        const auto offer = offerOfLink(env, anchor.frame.key, link, here.along);
        if (!offer) continue;
        if (link.to != kGround) {
            // Between the samples where the bake proved the link, the same input may pick another link, or none.
            const auto chosen = chooseTransition(settingsOn(env, anchor).env(), {anchor, here.along, here.reversed},
                                                 {Direction(link.direction), offer->manoeuvre.input.jump, true});
            if (!chosen || chosen->to.anchor.index != link.to) continue;
        }
        addOffer(*offer);
    }
    // From a hang, one input gives a mantle or a climb-over, and it works in places too short for the anchor to list.
    // There it is taken only as a player would: where up has nothing else to reach for.
    if (anchor.type->stance != Stance::Hang) return;
    if (!(anchor.record().actions & (kMantle | kClimbOver)) &&
        chooseTransition(env, {anchor, here.along}, {.direction = Direction::Up, .exact = true}))
        return;
    if (const auto offer = offerOfAction(env, anchor, kMantle, here.along, false)) addOffer(*offer);
}

void RouteMap::addOffer(const Offer& offer) {
    const double seconds = secondsOf(m_world.profile(), offer);
    const std::string_view name = nameOf(offer.move == MoveKind::ShortMantle ? MoveKind::TallMantle : offer.move);
    if (const auto from = nodeAt(offer.from))
        addHop(*from, {HopKind::Trick, name, offer.anchor, offer.from, offer.to, {offer.manoeuvre}, seconds});
}

} // namespace piton
