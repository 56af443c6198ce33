#include "runtime/ai/offers.hpp"

#include "runtime/profile/traits.hpp"
#include "runtime/rules/clearance.hpp"
#include "runtime/rules/detect.hpp"
#include "runtime/rules/judge.hpp"
#include "runtime/rules/path.hpp"

namespace piton {
namespace {

/// Input is timed to the start of the step in which it is due, at the usual rate.
constexpr double kFrame = 1.0 / 60;

RoutePlace groundAt(Vec3 feet, Vec3 facing, BodyId body) {
    return {Mode::Ground, body, feet, facing};
}

Manoeuvre pullUp() {
    return {{.climbUp = 1, .grab = true}};
}

bool needsJumpPress(MoveKind kind) {
    return !crossesLip(kind) && !isHandOverHand(kind);
}

/// It jumps straight up, and pushes the stick towards the anchor only as its hands get there, so that it catches
/// nothing else on the way.
void aimJump(const Env& env, Offer& offer, double rise) {
    const Tuning& t = env.tuning;
    const Vec3 towards = offer.from.facing;
    const double speed = std::sqrt(2 * t.gravity * t.ground.jumpHeight);
    const double arrival = (speed - std::sqrt(std::max(0.0, squared(speed) - 2 * t.gravity * rise))) / t.gravity;
    offer.manoeuvre = {.input = {.move = towards * (2 * t.climb.deadZone), .jump = true},
                       .moveAfter = std::max(1.0, std::floor(arrival / kFrame)) * kFrame};
    // Turn away from anything that can be mantled, or `jump` would do that instead.
    for (const double turn : {0.0, 180.0, 90.0, -90.0}) {
        offer.from.facing = yawed(towards, turn);
        if (!detectMove(env.context, offer.from.point, offer.from.facing)) return;
    }
}

Offer offerFromGround(const Env& env, const PlacedPosition& position, const cooked::Link& link) {
    const RoutePlace onAnchor = placeOn(env, position);
    Offer offer{
        MoveKind(link.move), onAnchor.anchor,
        groundAt(position.anchor.frame.poseAt(link.ground).toWorld(link.ground), onAnchor.facing, onAnchor.body),
        onAnchor};
    if (offer.move == MoveKind::Jump) {
        // The link has the rise of the highest place on its stretch.
        aimJump(env, offer, hangPoseAt(env, position).feet.y - offer.from.point.y);
    } else if (offer.move == MoveKind::Lower) {
        offer.manoeuvre.input.drop = true;
        offer.from.facing = -onAnchor.facing;
    } else {
        offer.manoeuvre.input.grab = true;
    }
    return offer;
}

Offer offerToGround(const Env& env, const PlacedPosition& position, const cooked::Link& link) {
    const RoutePlace onAnchor = placeOn(env, position);
    Offer offer{
        MoveKind(link.move), onAnchor.anchor, onAnchor,
        groundAt(position.anchor.frame.poseAt(link.ground).toWorld(link.ground), onAnchor.facing, onAnchor.body)};
    if (offer.move == MoveKind::Drop)
        offer.manoeuvre.input.drop = true;
    else if (offer.move == MoveKind::StepOff)
        offer.manoeuvre = {.input = {.climbUp = isUnderfoot(*position.anchor.type) ? 1.0 : -1.0}, .startTimeout = 2};
    else
        offer.manoeuvre = pullUp();
    return offer;
}

} // namespace

RoutePlace placeOn(const Env& env, const PlacedPosition& position) {
    const HangPose hangPose = hangPoseAt(env, position);
    return {Mode::Anchor,   position.anchor.frame.body, hangPose.grip, -hangPose.normal, position.anchor.ref(),
            position.along, position.reversed};
}

std::optional<Offer> offerOfLink(const Env& env, GraphKey key, const cooked::Link& link, double along) {
    const auto from = place(env, key, link.from);
    const auto to = place(env, key, link.to);
    if ((link.from != kGround && !from) || (link.to != kGround && !to)) return {};
    if (to && !from) return offerFromGround(env, {*to, clampAlong(*to, along), link.toReversed != 0}, link);
    if (!from) return {};
    const PlacedPosition position{*from, clampAlong(*from, along), link.fromReversed != 0};
    if (!to) return offerToGround(env, position, link);
    const RoutePlace start = placeOn(env, position);
    const PlacedPosition arrival = arrivalOf(link, *to, start.point);
    const Vec3 stick = stickOf(Direction(link.direction));
    return Offer{MoveKind(link.move),
                 to->ref(),
                 start,
                 placeOn(env, arrival),
                 {{.climbRight = stick.x, .climbUp = stick.y, .jump = needsJumpPress(MoveKind(link.move))}}};
}

Verdict<Offer> offerOfAction(const Env& base, const Placed& anchor, Actions action, double along, bool fromGround) {
    const Overridden settings = settingsOn(base, anchor);
    const Env env = settings.env();
    const auto offerOf = [&](const Verdict<Move>& move, const RoutePlace& from,
                             const Manoeuvre& manoeuvre) -> Verdict<Offer> {
        if (!move) return move.refusal();
        return Offer{move->kind, anchor.ref(), from, groundAt(move->landing, move->endFacing, anchor.frame.body),
                     manoeuvre};
    };
    if (!fromGround) {
        const PlacedPosition position{anchor, clampAlong(anchor, along)};
        return offerOf(planTopOut(env, position), placeOn(env, position), pullUp());
    }
    const Ledge ledge = ledgeOn(env, anchor, along);
    const Judgement judgement = judgeFromGround(env, ledge, action == kClimbOver ? kMantle | kClimbOver : action);
    const Verdict<Move>& move = judgement.mantle ? judgement.mantle : judgement.crossing(action);
    if (!move) return move.refusal();
    const Vec3 feet = move->start;
    const Vec3 facing = -ledge.normal;
    if (const auto footing = putDown(env, feet).footing; !footing) return footing.refusal();
    const auto choice = findChoiceOf(base.context, *move);
    if (!choice) return Refusal{.rule = Rule::NotOffered, .at = ledge.point};
    return offerOf(choice->move, groundAt(feet, facing, anchor.frame.body), {{.look = choice->look, .jump = true}});
}

RoutePlace placeOf(const Actor& actor) {
    const auto position = actor.state.mode == Mode::Anchor ? actor.positionOf(actor.state.grip) : std::nullopt;
    if (!position) return {actor.state.mode, actor.state.body, actor.shownFeet(), actor.shownFacing()};
    RoutePlace place = placeOn(actor.env, {position->anchor, position->along, position->reversed});
    place.facing = actor.facing;
    return place;
}

RoutePlace transformed(RoutePlace place, const Transform& transform) {
    place.point = transform.toWorld(place.point);
    place.facing = heading(rotate(transform.rotation, place.facing), {});
    return place;
}

std::vector<Manoeuvre> unlistedWaysOff(const Env& env, const PlacedPosition& position) {
    // A ride takes this long at most, in seconds; and a zip line is left at places this many metres apart.
    constexpr double kLongestZip = 120;
    constexpr double kLongestPumping = 15;
    constexpr double kDropSpacing = 2;
    const Placed& anchor = position.anchor;
    std::vector<Manoeuvre> ways;
    if (runsDownhill(*anchor.type)) {
        ways.push_back({.startTimeout = kLongestZip, .rides = true});
        const double left = position.reversed ? position.along : anchor.length() - position.along;
        for (int i = 1; i * kDropSpacing < left; ++i)
            ways.push_back({.startTimeout = kLongestZip,
                            .rides = true,
                            .dropAlong = position.along + i * (position.reversed ? -kDropSpacing : kDropSpacing)});
    } else if (swings(*anchor.type)) {
        for (const double angle : {0.3, 0.6})
            for (int turn = 0; turn < 360; turn += 45)
                ways.push_back({.input = {.move = yawed(heading(anchor.at(0).normal), turn)},
                                .startTimeout = kLongestPumping,
                                .rides = true,
                                .swingAngle = angle * env.tuning.rope.maxAngle});
    } else if (isTwoSided(*anchor.type)) {
        ways.push_back({.input = {.move = -hangPoseAt(env, position).normal, .jump = true}});
    } else if (env.tuning.climb.freeLeap != FreeLeap::Off) {
        ways.push_back({.input = {.plainJump = true}});
        for (const Direction direction :
             {Direction::Left, Direction::UpLeft, Direction::Up, Direction::UpRight, Direction::Right})
            if (const Vec3 stick = stickOf(direction); env.tuning.climb.freeLeap == FreeLeap::All)
                ways.push_back({.input = {.climbRight = stick.x, .climbUp = stick.y, .plainJump = true}});
    }
    return ways;
}

std::vector<double> evenlyAlong(double begin, double end, double spacing) {
    const int gaps = int(std::ceil((end - begin) / spacing));
    std::vector<double> places;
    for (int i = 0; i <= gaps; ++i) places.push_back(gaps ? mix(begin, end, double(i) / gaps) : begin);
    return places;
}

double secondsOf(const Profile& profile, const Offer& offer) {
    // A move with no clip takes about as long as a drop.
    const double clipSeconds =
        profile.clips[chooseClip(profile, hasClip(offer.move) ? offer.move : MoveKind::Drop)].duration;
    const double gap = isHandOverHand(offer.move) ? distance(offer.from.point, offer.to.point) : 0;
    return std::max(gap / profile.climb.speed, clipSeconds);
}

Manoeuvre runOffEdge(const Tuning& t, const Vec3& way, double runUp, bool jumps, bool sprints) {
    const double speed = sprints ? std::max(t.ground.speed, t.ground.sprintSpeed) : t.ground.speed;
    const double toEdge = runUp / speed + speed / (2 * t.ground.acceleration);
    return {.input = {.move = way, .jump = jumps, .sprint = sprints},
            .pressAfter = std::floor(toEdge / kFrame) * kFrame,
            .startTimeout = toEdge + Manoeuvre{}.startTimeout};
}

} // namespace piton
