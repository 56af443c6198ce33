// The ways that no graph lists: runs and jumps off an edge, falls, swings and surfaces. Most are found by having the
// bot try them, so they are what the runtime really does.
#include "authoring/routes/route_map.hpp"
#include "runtime/character/actor.hpp"

namespace piton {
namespace {

/// In metres, between the places from which a jump is tried.
constexpr double kEdgeSpacing = 1.5;
/// In metres. A shorter border is only a jag in the navmesh's outline, and its direction means nothing.
constexpr double kShortestBorder = 0.15;
/// In metres: how far below an anchor the ground is looked for.
constexpr double kDeepestFall = 80;
/// What letting go and landing add to the time of a fall, roughly.
constexpr double kDropOverheadSeconds = 0.5;
constexpr Direction kFourWays[] = {Direction::Up, Direction::Left, Direction::Right, Direction::Down};

std::string_view nameOf(const Landing& landing, const RestingPlace& from, const Trick& trick) {
    if (landing.through == Mode::Vault || landing.through == Mode::Mantle) return nameOf(landing.through);
    if (landing.through == Mode::Transition) return trick.manoeuvre.input.jump ? "leap" : "reach";
    const Input& input = trick.manoeuvre.input;
    if (trick.manoeuvre.rides) return "ride";
    if (input.plainJump) return "leap";
    if (input.jump && input.sprint) return "sprintJump";
    if (input.jump) return from.mode == Mode::Anchor ? "swing" : "jump";
    return landing.through == Mode::Air ? "drop" : "step";
}

} // namespace

std::vector<RestingPlace> placesAlongBorders(const NavMesh::Polygon& polygon, BodyId body) {
    std::vector<RestingPlace> places;
    for (const auto& [a, b] : polygon.borders) {
        const int count = length(flat(b - a)) < kShortestBorder ? 0 : int(std::ceil(distance(a, b) / kEdgeSpacing));
        const Vec3 across = rightOf(heading(b - a));
        const Vec3 out = dot(across, a - polygon.centre) > 0 ? across : -across;
        for (int i = 0; i < count; ++i) places.push_back({Mode::Ground, body, mix(a, b, (i + 0.5) / count), out});
    }
    return places;
}

std::optional<RunUp> findRunUp(const Env& env, const RestingPlace& edge, std::initializer_list<double> lengths) {
    const Tuning& t = env.tuning;
    for (const double back : lengths) {
        const Vec3 above = edge.point - edge.facing * back + up(t.ground.stepHeight);
        if (env.overlap(env.crouching(above))) continue;
        if (const auto footing = settleDown(env, above, t.body.crouchHeight, 2 * t.ground.stepHeight))
            return RunUp{footing->feet, back};
    }
    return {};
}

bool mayLeadOn(const Env& env, const RestingPlace& edge) {
    constexpr double kAnchorSearchHeight = 0.6; // A fraction of the way up, so that the box reaches the top.
    const Tuning& t = env.tuning;
    const Vec3 knee = edge.point + up(t.body.radius);
    const Vec3 highest = edge.point + up(t.ground.jumpHeight + std::max(t.body.handHeight, t.mantle.maxHeight));
    const Vec3 ahead = edge.facing * t.detect.reach;
    bool mayLead = !env.ray(knee, knee + ahead) || !env.ray(highest, highest + ahead);
    forEachAnchorNear(env, Box::around(mix(edge.point, highest, kAnchorSearchHeight), t.body.handHeight),
                      [&](const Placed&) { mayLead = true; });
    return mayLead;
}

Trick stickTrick(Direction direction, bool jump) {
    // Longer than the default, since the stick may move the character along its anchor before the move begins.
    constexpr double kSecondsToStart = 1.5;
    return {{.input = {.climbRight = stickOf(direction).x, .climbUp = stickOf(direction).y, .jump = jump},
             .startTimeout = kSecondsToStart}};
}

Attempt RouteMap::play(const RestingPlace& from, const Trick& trick) {
    if (trick.clock)
        setMoment(trick);
    else
        m_stage.isolate(from.body);
    return m_bot.attempt(from, trick);
}

/// `path` ends in the fall. A body is tried alone, so only the still level can tell that nothing is below.
void RouteMap::addFallIfBottomless(NodeId node, const RestingPlace& from, const Trick& trick,
                                   const std::vector<Vec3>& path) {
    if (from.body != kStillBody || trick.clock || path.empty()) return;
    const Vec3 feet = path.back();
    const double depth = feet.y - navMeshOf(kStillBody).bounds().low.y;
    const Env env = envOn(kStillBody);
    if (depth > 0 && env.sweep(env.crouching(feet), -up(depth))) return;
    const Vec3 below = atHeight(feet, from.point.y - 2 * env.tuning.body.height);
    const Vec3 shown = from.point + limited(flat(below - from.point), env.tuning.body.height);
    m_nodes[node].falls.push_back({.move = "fall",
                                   .from = from,
                                   .to = {Mode::Air, kStillBody, atHeight(shown, below.y)},
                                   .trick = trick,
                                   .path = path});
}

std::optional<Hop> RouteMap::hopOf(NodeId start, const Attempt& attempt) {
    const auto& [from, trick, landing, path, isFalling] = attempt;
    if (isFalling) addFallIfBottomless(start, from, trick, path);
    if (!landing || landing->place.mode == Mode::Surface) return {};
    // A move that stays on one body and in one graph does not depend on timing, and is found with the bodies at rest.
    if (trick.clock && landing->place.body == from.body &&
        (!from.anchor || landing->place.anchor.graph == from.anchor.graph))
        return {};
    // The penalty makes routes prefer the graph's own moves. A moving body is waited for, on average for half a loop.
    constexpr double kUnlistedPenaltySeconds = 1;
    const double seconds = landing->seconds + kUnlistedPenaltySeconds + trick.period / 2;
    return Hop{HopKind::Trick,
               nameOf(*landing, from, trick),
               landing->place.anchor ? landing->place.anchor : landing->crossed,
               from,
               landing->place,
               trick,
               seconds,
               0,
               from.mode == Mode::Ground,
               path,
               landing->lip};
}

void RouteMap::attempt(const RestingPlace& from, const Trick& trick) {
    const auto start = nodeAt(from);
    if (const auto hop = start ? hopOf(*start, play(from, trick)) : std::nullopt) addHop(*start, *hop);
}

bool RouteMap::rehearse(NodeId node, std::size_t index) {
    // Slightly more than the error in position and facing at the end of a walk.
    constexpr double kMetresOff = 0.04;
    constexpr double kDegreesOff = 2;
    constexpr double kLastResortSeconds = 1000;
    Hop& hop = m_nodes[node].hops[index];
    if (!hop.needsRehearsal) return true;
    hop.needsRehearsal = false;
    if (hop.trick.clock) focusOnEnds(hop);
    for (const double side : {-1.0, 1.0})
        for (const double ahead : {-1.0, 1.0}) {
            RestingPlace from = hop.from;
            from.point += (rightOf(-from.facing) * side + from.facing * ahead) * (kMetresOff / 2);
            Trick trick = hop.trick;
            trick.manoeuvre.input.move = yawed(trick.manoeuvre.input.move, -side * kDegreesOff);
            from.facing = yawed(from.facing, -side * kDegreesOff);
            const auto landing = play(from, trick).landing;
            const bool isAlike =
                landing && landing->place.mode == hop.to.mode && landing->place.anchor == hop.to.anchor &&
                landing->place.body == hop.to.body &&
                std::abs(landing->place.point.y - hop.to.point.y) <= m_world.profile().ground.stepHeight;
            if (isAlike) continue;
            hop.seconds += kLastResortSeconds;
            return false;
        }
    return true;
}

void RouteMap::runAndJump(const RestingPlace& from, double runUp, const Trick& when) {
    const Tuning& t = m_world.profile();
    if (when.clock)
        setMoment(when);
    else
        envOn(from.body);
    const Vec3 way = heading(rotate(m_bot.movedSinceRest(from.body).rotation, from.facing));
    for (const bool jumps : {false, true}) attempt(from, {runOffEdge(t, way, runUp, jumps), when.clock, when.period});
}

void RouteMap::exploreGround(NodeId node) {
    const Tuning& t = m_world.profile();
    const BodyId body = m_nodes[node].place.body;
    for (RestingPlace from : placesAlongBorders(*m_nodes[node].polygon, body)) {
        const Env env = envOn(body);
        const RestingPlace border = from;
        const Vec3 edge = from.point;
        const auto runUp = findRunUp(env, border, {2 * t.body.radius, t.body.radius / 3});
        if (!runUp) continue;
        from.point = runUp->start;
        RestingPlace close = from;
        close.point = atHeight(edge - from.facing * (t.body.radius / 2), from.point.y);
        if (const auto wall = m_hasSurfaces ? findWall(env, close.point, close.facing) : Refusal{}) {
            const NodeId to = wallNode(*wall);
            addHop(node, {HopKind::Trick, "grab", {}, close, m_nodes[to].place, {{{.grab = true}}}, 1, to});
        }
        if (mayLeadOn(env, border)) runAndJump(from, runUp->metres, {});
    }
}

void RouteMap::exploreAnchor(NodeId node, const Placed& anchor) {
    const RestingPlace here = m_nodes[node].place;
    const Env env = envOn(here.body);
    const Vec3 feet = hangPoseAt(settingsOn(env, anchor).env(), {anchor, here.along, here.reversed}).feet;
    const Stance stance = anchor.type->stance;
    if (isRide(*anchor.type)) {
        // Pumping takes long to play, and a rope's nodes are close together.
        constexpr std::uint32_t kNodesPerSwing = 3;
        if (stance == Stance::Rope && m_nodes[node].index % kNodesPerSwing != 0) return;
        for (const Manoeuvre& ride : unlistedWaysOff(env, positionFacing(anchor, here.along, here.facing)))
            attempt(here, {ride});
        return;
    }
    if (const auto below = settleDown(env, feet, env.tuning.body.height, kDeepestFall))
        addHop(node,
               {HopKind::Trick,
                "drop",
                here.anchor,
                here,
                {Mode::Ground, here.body, below->feet, here.facing},
                {{{.drop = true}}},
                kDropOverheadSeconds + std::sqrt(2 * std::max(0.0, feet.y - below->feet.y) / env.tuning.gravity)});
    else
        addFallIfBottomless(node, here, {{{.drop = true}}}, {feet});
    if (m_hasSurfaces && stance != Stance::Balance) addStepsOntoSurface(node, env, feet);
    const Overridden settings = settingsOn(envOn(here.body), anchor);
    for (const Manoeuvre& leap : unlistedWaysOff(settings.env(), {anchor, here.along, here.reversed}))
        attempt(here, {leap});
}

/// From an anchor node, whose hang pose has these feet, onto a climbable surface beside it.
void RouteMap::addStepsOntoSurface(NodeId node, const Env& env, const Vec3& feet) {
    const RestingPlace here = m_nodes[node].place;
    for (const Direction direction : kFourWays) {
        const auto wall = findWall(env, feet, here.facing, stickOf(direction));
        if (!wall || !m_bot.start(here, 0, false)) continue;
        const auto landing = m_bot.perform({{stickTrick(direction).manoeuvre.input}});
        if (!landing || landing->place.mode != Mode::Surface) continue;
        const NodeId to = wallNode(*wall);
        addHop(node, {HopKind::Trick, "grab", {}, here, m_nodes[to].place, stickTrick(direction), 1, to});
    }
}

/// Spots on a surface that fall in one grid cell, and face about the same way, are one node.
NodeId RouteMap::wallNode(const OnWall& wall) {
    // Under one climbing step, so that a step straight up or sideways leaves its cell.
    constexpr double kStepsPerCell = 0.8;
    const double cell = kStepsPerCell * longStep(m_world.profile());
    const auto cellOf = [&](double value) { return std::lround(value / cell); };
    const WallSpot& spot = wall.spot;
    const auto [entry, isNew] =
        m_wallNodes.try_emplace({wall.body, cellOf(spot.chest.x), cellOf(spot.chest.y), cellOf(spot.chest.z),
                                 std::lround(spot.normal.x), std::lround(spot.normal.z)},
                                NodeId(m_nodes.size()));
    if (isNew)
        m_nodes.push_back(
            {{Mode::Surface, wall.body, feetOf(m_world.profile(), spot), -heading(spot.normal)}, nullptr, spot});
    return entry->second;
}

void RouteMap::exploreWall(NodeId node) {
    const RestingPlace here = m_nodes[node].place;
    const WallSpot spot = m_nodes[node].spot;
    const Env env = envOn(here.body);
    const auto leave = [&](std::string_view move, const RestingPlace& to, const Trick& trick) {
        addHop(node, {HopKind::Trick, move, to.anchor, here, to, trick, 1});
    };
    for (const Direction direction : kFourWays) {
        if (const auto next = planWallStep(env, spot, stickOf(direction), longStep(env.tuning))) {
            const NodeId to = wallNode(*next);
            addHop(node, {HopKind::Climb,
                          "climb",
                          {},
                          here,
                          m_nodes[to].place,
                          {},
                          WallStep{spot, next->spot}.length() / env.tuning.climb.speed,
                          to});
        } else if (const auto mantle = direction == Direction::Up ? planWallTop(env, spot) : Refusal{}) {
            leave("mantle", {Mode::Ground, here.body, mantle->landing}, stickTrick(direction));
        } else if (const auto ground =
                       stickOf(direction).y != 0 ? planWallExit(env, spot, direction == Direction::Up) : Refusal{}) {
            leave("stepOff", {Mode::Ground, here.body, ground->feet}, stickTrick(direction));
        }
    }
    const Vec3 feet = standingFeetOf(env, spot);
    if (const auto position = findGrab(env, feet, here.facing))
        leave("grab", placeOn(env, *position), {{{.grab = true}}});
}

} // namespace piton
