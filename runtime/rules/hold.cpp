#include "runtime/rules/hold.hpp"

#include "runtime/rules/grip.hpp"
#include "runtime/rules/judge.hpp"

namespace piton {
namespace {

/// A rope may lie against a wall. The body then hangs as far out from the wall as it does from a ledge.
Vec3 feetUnderRope(const Env& env, const Vec3& grip) {
    const Vec3 plumb = grip - up(env.tuning.body.handHeight);
    const double room = env.standOff();
    Vec3 feet = plumb;
    // Twice, for a corner.
    for (int i = 0; i < 2; ++i) {
        const double top = std::max(room, env.tuning.body.height - room);
        const auto wall = env.overlap({feet + up(room), feet + up(top), room - kSkin});
        if (!wall) break;
        feet += flat(wall->normal) * (wall->depth + kSkin);
        // In a shaft, the other wall is no better.
        if (i == 1 && env.overlap(env.standing(feet, kSlimming))) return plumb;
    }
    return feet;
}

/// Whether a pane or a thin wall is between a body and the pipe or ladder that it would hold. The pipe's own girth
/// stops one arm's line at most.
std::optional<Refusal> checkNothingBetween(const Env& env, const HangPose& hangPose) {
    const Vec3 chest = env.standing(hangPose.feet).b;
    const Vec3 hands = hangPose.grip + hangPose.normal * kHalfHand;
    const Vec3 arm = rightOf(hangPose.normal) * (env.tuning.body.radius / 2);
    const auto hit = env.ray(chest, hands);
    if (!hit || !env.ray(chest + arm, hands + arm) || !env.ray(chest - arm, hands - arm)) return {};
    return env.refuse({.rule = Rule::PathBlocked, .at = hit->point, .body = hit->body});
}

Vec3 feetFor(const Env& env, Stance stance, const HangPose& p) {
    const auto& body = env.tuning.body;
    // The capsule's round foot is lifted to clear a sloping beam. The lift stops growing at 60°.
    constexpr double kSteepestBeamCosine = 0.5;
    switch (stance) {
    case Stance::Zip:
    case Stance::Rope: return feetUnderRope(env, p.grip);
    case Stance::Swing: return p.grip - up(body.handHeight);
    case Stance::Balance:
        return p.grip + up(body.radius * (1 / std::max(kSteepestBeamCosine, length(flat(p.tangent))) - 1) + 2 * kSkin);
    case Stance::Climb: // The foot of a leaning ladder is further out than the rung in the hands.
        return hangingFeet(env, p.grip, p.normal) +
               p.normal * (body.handHeight * std::max(0.0, -dot(p.tangent, p.normal) * p.tangent.y));
    case Stance::Hang: break;
    }
    return hangingFeet(env, p.grip, p.normal) + p.normal * p.lean;
}

/// Whether something stands on a lip, so that fingers no longer fit. As a rule one ray shows that nothing does.
bool isBuiltOver(const Env& env, const AnchorPoint& at) {
    const Ledge lip = ledgeAt(env.tuning, at);
    const Vec3 fingers = lip.point + up(env.tuning.ledge.fingerRoom * 2 / 3);
    return env.ray(fingers + lip.normal * env.tuning.climb.wallGap, fingers - lip.normal * kMargin) &&
           checkGripOf(env, lip, LipSource::Baked);
}

/// Whether there is collision near both hands, and a lip is open to at least one.
bool isUnderHands(const Env& env, const Placed& anchor, double along) {
    const double inset = insetOf(anchor);
    bool isOpen = anchor.type->stance != Stance::Hang || !isBuiltOver(env, anchor.at(along));
    for (const double side : {-1.0, 1.0}) {
        const AnchorPoint hand = anchor.at(along + side * inset);
        if (checkSurfaceNear(env, hand.point)) return false;
        if (inset == 0) break;
        isOpen = isOpen || !isBuiltOver(env, hand);
    }
    return isOpen;
}

HangPose hangPoseOnRope(const Env& env, const PlacedPosition& position, AnchorPoint at) {
    const RopeSwing& rope = position.rope;
    const bool isTurned = rope.facing != Vec3{};
    if (isTurned) at.normal = -rope.facing;
    HangPose hangPose = hangPoseOn(env, *position.anchor.type, at, position.reversed && !isTurned);
    if (rope.way == Vec3{}) return hangPose;
    const double pivot = pivotOf(position.anchor);
    hangPose.grip = position.anchor.at(pivot).point + rope.way * std::abs(position.along - pivot);
    hangPose.tangent = pivot == 0 ? rope.way : -rope.way;
    hangPose.feet += hangPose.grip - at.point;
    return hangPose;
}

} // namespace

double strideOn(const Tuning& tuning, const AnchorType& type) {
    constexpr double kPassing = 1.5; // Limbs that pass each other go further than in a shimmy.
    constexpr double kWalking = 2;
    const bool passes = type.stance == Stance::Climb || type.stance == Stance::Rope;
    return tuning.pose.stride * (passes ? kPassing : type.stance == Stance::Balance ? kWalking : 1);
}

double pivotOf(const Placed& rope) {
    return rope.at(0).point.y >= rope.at(rope.length()).point.y ? 0 : rope.length();
}

double insetOf(const Placed& anchor) {
    const bool sideBySide = anchor.type->stance == Stance::Hang || anchor.type->stance == Stance::Swing;
    return sideBySide && !anchor.closed() ? std::min(anchor.type->handSpacing, anchor.length()) / 2 : 0;
}

double clampAlong(const Placed& anchor, double along) {
    if (anchor.closed() && anchor.length() > 0) return along - anchor.length() * std::floor(along / anchor.length());
    const double inset = insetOf(anchor);
    return std::clamp(along, inset, anchor.length() - inset);
}

int endOf(const PlacedPosition& position) {
    if (position.anchor.closed()) return 0;
    const double inset = insetOf(position.anchor) + kSkin;
    return int(position.along >= position.anchor.length() - inset) - int(position.along <= inset);
}

HangPose hangPoseAt(const Env& env, const PlacedPosition& position) {
    AnchorPoint at = position.anchor.at(position.along);
    // On a post there is no line to face along, so its normal serves.
    if (position.anchor.length() == 0 && position.anchor.type->stance == Stance::Balance) at.tangent = -at.normal;
    const Placed& anchor = position.anchor;
    if (anchor.type->stance == Stance::Rope) return hangPoseOnRope(env, position, at);
    if (anchor.type->stance != Stance::Hang || anchor.knots().size() < 3 || anchor.length() < kSamePlace)
        return hangPoseOn(env, *anchor.type, at, position.reversed);
    // The hands follow every chip and jog. The body does not, but it keeps its distance from what juts out.
    AnchorPoint steady = anchor.steadyAt(position.along, env.tuning.body.radius);
    steady.point += steady.normal * std::max(0.0, dot(at.point - steady.point, steady.normal) - kSlimming);
    HangPose hangPose = hangPoseOn(env, *anchor.type, steady);
    hangPose.grip = at.point;
    return hangPose;
}

HangPose hangPoseOn(const Env& env, const AnchorType& type, const AnchorPoint& at, bool reversed) {
    HangPose hangPose{at.point,
                      heading(facesAlong(type) ? -at.tangent : at.normal) * (reversed ? -1 : 1),
                      at.tangent,
                      {},
                      type.stance == Stance::Hang ? leanOf(env.tuning, at.normal) : 0};
    hangPose.feet = feetFor(env, type.stance, hangPose) + hangPose.normal * type.offsetOut + up(type.offsetUp);
    return hangPose;
}

PlacedPosition positionFacing(const Placed& anchor, double along, const Vec3& facing) {
    PlacedPosition position{anchor, clampAlong(anchor, along)};
    if (!isTwoSided(*anchor.type)) return position;
    const AnchorPoint at = anchor.at(position.along);
    position.reversed = dot(facesAlong(*anchor.type) && anchor.length() > 0 ? -at.tangent : at.normal, facing) > 0;
    if (anchor.type->stance != Stance::Zip) return position;
    const double rise = anchor.at(anchor.length()).point.y - anchor.at(0).point.y;
    if (std::abs(rise) > kSamePlace) position.reversed = rise > 0;
    return position;
}

std::optional<Refusal> checkTilt(const Env& env, const Placed& anchor, const Vec3& point) {
    const PlacedFrame& frame = anchor.frame;
    const Transform* rest = anchor.isLive() || frame.index == 0 ? nullptr : frame.graph->restOf(frame.index);
    if (!rest || isRide(*anchor.type)) return {};
    const double limit = env.tuning.climb.maxTilt;
    const Vec3 top = rotate(frame.pose.rotation * inverse(rest->rotation), kUp);
    if (top.y >= cosDegrees(limit + kSlopeGraceDegrees)) return {};
    // A ledge or a beam has a top. A bar still serves unless it is on end, and a pipe or ladder unless it lies flat.
    const AnchorPoint at = anchor.at(anchor.nearest(point));
    const double steepest = sinDegrees(std::min(limit, 90.0));
    if (anchor.type->stance == Stance::Swing && std::abs(at.tangent.y) <= steepest) return {};
    if (anchor.type->stance == Stance::Climb && std::abs(at.normal.y) <= steepest) return {};
    return env.refuse({Rule::ClimbMaxTilt, degreesBetween(top, kUp), limit, point, frame.body});
}

std::optional<Refusal> checkStillThere(const Env& env, const Placed& anchor, const Vec3& point) {
    if (anchor.isLive() || !anchor.frame.graph->isFound(anchor.record())) return {};
    if (isUnderHands(env, anchor, anchor.nearest(point)) || !settingsOn(env, anchor).env().tuning.climb.needsCollision)
        return {};
    return env.refuse({.rule = Rule::HoldGone, .at = point, .body = anchor.frame.body});
}

Spot spotAt(const Env& env, BodyId body, const Vec3& feet) {
    if (body == kLooseBody || !env.body(body)) body = kStillBody;
    return {body, env.body(body).value_or(BodyState{}).pose.toLocal(feet)};
}

Claim claimAt(const Env& env, const PlacedPosition& position) {
    if (!position.anchor.isLive()) return {env.context.character, position.anchor.ref(), position.along};
    return {.character = env.context.character,
            .spot = spotAt(env, position.anchor.frame.body, hangPoseAt(env, position).feet)};
}

bool isLandingTaken(const Env& env, const Footing& landing) {
    const Context& context = env.context;
    return context.shared &&
           context.shared->isTaken({.character = context.character, .spot = spotAt(env, landing.body, landing.feet)},
                                   elbowRoom(env.tuning));
}

std::optional<Refusal> checkPosition(const Env& env, const PlacedPosition& position, const HangPose& hangPose,
                                     double slimmer) {
    const AnchorRef ref = position.anchor.ref();
    if (!position.anchor.holdsBody()) return env.refuse({.rule = Rule::NotOffered, .at = hangPose.grip});
    if (!isEnabled(env, ref)) return env.refuse({.rule = Rule::Disabled, .at = hangPose.grip});
    if (const auto refusal = checkTilt(env, position.anchor, hangPose.grip)) return refusal;
    if (const auto refusal = checkStillThere(env, position.anchor, hangPose.grip)) return refusal;
    if (env.context.shared && env.context.shared->isTaken(claimAt(env, position), elbowRoom(env.tuning)))
        return env.refuse({.rule = Rule::Taken, .at = hangPose.grip});
    return checkRoomOn(env, *position.anchor.type, hangPose, slimmer);
}

std::optional<Refusal> checkRoomOn(const Env& env, const AnchorType& type, const HangPose& hangPose, double slimmer) {
    if (const auto refusal = checkRoom(env, hangPose.feet, hangPose.grip, hangPose.normal, slimmer)) return refusal;
    return type.stance == Stance::Climb ? checkNothingBetween(env, hangPose) : std::nullopt;
}

} // namespace piton
