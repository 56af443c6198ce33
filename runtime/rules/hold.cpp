#include "runtime/rules/hold.hpp"

#include "runtime/rules/grip.hpp"
#include "runtime/rules/judge.hpp"

namespace piton {
namespace {

/// A rope may lie against a wall. The body then hangs as far out from the wall as it does from a ledge.
Vec3 feetUnderCable(const Env& env, const HangPose& p) {
    const Vec3 plumb = p.grip - up(env.tuning.body.handHeight);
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

Vec3 feetBeforeLip(const Env& env, const HangPose& p) {
    return hangingFeet(env, p.grip, p.normal) + p.normal * p.lean;
}

Vec3 feetUnderBar(const Env& env, const HangPose& p) {
    return p.grip - up(env.tuning.body.handHeight);
}

/// The foot of a leaning ladder is further out than the rung in the hands.
Vec3 feetBeforeLadder(const Env& env, const HangPose& p) {
    return hangingFeet(env, p.grip, p.normal) +
           p.normal * (env.tuning.body.handHeight * std::max(0.0, -dot(p.tangent, p.normal) * p.tangent.y));
}

/// The capsule's round foot is lifted to clear a sloping beam. The lift stops growing at 60°.
Vec3 feetOnBeam(const Env& env, const HangPose& p) {
    constexpr double kSteepestBeamCosine = 0.5;
    const double cosine = std::max(kSteepestBeamCosine, length(flat(p.tangent)));
    return p.grip + up(env.tuning.body.radius * (1 / cosine - 1) + 2 * kSkin);
}

constexpr Vec3 (*kFeetByStance[])(const Env&, const HangPose&) = {
#define PITON_STANCE(id, name, traits, strides, feet, ...) feet,
#include "runtime/profile/move_table.inc"
};

/// The rotation of an anchor's body from its rest pose, at a place on the anchor. A live lip rests as it was found.
Quat turnFromRest(const Placed& anchor, double along) {
    const PlacedFrame& frame = anchor.frame;
    if (anchor.isLive()) {
        const Vec3 normal = rotate(frame.pose.rotation, anchor.live.leftNormal);
        return frame.body == kStillBody ? Quat{} : rotationBetween(heading(normal), normal);
    }
    const Transform* rest = frame.index == 0 ? nullptr : frame.graph->restOf(frame.index);
    if (!rest) return {};
    const Transform pose = frame.bending ? frame.poseAt(pointAlong(anchor.knots(), along).point) : frame.pose;
    return pose.rotation * inverse(rest->rotation);
}

/// The part of that which tips a wall back, so that it comes up under whoever hangs on it.
Quat tippingOf(const Placed& anchor, double along, const Vec3& normal) {
    const Vec3 top = rotate(turnFromRest(anchor, along), kUp);
    const double back = -dot(top, heading(normal));
    constexpr double kLevel = 1e-6; // Less is rounding in a body that only turns about Y.
    return back > kLevel ? rotationBetween(kUp, unit(up(top.y) - heading(normal) * back)) : Quat{};
}

HangPose hangPoseOnLip(const Env& env, const PlacedPosition& position, const AnchorPoint& at) {
    const Placed& anchor = position.anchor;
    AnchorPoint steady = at;
    if (anchor.knots().size() > 2 && anchor.length() >= kSamePlace) {
        // The hands follow every chip and jog. The body does not, but it keeps its distance from what juts out.
        steady = anchor.steadyAt(position.along, env.tuning.body.radius);
        steady.point += steady.normal * std::max(0.0, dot(at.point - steady.point, steady.normal) - kSlimming);
    }
    const Quat tilt = anchor.frame.body == kStillBody ? Quat{} : tippingOf(anchor, position.along, steady.normal);
    if (tilt != Quat{}) steady.normal = rotate(inverse(tilt), steady.normal);
    HangPose hangPose = hangPoseOn(env, *anchor.type, steady, position.reversed);
    if (tilt != Quat{}) hangPose.feet = steady.point + rotate(tilt, hangPose.feet - steady.point);
    hangPose.grip = at.point;
    hangPose.tilt = tilt;
    return hangPose;
}

/// Whether something stands on a lip, so that fingers no longer fit. As a rule one ray shows that nothing does.
bool isBuiltOver(const Env& env, const AnchorPoint& at) {
    const Ledge lip = ledgeAt(env.tuning, at);
    const Vec3 fingers = lip.point + up(env.tuning.ledge.fingerRoom * 2 / 3);
    return env.ray(fingers + lip.normal * env.tuning.climb.wallGap, fingers - lip.normal * kMargin) &&
           checkGripOf(env, lip, LipSource::Baked);
}

/// Whether there is collision near both hands, and a lip is open to at least one.
bool isUnderHands(const Env& env, const Placed& anchor, double along, double knownGap) {
    const double inset = insetOf(anchor);
    const AnchorPoint middle = anchor.at(along);
    const auto eitherHand = [&](const auto& test) {
        return inset > 0 && (test(anchor.at(along - inset)) || test(anchor.at(along + inset)));
    };
    // What lies right at the middle is near enough to both hands, unless the body may have stretched.
    const double reach = anchor.frame.bending && inset > 0 ? 0 : kSameLip - inset;
    const auto isInThinAir = [&](const AnchorPoint& hand) { return checkSurfaceNear(env, hand.point).has_value(); };
    const bool isMiddleNear = reach > 0 && (knownGap < reach || nearestSurface(env, middle.point, reach));
    const bool isNear = isMiddleNear || (inset > 0 && !eitherHand(isInThinAir));
    const auto isOpen = [&](const AnchorPoint& at) { return !isBuiltOver(env, at); };
    return isNear && (!hasLip(*anchor.type) || isOpen(middle) || eitherHand(isOpen));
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
    return tuning.pose.stride * trait::kStances[std::size_t(type.stance)].strides;
}

double pivotOf(const Placed& rope) {
    return rope.at(0).point.y >= rope.at(rope.length()).point.y ? 0 : rope.length();
}

double insetOf(const Placed& anchor) {
    const bool sideBySide = hasHandsAbreast(*anchor.type);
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
    if (position.anchor.length() == 0 && isUnderfoot(*position.anchor.type)) at.tangent = -at.normal;
    const Placed& anchor = position.anchor;
    if (swings(*anchor.type)) return hangPoseOnRope(env, position, at);
    return hasLip(*anchor.type) ? hangPoseOnLip(env, position, at)
                                : hangPoseOn(env, *anchor.type, at, position.reversed);
}

HangPose hangPoseOn(const Env& env, const AnchorType& type, const AnchorPoint& at, bool reversed) {
    HangPose hangPose{at.point,
                      heading(facesAlong(type) ? -at.tangent : at.normal) * (reversed ? -1 : 1),
                      at.tangent,
                      {},
                      hasLip(type) ? leanOf(env.tuning, at.normal) : 0};
    hangPose.feet =
        kFeetByStance[std::size_t(type.stance)](env, hangPose) + hangPose.normal * type.offsetOut + up(type.offsetUp);
    return hangPose;
}

PlacedPosition positionFacing(const Placed& anchor, double along, const Vec3& facing) {
    PlacedPosition position{anchor, clampAlong(anchor, along)};
    if (!isTwoSided(*anchor.type)) return position;
    const AnchorPoint at = anchor.at(position.along);
    position.reversed = dot(facesAlong(*anchor.type) && anchor.length() > 0 ? -at.tangent : at.normal, facing) > 0;
    if (!runsDownhill(*anchor.type)) return position;
    const double rise = anchor.at(anchor.length()).point.y - anchor.at(0).point.y;
    if (std::abs(rise) > kSamePlace) position.reversed = rise > 0;
    return position;
}

std::optional<Refusal> checkTilt(const Env& env, const Placed& anchor, const Vec3& point) {
    const PlacedFrame& frame = anchor.frame;
    if (anchor.isLive() || frame.index == 0 || isRide(*anchor.type)) return {};
    const double limit = env.tuning.climb.maxTilt;
    const Vec3 top = rotate(turnFromRest(anchor, frame.bending ? anchor.nearest(point) : 0), kUp);
    if (top.y >= cosDegrees(limit + kSlopeGraceDegrees)) return {};
    // A ledge or a beam has a top. A bar still serves unless it is on end, and a pipe or ladder unless it lies flat.
    const AnchorPoint at = anchor.at(anchor.nearest(point));
    const double steepest = sinDegrees(std::min(limit, 90.0));
    if (isBar(*anchor.type) && std::abs(at.tangent.y) <= steepest) return {};
    if (isFixedClimb(*anchor.type) && std::abs(at.normal.y) <= steepest) return {};
    return env.refuse({Rule::ClimbMaxTilt, degreesBetween(top, kUp), limit, point, frame.body});
}

std::optional<Refusal> checkStillThere(const Env& env, const Placed& anchor, const Vec3& point, double knownGap) {
    if (anchor.isLive() || !anchor.frame.graph->isFound(anchor.record())) return {};
    if (isUnderHands(env, anchor, anchor.nearest(point), knownGap) ||
        !settingsOn(env, anchor).env().tuning.climb.needsCollision)
        return {};
    return env.refuse({.rule = Rule::HoldGone, .at = point, .body = anchor.frame.body});
}

Spot spotAt(const Env& env, BodyId body, const Vec3& feet) {
    if (body == kLooseBody || !env.body(body)) body = kStillBody;
    return {body, env.poseUnder(body, feet).toLocal(feet)};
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
    return isFixedClimb(type) ? checkNothingBetween(env, hangPose) : std::nullopt;
}

} // namespace piton
