#include "runtime/ai/ways.hpp"

#include "runtime/ai/own_ways.hpp"
#include "runtime/ai/steering.hpp"
#include "runtime/rules/clearance.hpp"
#include "runtime/rules/judge.hpp"

namespace piton {
namespace {

/// Collects steps at one anchor.
struct WayList {
    const Env& env;
    std::vector<RouteStep> steps{};

    /// An offer knows its anchor's body, but the ground may be another's.
    RoutePlace onItsBody(RoutePlace place) const {
        const auto ground =
            place.mode == Mode::Ground ? traceDown(env, place.point, kMargin, env.tuning.body.radius) : std::nullopt;
        if (ground) place.body = spotAt(env, ground->body, place.point).body;
        return place;
    }

    void add(RouteStep step) {
        step.from = onItsBody(step.from);
        const Quat toBody = inverse(env.poseUnder(step.from.body, step.from.point).rotation);
        Input& input = step.manoeuvre.input;
        input.move = rotate(toBody, input.move);
        input.look = rotate(toBody, input.look);
        step.from = toLocal(env, step.from);
        step.to = toLocal(env, onItsBody(step.to));
        steps.push_back(step);
    }
    void add(const Offer& offer) {
        const RouteStep step{StepKind::Move, offer.from,      offer.to, offer.move,
                             offer.anchor,   offer.manoeuvre, false,    secondsOf(env.context.profile, offer)};
        add(hasUnaskedMove(env) ? untried(step) : step);
    }
    void addUntried(MoveKind move, const RoutePlace& from, const Manoeuvre& manoeuvre) {
        add({StepKind::Move, from, {.mode = Mode::Air}, move, from.anchor, manoeuvre});
    }
};

std::vector<double> placesAlong(const Placed& anchor, double inset, double spacing) {
    inset = std::min(inset, anchor.length() / 2);
    return evenlyAlong(inset, anchor.length() - inset, spacing);
}

Verdict<Footing> groundBelow(const Env& env, const HangPose& hangPose) {
    return settleDown(env, hangPose.feet, env.tuning.body.height, env.tuning.climb.maxDrop);
}

/// A link between a position and the ground, like those of a bake.
std::optional<Offer> offerWithGround(const Env& env, const PlacedPosition& position, MoveKind move,
                                     const Vec3& ground) {
    cooked::Link link{.move = std::uint8_t(move),
                      .ground = frameUnder(env, position.anchor.frame, ground).toLocal(ground)};
    (move == MoveKind::Drop ? link.from : link.to) = position.anchor.index;
    link.fromReversed = position.reversed;
    link.toReversed = position.reversed;
    return offerOfLink(env, position.anchor.frame.key, link, position.along);
}

/// To an anchor that a jump does not reach: from right below it, and aimed from further out.
void addOwnWaysUp(WayList& list, const HangPose& hangPose) {
    constexpr double kFarthestAimed = 30; // In metres.
    const Env& env = list.env;
    const double height = env.tuning.body.height;
    for (const double out : {0.0, 2 * height}) {
        const Vec3 above = hangPose.feet + hangPose.normal * out;
        const std::vector<Manoeuvre> jumps = out == 0 ? ownWaysUp(env, -hangPose.normal) : std::vector<Manoeuvre>();
        const bool isWanted =
            !(out == 0 ? jumps : ownWaysAlong(env, kUp)).empty() && !env.overlap(env.standing(above, kSlimming));
        const auto ground =
            isWanted ? settleDown(env, above, height, out == 0 ? 2 * env.tuning.climb.maxDrop : kFarthestAimed)
                     : Refusal{};
        if (!ground || jumpToCatch(hangPose.feet.y - ground->feet.y) <= env.tuning.ground.jumpHeight) continue;
        const RoutePlace from{Mode::Ground, kStillBody, ground->feet, -hangPose.normal};
        for (const Manoeuvre& way : out == 0 ? jumps : ownWaysAlong(env, unit(hangPose.grip - from.point - up(height))))
            list.addUntried(MoveKind::Jump, from, way);
    }
}

/// A graph lists one place for each stretch, and only ground of the anchor's own body.
void addWayUp(WayList& list, const PlacedPosition& position) {
    const Env& env = list.env;
    const Tuning& t = env.tuning;
    const HangPose hangPose = hangPoseAt(env, position);
    if (checkPosition(env, position, hangPose, kSlimming)) return;
    if (env.context.moves) addOwnWaysUp(list, hangPose);
    const auto ground = groundBelow(env, hangPose);
    if (!ground) return;
    const double rise = hangPose.feet.y - ground->feet.y;
    const bool jumps = rise > t.ground.stepHeight;
    if (jumps && (jumpToCatch(rise) > t.ground.jumpHeight || !t.air.grab)) return;
    // Another anchor may be taken first, so it is tried out.
    if (const auto offer = offerWithGround(env, position, jumps ? MoveKind::Jump : MoveKind::Grab, ground->feet))
        list.addUntried(offer->move, offer->from, offer->manoeuvre);
}

/// Towards `edge`, from a little behind `from` if there is ground.
void addRunsOff(WayList& list, RoutePlace from, const Vec3& edge) {
    const Env& env = list.env;
    const Tuning& t = env.tuning;
    const Vec3 back = from.point - from.facing * t.body.radius + up(t.ground.stepHeight);
    if (const auto footing =
            env.overlap(env.standing(back)) ? Refusal{} : settleDown(env, back, t.body.height, 2 * t.ground.stepHeight))
        from.point = footing->feet;
    const double runUp = dot(edge - from.point, from.facing);
    list.addUntried(MoveKind::Drop, from, runOffEdge(t, from.facing, runUp, false));
    list.addUntried(MoveKind::Jump, from, runOffEdge(t, from.facing, runUp, true));
    for (const Manoeuvre& way : ownWaysOffEdge(env, from.facing, runUp)) list.addUntried(MoveKind::Jump, from, way);
}

/// A navmesh also ends where the ceiling is too low to crouch under. A move of the game's may have a lower body.
void addOwnWaysUnder(WayList& list, RoutePlace from) {
    const Env& env = list.env;
    const Tuning& t = env.tuning;
    const Vec3 raised = from.point + up(kMargin);
    const Vec3 ahead = from.facing * t.detect.reach;
    const double runUp = squared(t.ground.sprintSpeed) / t.ground.acceleration;
    const std::vector<Manoeuvre> ways = ownWaysOffEdge(env, from.facing, runUp);
    if (ways.empty() || !env.sweep(env.crouching(raised), ahead) || env.sweep(env.capsuleAt(raised, 0), ahead)) return;
    const auto start = putDown(env, raised - from.facing * runUp).footing;
    if (!start) return;
    from.point = start->feet;
    for (const Manoeuvre& way : ways)
        if (!way.input.jump) list.addUntried(MoveKind::Jump, from, way);
}

/// Where the ground ends, if it does so within a reach ahead. A navmesh may stop short of it.
std::optional<Vec3> findBrink(const Env& env, const RoutePlace& from) {
    const Tuning& t = env.tuning;
    const Vec3 knee = from.point + up(t.ground.stepHeight + kMargin);
    const double stride = t.body.radius / 3;
    for (int i = 1; i * stride <= t.detect.reach + kSkin; ++i) {
        const Vec3 ahead = knee + from.facing * (i * stride);
        if (env.ray(ahead - from.facing * stride, ahead)) return {};
        if (!env.ray(ahead, ahead - up(2 * (t.ground.stepHeight + kMargin) + i * stride)))
            return atHeight(ahead - from.facing * (stride / 2), from.point.y);
    }
    return {};
}

RoutePlace placeOnWall(const Env& env, const OnWall& wall) {
    return {Mode::Surface, wall.body, feetOf(env.tuning, wall.spot), -heading(wall.spot.normal)};
}

Manoeuvre holdingStick(Direction direction) {
    // Longer than usual, since the stick may move the character along before the move begins.
    constexpr double kSecondsToStart = 1.5;
    return {.input = {.climbRight = stickOf(direction).x, .climbUp = stickOf(direction).y},
            .startTimeout = kSecondsToStart};
}

constexpr Direction kFourWays[] = {Direction::Up, Direction::Left, Direction::Right, Direction::Down};

/// From where a mantle lands, back over the lip: by lowering into a hang, by stepping off, and by a running jump.
void addWaysOffTop(WayList& list, const Placed& anchor, double along, const Vec3& top) {
    const AnchorPoint lip = anchor.at(along);
    const RoutePlace from{Mode::Ground, anchor.frame.body, top, heading(lip.normal)};
    if (anchor.holdsBody()) list.addUntried(MoveKind::Lower, from, {.input = {.drop = true}});
    addRunsOff(list, from, lip.point);
}

/// Whether `addWaysOffTop` has the ways off this edge.
bool hasLedgeAt(const Env& env, const Vec3& edge) {
    bool has = false;
    forEachAnchorNear(env, Box::around(edge, env.tuning.body.radius), [&](const Placed& anchor) {
        has = has || ((anchor.record().actions & kMantle) &&
                      distance(anchor.at(anchor.nearest(edge)).point, edge) < env.tuning.body.radius);
    });
    return has;
}

void addCrossings(WayList& list, const Placed& anchor, double along) {
    std::optional<Vec3> top;
    for (const Actions action : kCrossings) {
        if (!(anchor.record().actions & action)) continue;
        const auto offer = offerOfAction(list.env, anchor, action, along, true);
        if (offer) list.add(*offer);
        const bool asksHang = !offer && action == kMantle && anchor.holdsBody();
        const auto mantle = asksHang ? offerOfAction(list.env, anchor, action, along, false) : offer;
        if (mantle && isMantle(mantle->move)) top = mantle->to.point;
    }
    if (top) addWaysOffTop(list, anchor, along, *top);
}

/// What the stick leads to from here, in this graph or another, and on any body.
void addTransitions(WayList& list, const Env& env, const PlacedPosition& position) {
    const Vec3 run = stickAlong(position, hangPoseAt(env, position));
    for (int i = 0; i <= int(Direction::Back); ++i)
        for (const bool leap : {false, true}) {
            const Vec3 stick = stickOf(Direction(i));
            const bool goesAlong = std::abs(dot(stick, run)) >= kDiagonalDot && dot(stick, run) * endOf(position) <= 0;
            if (!leap && (goesAlong || stick == Vec3{})) continue;
            const auto way = chooseTransition(env, position, {Direction(i), leap, true, false});
            if (!way || leap != isLeapOrDrop(way->kind)) continue;
            list.add(Offer{way->kind,
                           way->to.anchor.ref(),
                           placeOn(env, position),
                           placeOn(env, way->to),
                           {.input = {.climbRight = stick.x, .climbUp = stick.y, .jump = leap}}});
        }
}

void addWaysFrom(WayList& list, const Env& env, const PlacedPosition& position) {
    const Placed& anchor = position.anchor;
    const HangPose hangPose = hangPoseAt(env, position);
    if (checkPosition(env, position, hangPose, kSlimming)) return;
    for (const Manoeuvre& manoeuvre : unlistedWaysOff(env, position))
        list.addUntried(MoveKind::Leap, placeOn(env, position), manoeuvre);
    if (isRide(*anchor.type)) return;
    addTransitions(list, env, position);
    for (const Direction direction : kFourWays)
        if (!isUnderfoot(*anchor.type) && findWall(env, hangPose.feet, -hangPose.normal, stickOf(direction)))
            list.addUntried(MoveKind::Grab, placeOn(env, position), holdingStick(direction));
    if (const auto ground = isUnderfoot(*anchor.type) ? Refusal{} : groundBelow(env, hangPose))
        if (const auto drop = offerWithGround(env, position, MoveKind::Drop, ground->feet)) list.add(*drop);
    if (hasLip(*anchor.type) && (anchor.record().actions & (kMantle | kClimbOver)))
        if (const auto up = offerOfAction(env, anchor, kMantle, position.along, false)) list.add(*up);
}

} // namespace

RoutePlace toLocal(const Env& env, const RoutePlace& place) {
    return transformed(place, inverse(env.poseUnder(place.body, place.point)));
}

RoutePlace toWorld(const Env& env, const RoutePlace& place) {
    return transformed(place, env.poseAt(place.body, place.point));
}

std::vector<RouteStep> waysFromGroundAt(const Env& env, const Placed& anchor) {
    WayList list{env};
    const double spacing = 2 * env.tuning.bake.linkSpacing;
    for (const double along : placesAlong(anchor, 2 * env.tuning.body.radius, spacing))
        addCrossings(list, anchor, along);
    if (anchor.holdsBody() && !isUnderfoot(*anchor.type))
        for (const double along : placesAlong(anchor, insetOf(anchor), spacing)) addWayUp(list, {anchor, along});
    // The links from the ground come last in a graph.
    const auto links = anchor.frame.graph->links;
    const Tuning& baked = anchor.frame.graph->profile;
    const bool mayFallShort = env.tuning.ground.jumpHeight < baked.ground.jumpHeight ||
                              env.tuning.body.handHeight < baked.body.handHeight || !env.tuning.air.grab;
    for (auto link = links.rbegin(); link != links.rend() && link->from == kGround; ++link) {
        const auto offer =
            link->to == anchor.index ? offerOfLink(env, anchor.frame.key, *link, link->at) : std::nullopt;
        if (offer && mayFallShort)
            list.addUntried(offer->move, offer->from, offer->manoeuvre);
        else if (offer)
            list.add(*offer);
    }
    return std::move(list.steps);
}

std::vector<RouteStep> waysFromAnchor(const Env& base, const Placed& anchor) {
    if (runsDownhill(*anchor.type)) return {};
    const Overridden settings = settingsOn(base, anchor);
    const Env env = settings.env();
    WayList list{base};
    const double spacing = env.tuning.bake.linkSpacing * (isRide(*anchor.type) ? 2 : 1);
    const std::vector<double> places = placesAlong(anchor, insetOf(anchor), spacing);
    for (const double along : places) {
        addWaysFrom(list, env, {anchor, along});
        if (isTwoSided(*anchor.type) && !isRide(*anchor.type)) addWaysFrom(list, env, {anchor, along, true});
    }
    for (const cooked::Link& link : slice(anchor.frame.graph->links, anchor.record().links)) {
        const auto isSampled = [&](double along) { return along >= link.begin - kSkin && along <= link.end + kSkin; };
        if (link.to != kGround && std::any_of(places.begin(), places.end(), isSampled)) continue;
        if (const auto offer = offerOfLink(env, anchor.frame.key, link, link.at)) list.add(*offer);
    }
    return std::move(list.steps);
}

std::vector<RouteStep> waysOffGround(const Env& env, const RoutePlace& ground) {
    WayList list{env};
    for (int turn = 0; turn < 360; turn += 45) {
        RoutePlace from = ground;
        from.facing = yawed(kForward, turn);
        list.addUntried(MoveKind::Drop, from, runOffEdge(env.tuning, from.facing, env.tuning.detect.reach, false));
    }
    return std::move(list.steps);
}

std::vector<RouteStep> waysFromPosition(const Env& env, const PlacedPosition& position) {
    WayList list{env};
    addWaysFrom(list, settingsOn(env, position.anchor).env(),
                positionFacing(position.anchor, position.along, placeOn(env, position).facing));
    return std::move(list.steps);
}

std::vector<RouteStep> waysOffEdge(const Env& env, const RoutePlace& ground) {
    WayList list{env};
    const auto brink = findBrink(env, ground);
    if (!brink) return {};
    const double runUp = dot(*brink - ground.point, ground.facing);
    for (const bool jumps : {false, true})
        list.addUntried(jumps ? MoveKind::Jump : MoveKind::Drop, ground,
                        runOffEdge(env.tuning, ground.facing, runUp, jumps));
    for (const Manoeuvre& way : ownWaysOffEdge(env, ground.facing, runUp)) list.addUntried(MoveKind::Jump, ground, way);
    return std::move(list.steps);
}

std::vector<RouteStep> waysOffEdges(const Env& env, std::span<const WalkEdge> edges, const Box& within) {
    const Tuning& t = env.tuning;
    WayList list{env};
    for (const WalkEdge& edge : edges) {
        // A shorter one is only a jag in the outline, and its direction means nothing.
        const double metres = distance(edge.from, edge.to);
        const int count = metres < t.body.radius / 2 ? 0 : int(std::ceil(metres / (2 * t.bake.linkSpacing)));
        for (int i = 0; i < count; ++i) {
            const Vec3 point = mix(edge.from, edge.to, (i + 0.5) / count);
            const auto footing = within.meets(Box::around(point, 0))
                                     ? putDown(env, point - edge.out * (t.body.radius / 2) + up(kMargin)).footing
                                     : Refusal{};
            if (!footing) continue;
            const RoutePlace from{Mode::Ground, kStillBody, footing->feet, edge.out};
            if (findWall(env, from.point, from.facing))
                list.addUntried(MoveKind::Grab, from, {.input = {.grab = true}});
            if (const auto brink = findBrink(env, from); brink && !hasLedgeAt(env, *brink))
                addRunsOff(list, from, *brink);
            if (env.context.moves) addOwnWaysUnder(list, from);
        }
    }
    return std::move(list.steps);
}

std::vector<RouteStep> waysFromWall(const Env& env, const RoutePlace& at) {
    const auto wall = findWall(env, at.point, at.facing);
    if (!wall) return {};
    WayList list{env};
    const auto leave = [&](MoveKind move, const RoutePlace& to, const Manoeuvre& manoeuvre) {
        list.add(Offer{move, to.anchor, at, to, manoeuvre});
    };
    for (const Direction direction : kFourWays) {
        const bool isUp = direction == Direction::Up;
        if (const auto next = planWallStep(env, wall->spot, stickOf(direction), longStep(env.tuning)))
            list.add({.kind = StepKind::Climb,
                      .from = at,
                      .to = placeOnWall(env, *next),
                      .seconds = WallStep{wall->spot, next->spot}.length() / env.tuning.climb.speed});
        else if (const auto mantle = isUp ? planWallTop(env, wall->spot) : Refusal{})
            leave(mantle->kind, {Mode::Ground, at.body, mantle->landing}, holdingStick(direction));
        else if (const auto ground = stickOf(direction).y != 0 ? planWallExit(env, wall->spot, isUp) : Refusal{})
            leave(MoveKind::StepOff, {Mode::Ground, at.body, ground->feet}, holdingStick(direction));
    }
    if (const auto position = findGrab(env, standingFeetOf(env, wall->spot), at.facing))
        leave(MoveKind::Grab, placeOn(env, *position), {.input = {.grab = true}});
    return std::move(list.steps);
}

Rehearsal rehearse(const Context& context, RouteStep& step) {
    constexpr double kStep = 1 / kRehearsalRate;
    const Env env(context);
    const RoutePlace from = toWorld(env, step.from);
    const Verdict<Character> start = from.mode == Mode::Anchor
                                         ? spawnAttached(context, from.point, from.facing, from.anchor)
                                         : spawn(context, from.point, from.facing);
    if (!start) return Rehearsal::Fails;
    Character character = *start;
    RouteFollower follower;
    follower.follow({&step, 1});
    // A fall counts from the last foothold or handhold, so that a long ride or glide is none.
    double heldAt = 0;
    bool takesHold = false;
    Status status = statusOf(context, character);
    for (Input input = follower.steer(context, character, kStep); follower.state() == FollowState::Following;
         input = follower.steer(context, character, kStep)) {
        if (canStay(status.mode) || status.mode == Mode::Own) heldAt = status.pose.position.y;
        if (heldAt - status.pose.position.y > env.tuning.climb.maxDrop) return Rehearsal::Fails;
        piton::step(context, character, input, kStep);
        status = statusOf(context, character);
        takesHold = takesHold || status.clip;
        step.seconds += kStep;
    }
    const RoutePlace end = placeOf(Actor(context, character));
    // A route goes on from the ground, a wall or an anchor of a graph.
    if (follower.hasFailed() || (end.mode == Mode::Anchor && !end.anchor)) return Rehearsal::Fails;
    step.to = toLocal(env, end);
    if (end.anchor) step.anchor = end.anchor;
    return takesHold || end.mode != Mode::Ground ? Rehearsal::TakesHold : Rehearsal::Lands;
}

} // namespace piton
