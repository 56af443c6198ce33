// The ways on and off moving bodies, and from one graph to another. The bot tries them at moments of each body's
// animation, with only the bodies near it in the collision world.
#include "authoring/routes/route_map.hpp"
#include "runtime/profile/move_kinds.hpp"
#include "runtime/rules/transition.hpp"

namespace piton {
namespace {

/// Seconds between the moments of an animation that are tried. A long animation spreads kMostMoments over its length.
constexpr double kMomentSpacing = 0.5;
constexpr double kMostMoments = 48;

constexpr Direction kStickDirections[] = {Direction::Right,  Direction::UpRight,   Direction::Up,
                                          Direction::UpLeft, Direction::Left,      Direction::DownLeft,
                                          Direction::Down,   Direction::DownRight, Direction::Back};

std::vector<Trick> momentsOfAnimation(double duration, bool loops) {
    const int gaps = int(std::min(kMostMoments, std::ceil(duration / kMomentSpacing)));
    std::vector<Trick> moments;
    // The end of a loop is its start again.
    for (int i = 0; i <= gaps - (loops && gaps > 0); ++i)
        moments.push_back({.clock = gaps ? std::round(duration * i / gaps * kBotRate) / kBotRate : 0,
                           .period = loops ? duration : 0});
    return moments;
}

Trick atMoment(const Input& input, const Trick& when) {
    return {{.input = input}, when.clock, when.period};
}

double leapRange(const Tuning& t) {
    return std::max({t.climb.leapSide, t.climb.leapUp, t.climb.leapDown}) + t.body.radius;
}

/// How far from a body's edge the bot starts when it boards, and how far above or below that edge.
double boardingGap(const Tuning& t) {
    return 3 * t.body.radius;
}
double boardingHeight(const Tuning& t) {
    return t.ground.jumpHeight + t.body.handHeight;
}

} // namespace

void RouteMap::listMovingBodies() {
    std::vector<Box> sweeps;
    for (const auto& [id, ground] : m_grounds) {
        if (id == kStillBody) continue;
        const auto [duration, loops] = m_world.animationOf(id);
        MovingBody& body = m_bodies.emplace_back(MovingBody{id, ground.bounds(), momentsOfAnimation(duration, loops)});
        m_stage.isolate(id);
        for (const Trick& when : body.moments) {
            m_stage.setTime(when.clock.value_or(0), 0);
            body.sweep.add(ground.bounds().inFrame(inverse(m_bot.movedSinceRest(id))));
        }
        sweeps.push_back(body.sweep);
    }
    m_bodyIndex = BoxIndex(sweeps);
}

std::vector<RouteMap::MovingBody*> RouteMap::bodiesNear(const Box& box) {
    std::vector<MovingBody*> near;
    m_bodyIndex.search(box, [&](std::uint32_t i) { near.push_back(&m_bodies[i]); });
    std::sort(near.begin(), near.end());
    return near;
}

/// Limits `m_nearby` to the bodies that a running jump from the box could hit.
void RouteMap::focusOn(const Box& box) {
    const Tuning& t = m_world.profile();
    const double flight = std::sqrt(2 * t.ground.jumpHeight / t.gravity) +
                          std::sqrt(2 * (t.ground.jumpHeight + t.climb.maxDrop) / t.gravity);
    Box range = box.grown(std::max(t.ground.speed * flight, leapRange(t)));
    range.low.y = -kFarthestPlace;
    m_nearby = {kStillBody};
    for (const MovingBody* body : bodiesNear(range)) m_nearby.push_back(body->id);
}

void RouteMap::focusOnEnds(const Hop& hop) {
    Box box = Box::between(hop.from.point, hop.to.point);
    for (const MovingBody* body : bodiesNear(box))
        if (body->id == hop.from.body || body->id == hop.to.body) box.add(body->sweep);
    focusOn(box);
}

void RouteMap::setMoment(const Trick& when) {
    m_stage.keepOnly(m_nearby);
    m_stage.setTime(when.clock.value_or(0), 0);
}

void RouteMap::addBoardings(const MovingBody& body) {
    const Tuning& t = m_world.profile();
    NavMesh& deck = navMeshOf(body.id);
    focusOn(body.sweep);
    for (const std::uint32_t polygon : deck.polygonsIn(deck.bounds()))
        for (const RestingPlace& edge : placesAlongBorders(deck.withGates(polygon), body.id))
            for (const Trick& when : body.moments) {
                m_progress.stopIfCancelled();
                setMoment(when);
                const Transform moved = m_bot.movedSinceRest(body.id);
                const Vec3 out = heading(rotate(moved.rotation, edge.facing));
                const auto shore =
                    navMeshOf(kStillBody)
                        .nearest(moved.toWorld(edge.point) + out * boardingGap(t), t.body.radius, boardingHeight(t));
                if (shore) runAndJump({Mode::Ground, kStillBody, shore->point, -out}, t.body.radius, when);
            }
}

void RouteMap::exploreGroundAcross(NodeId node) {
    const Tuning& t = m_world.profile();
    const BodyId own = m_nodes[node].place.body;
    const NavMesh::Polygon& polygon = *m_nodes[node].polygon;
    const double aside = boardingGap(t) + 2 * t.body.radius;
    const Vec3 reach{aside, boardingHeight(t) + t.ground.stepHeight, aside};
    for (MovingBody* body : bodiesNear({polygon.bounds.low - reach, polygon.bounds.high + reach})) {
        if (own == kStillBody && !body->hasBoardings) {
            body->hasBoardings = true;
            addBoardings(*body);
        }
        if (body->id != own) continue;
        focusOn(body->sweep);
        for (RestingPlace edge : placesAlongBorders(polygon, own)) {
            edge.point -= edge.facing * t.body.radius;
            for (const Trick& when : body->moments) runAndJump(edge, t.body.radius, when);
        }
    }
}

/// Tries the moves to and from the anchors of the `moving` body. Given kStillBody, it tries those to other graphs.
void RouteMap::tryLinksAcross(const RestingPlace& here, const Trick& when, BodyId moving) {
    setMoment(when);
    const Env env(m_context);
    const auto anchor = place(env, here.anchor);
    if (!anchor) return;
    const auto isAcross = [&](const Placed& other) {
        if (moving == kStillBody) return other.frame.key != here.anchor.graph;
        return other.frame.body != here.body && (other.frame.body == moving || here.body == moving);
    };
    bool isNearOther = false;
    forEachAnchorNear(env, Box::around(anchor->at(here.along).point, leapRange(env.tuning)),
                      [&](const Placed& other) { isNearOther = isNearOther || isAcross(other); });
    std::vector<Trick> tricks;
    if (isNearOther)
        for (const Direction direction : kStickDirections)
            for (const bool leap : {false, true}) {
                const auto chosen =
                    chooseTransition(env, {*anchor, here.along, here.reversed}, {direction, leap, true});
                if (chosen && isAcross(chosen->to.anchor) && leap == isLeapOrDrop(chosen->kind))
                    tricks.push_back(atMoment(stickTrick(direction, leap).manoeuvre.input, when));
            }
    if (here.body == moving && moving != kStillBody) tricks.push_back(atMoment({.drop = true}, when));
    for (const Trick& trick : tricks) attempt(here, trick);
}

void RouteMap::exploreAnchorAcross(NodeId node) {
    const RestingPlace here = m_nodes[node].place;
    Box sweep = Box::around(here.point, 0);
    for (const MovingBody* body : bodiesNear(sweep))
        if (body->id == here.body) sweep = body->sweep;
    focusOn(sweep);
    if (m_world.tiles().size() > 1) tryLinksAcross(here, {.clock = 0}, kStillBody);
    for (const MovingBody* body : bodiesNear(sweep.grown(leapRange(m_world.profile()))))
        for (const Trick& when : body->moments) tryLinksAcross(here, when, body->id);
}

} // namespace piton
