#include "runtime/ai/ways.hpp"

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
        const Quat toBody = inverse(env.body(step.from.body).value_or(BodyState{}).pose.rotation);
        Input& input = step.manoeuvre.input;
        input.move = rotate(toBody, input.move);
        input.look = rotate(toBody, input.look);
        step.from = toLocal(env, step.from);
        step.to = toLocal(env, onItsBody(step.to));
        steps.push_back(step);
    }
    void add(const Offer& offer) {
        add({StepKind::Move, offer.from, offer.to, offer.move, offer.anchor, offer.manoeuvre, false,
             secondsOf(env.context.profile, offer)});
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
    cooked::Link link{.move = std::uint8_t(move), .ground = position.anchor.frame.pose.toLocal(ground)};
    (move == MoveKind::Drop ? link.from : link.to) = position.anchor.index;
    link.fromReversed = position.reversed;
    link.toReversed = position.reversed;
    return offerOfLink(env, position.anchor.frame.key, link, position.along);
}

/// A graph lists one place for each stretch, and only ground of the anchor's own body.
void addWayUp(WayList& list, const PlacedPosition& position) {
    const Env& env = list.env;
    const Tuning& t = env.tuning;
    const HangPose hangPose = hangPoseAt(env, position);
    const auto ground = checkPosition(env, position, hangPose, kSlimming) ? Refusal{} : groundBelow(env, hangPose);
    if (!ground) return;
    const double rise = hangPose.feet.y - ground->feet.y;
    const bool jumps = rise > t.ground.stepHeight;
    if (jumps && (jumpToCatch(rise) > t.ground.jumpHeight || !t.air.grab)) return;
    // Another anchor may be taken first, so it is tried out.
    if (const auto offer = offerWithGround(env, position, jumps ? MoveKind::Jump : MoveKind::Grab, ground->feet))
        list.addUntried(offer->move, offer->from, offer->manoeuvre);
}

/// From where a mantle lands, back over the lip: by lowering into a hang, by stepping off, and by a running jump.
void addWaysOffTop(WayList& list, const Placed& anchor, double along, const Vec3& top) {
    const Env& env = list.env;
    const Tuning& t = env.tuning;
    const AnchorPoint lip = anchor.at(along);
    const Vec3 out = heading(lip.normal);
    RoutePlace from{Mode::Ground, anchor.frame.body, top, out};
    if (anchor.holdsBody()) list.addUntried(MoveKind::Lower, from, {.input = {.drop = true}});
    const Vec3 back = top - out * t.body.radius + up(t.ground.stepHeight);
    if (const auto footing =
            env.overlap(env.standing(back)) ? Refusal{} : settleDown(env, back, t.body.height, 2 * t.ground.stepHeight))
        from.point = footing->feet;
    const double runUp = dot(lip.point - from.point, out);
    list.addUntried(MoveKind::Drop, from, runOffEdge(t, out, runUp, false));
    list.addUntried(MoveKind::Jump, from, runOffEdge(t, out, runUp, true));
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
            const bool goesAlong = std::abs(dot(stick, run)) >= kRunsAlong && dot(stick, run) * endOf(position) <= 0;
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
    if (const auto ground = anchor.type->stance == Stance::Balance ? Refusal{} : groundBelow(env, hangPose))
        if (const auto drop = offerWithGround(env, position, MoveKind::Drop, ground->feet)) list.add(*drop);
    if (anchor.type->stance == Stance::Hang && (anchor.record().actions & (kMantle | kClimbOver)))
        if (const auto up = offerOfAction(env, anchor, kMantle, position.along, false)) list.add(*up);
}

} // namespace

RoutePlace toLocal(const Env& env, const RoutePlace& place) {
    return transformed(place, inverse(env.body(place.body).value_or(BodyState{}).pose));
}

RoutePlace toWorld(const Env& env, const RoutePlace& place) {
    return transformed(place, env.body(place.body).value_or(BodyState{}).pose);
}

std::vector<RouteStep> waysFromGroundAt(const Env& env, const Placed& anchor) {
    WayList list{env};
    const double spacing = 2 * env.tuning.bake.linkSpacing;
    for (const double along : placesAlong(anchor, 2 * env.tuning.body.radius, spacing))
        addCrossings(list, anchor, along);
    if (anchor.holdsBody() && anchor.type->stance != Stance::Balance)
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
    if (anchor.type->stance == Stance::Zip) return {};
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

bool rehearse(const Context& context, RouteStep& step) {
    constexpr double kStep = 1.0 / 60;
    const Env env(context);
    const RoutePlace from = toWorld(env, step.from);
    const Verdict<Character> start = from.mode == Mode::Anchor
                                         ? spawnAttached(context, from.point, from.facing, from.anchor)
                                         : spawn(context, from.point, from.facing);
    if (!start) return false;
    Character character = *start;
    RouteFollower follower;
    follower.follow({&step, 1});
    // A fall counts from the last foothold or handhold, so that a long ride is none.
    double heldAt = 0;
    Status status = statusOf(context, character);
    for (Input input = follower.steer(context, character, kStep); follower.state() == FollowState::Following;
         input = follower.steer(context, character, kStep)) {
        if (!canStay(status.mode) && heldAt - status.pose.position.y > env.tuning.climb.maxDrop) return false;
        if (canStay(status.mode)) heldAt = status.pose.position.y;
        piton::step(context, character, input, kStep);
        status = statusOf(context, character);
        step.seconds += kStep;
    }
    const RoutePlace end = placeOf(Actor(context, CharacterAccess::load(character)));
    // A route goes on only from the ground, or from an anchor of a graph.
    if (follower.hasFailed() || (end.mode != Mode::Ground && !end.anchor)) return false;
    step.to = toLocal(env, end);
    if (end.anchor) step.anchor = end.anchor;
    return true;
}

} // namespace piton
