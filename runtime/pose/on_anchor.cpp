// The pose in each stance, and between two anchors.
#include "runtime/pose/limbs.hpp"
#include "runtime/profile/traits.hpp"
#include "runtime/rules/live_lip.hpp"

namespace piton {
namespace {

/// A character at one position on an anchor.
struct AnchorPoser {
    const Env& env;
    const PlacedPosition& position;
    HangPose hangPose;
    bool moving;
    double stretch;
    double brace;
    const AnimatedLimbs* animated;

    double tall() const { return env.tuning.body.height; }
    /// How far below the hands feet are that an adult would have at this fraction of the body's height.
    double dropTo(double height) const { return (env.tuning.body.handHeight - height * tall()) * stretch; }
    Vec3 right() const { return rightOf(hangPose.normal); }
    /// 1 if the anchor runs towards the character's right, otherwise -1.
    double runsRight() const { return dot(hangPose.tangent, right()) >= 0 ? 1 : -1; }
    /// The plane of the wall, at the height of the feet. A wall that leans back is taken as it is halfway down.
    Vec3 wallBelow() const {
        const Vec3 feet = hangPose.grip + rotate(inverse(hangPose.tilt), hangPose.feet - hangPose.grip);
        return atHeight(hangPose.grip, feet.y) + hangPose.normal * (hangPose.lean / 2);
    }
    /// Takes what was placed for an upright wall to where that wall has tipped.
    Transform tipping() const { return {hangPose.grip - rotate(hangPose.tilt, hangPose.grip), hangPose.tilt}; }
    Stride stride(bool second) const {
        Stride step =
            strideAt(position.along + position.stridePhase, strideOn(env.tuning, *position.anchor.type), second);
        step.place -= position.stridePhase;
        if (!moving) step.weight = 1;
        return position.anchor.length() > 2 * insetOf(position.anchor) ? step : Stride{position.along, 1};
    }
    /// Where a hand is. A live lip is known only near the body, so the hand feels for it, and stops at its end.
    Vec3 handAt(double along) const {
        const Placed& anchor = position.anchor;
        const AnchorPoint at = anchor.at(along);
        if (!anchor.isLive()) return at.point;
        const auto lip = feelLip(env, anchor.frame.body, at.point, heading(at.normal));
        return lip ? lip->point : anchor.at(std::clamp(along, 0.0, anchor.length())).point;
    }
    /// A point on the anchor. Beyond either end, the anchor is extended in a straight line.
    Vec3 pointAt(double along) const {
        const double within = position.anchor.closed() ? along : std::clamp(along, 0.0, position.anchor.length());
        const AnchorPoint at = position.anchor.at(within);
        return at.point + at.tangent * (along - within);
    }
};

void hangByHands(const AnchorPoser& on, Pose& pose) {
    for (std::size_t i = 0; i < 2; ++i) {
        const Stride step = on.stride(i == 1);
        const double aside = sideOf(i) * on.position.anchor.type->handSpacing / 2;
        const Vec3 onPoint = on.hangPose.grip + on.right() * aside;
        pose.hands[i] = {on.position.anchor.length() > 0 ? on.handAt(step.place + aside * on.runsRight()) : onPoint,
                         kUp, step.weight};
    }
}

/// With nothing for the feet, a body swings in under its hands.
Pose freeHang(const AnchorPoser& on) {
    constexpr double kOutFromLip = 0.07; // Half the depth of the chest, which would otherwise be in the wall.
    // Dangling legs are slightly bent, which draws the feet up and back.
    constexpr double kFeetUp = 0.02;
    constexpr double kFeetBack = 0.03;
    const Vec3 under =
        on.wallBelow() + on.hangPose.normal * (hasLip(*on.position.anchor.type) ? kOutFromLip * on.tall() : 0);
    Pose pose = standingPose(on.env, under, -on.hangPose.normal, on.tall());
    for (LimbTarget& foot : pose.feet)
        foot.position += up(kFeetUp * on.tall()) + on.hangPose.normal * (kFeetBack * on.tall());
    pose = movedBy(pose, on.tipping());
    hangByHands(on, pose);
    return pose;
}

/// Hanging with the feet pressed against the wall.
Pose bracedHang(const AnchorPoser& on) {
    // The bent legs push the hips out and up, and the chest leans back in towards the hands.
    constexpr double kHipsOut = 0.06;
    constexpr double kHipsUp = 0.03;
    constexpr double kLeanDegrees = 10;
    constexpr double kFootAside = 0.1; // A little wider than standing, for stability.
    constexpr double kFeetUp = 0.2;    // High enough that bent legs reach the wall.
    const Tuning& t = on.env.tuning;
    const Vec3 normal = on.hangPose.normal;
    const Vec3 onWall = on.wallBelow();
    Pose pose{
        .hips = {onWall + normal * (t.pose.hipGap + kHipsOut * on.tall()) + up((kHipHeight + kHipsUp) * on.tall()),
                 lookRotation(-normal)},
        .lean = kLeanDegrees,
        .braced = true};
    pose.hips = on.tipping() * pose.hips;
    hangByHands(on, pose);
    const AnimatedLimbs* animated = on.animated;
    for (std::size_t i = 0; i < 2; ++i) {
        const Stride step = on.stride(i == 0);
        const double along = step.place + sideOf(i) * on.runsRight() * kFootAside * on.tall();
        Vec3 onPlane = on.pointAt(along) - up(on.dropTo(kFeetUp)) + normal * on.hangPose.lean;
        if (animated) onPlane = onWall + on.right() * animated->feet[i].right + up(animated->feet[i].up);
        const Vec3 wallNormal = animated ? normal : heading(on.position.anchor.at(along).normal);
        pose.feet[i] = plant(on.env, on.tipping().toWorld(onPlane), rotate(on.hangPose.tilt, wallNormal),
                             animated ? animated->feet[i].weight : step.weight, t.pose.legReach - on.env.standOff());
    }
    return pose;
}

Pose hanging(const AnchorPoser& on) {
    return on.brace > 0 ? mix(freeHang(on), bracedHang(on), smoothStep(on.brace)) : freeHang(on);
}

/// The top of the rung that is nearest to a place on a ladder, or that place if there is none to feel.
Vec3 rungNear(const AnchorPoser& on, double along, double aside) {
    // In metres.
    constexpr double kWidestGap = 0.4;
    constexpr double kIntoRung[] = {0.012, 0.04}; // A rung may be flush with the rails' front, or set back.
    constexpr double kLeastUpward = 0.3;
    const Vec3 place = on.pointAt(along) + on.right() * aside;
    const Vec3 upwards = on.hangPose.tangent * (on.hangPose.tangent.y >= 0 ? 1 : -1);
    for (const double depth : kIntoRung) {
        const Vec3 middle = place - on.hangPose.normal * depth;
        const auto hit =
            on.env.ray(middle + upwards * (kWidestGap / 2), middle - upwards * (kWidestGap / 2), Probe::Limb);
        if (hit && hit->normal.y > kLeastUpward && !hit->backFace) return hit->point + on.hangPose.normal * depth;
    }
    return place;
}

/// A limb that goes from rung to rung. One that has stopped on the way takes the nearer.
Vec3 onRungs(const AnchorPoser& on, const Stride& step, double offset, double aside) {
    const double stride = strideOn(on.env.tuning, *on.position.anchor.type);
    const double left = step.place - step.swing * stride + offset;
    const auto rung = [&](double along) {
        return rungNear(on, offset == 0 ? std::clamp(along, 0.0, on.position.anchor.length()) : along, aside);
    };
    if (step.swing == 0 || !on.moving) return rung(left + step.swing * stride);
    return mix(rung(left), rung(left + stride), step.swing);
}

/// On a pipe or a ladder.
Pose climbing(const AnchorPoser& on) {
    // The legs carry the weight, so the hips and feet are higher than in a braced hang.
    constexpr double kHipsUp = 0.08;
    constexpr double kFeetUp = 0.24;
    constexpr double kHipsOut = 0.05;   // Room for the knees.
    constexpr double kLeanDegrees = 8;  // Towards the hands, on top of the anchor's own tilt.
    constexpr double kFootSpread = 0.7; // A fraction of the hands' spread, to keep the feet inside a ladder's rails.
    constexpr double kLeastFootAside = 0.05; // Keeps the feet apart on a thin pipe.
    const Tuning& t = on.env.tuning;
    const Vec3 normal = on.hangPose.normal;
    const double rising = on.hangPose.tangent.y >= 0 ? 1 : -1;
    const double halfWidth = on.position.anchor.type->handSpacing / 2;
    const Vec3 behindHips =
        on.pointAt(on.position.along - rising * (t.body.handHeight - (kHipHeight + kHipsUp) * on.tall()));
    Pose pose{.hips = {behindHips + normal * (t.pose.hipGap + kHipsOut * on.tall()), lookRotation(-normal)},
              .braced = true};
    pose.lean =
        kLeanDegrees + atan2Degrees(-dot(on.hangPose.tangent, normal) * rising, std::abs(on.hangPose.tangent.y));
    for (std::size_t i = 0; i < 2; ++i) {
        const Stride hand = on.stride(i == 1);
        const Stride foot = on.stride(i == 0);
        const double toFeet = -rising * on.dropTo(kFeetUp);
        const double handAside = sideOf(i) * halfWidth;
        const double footAside = sideOf(i) * std::max(kFootSpread * halfWidth, kLeastFootAside * on.tall());
        const bool hasRungs = !isPole(*on.position.anchor.type);
        pose.hands[i] = {hasRungs ? onRungs(on, hand, 0, handAside)
                                  : on.position.anchor.at(hand.place).point + on.right() * handAside,
                         normal, hand.weight};
        pose.feet[i] = {hasRungs ? onRungs(on, foot, toFeet, footAside)
                                 : on.pointAt(foot.place + toFeet) + on.right() * footAside,
                        normal, foot.weight};
    }
    return pose;
}

/// On a beam.
Pose balancing(const AnchorPoser& on) {
    constexpr double kStoopedHeight = 0.93; // The knees are slightly bent.
    constexpr double kFootAside = 0.02;     // The feet are nearly in line.
    constexpr double kHandHeight = 0.68;    // The arms are held out, a little below the shoulders.
    Pose pose = standingPose(on.env, on.hangPose.feet, -on.hangPose.normal, kStoopedHeight * on.tall());
    for (std::size_t i = 0; i < 2; ++i) {
        const Stride step = on.stride(i == 1);
        pose.feet[i] = {on.position.anchor.at(step.place).point + on.right() * (sideOf(i) * kFootAside * on.tall()),
                        kUp, step.weight};
        pose.hands[i] = {on.hangPose.feet + up(kHandHeight * on.tall()) +
                             on.right() * (sideOf(i) * on.position.anchor.type->handSpacing / 2),
                         kUp, 0};
    }
    return pose;
}

/// Under a zip line, with both hands on the trolley and the legs drawn up ahead.
Pose zipping(const AnchorPoser& on) {
    constexpr double kFeetUp = 0.16;
    constexpr double kFeetAhead = 0.2;
    constexpr double kLeanDegrees = -8;
    Pose pose = standingPose(on.env, on.hangPose.feet, -on.hangPose.normal, on.tall());
    pose.lean = kLeanDegrees;
    for (std::size_t i = 0; i < 2; ++i) {
        pose.hands[i] = {on.hangPose.grip + on.right() * (sideOf(i) * on.position.anchor.type->handSpacing / 2), kUp,
                         1};
        pose.feet[i].position += (up(kFeetUp) - on.hangPose.normal * kFeetAhead) * on.tall();
    }
    return pose;
}

/// On a rope: one hand above the other, and the body behind it. It swings out with the rope, though its capsule does
/// not.
/// The body lies along the rope, as far as there is room: only its upright capsule is kept out of walls.
Vec3 bodyAxisOnRope(const AnchorPoser& on) {
    const auto& body = on.env.tuning.body;
    const Vec3 along = on.hangPose.tangent * (on.hangPose.tangent.y >= 0 ? 1 : -1);
    const Vec3 swing = flat(along) * -body.handHeight;
    const auto hit = on.env.sweep(on.env.capsuleAt(on.hangPose.feet, body.crouchHeight, body.radius / 3), swing);
    return hit ? unit(mix(kUp, along, hit->fraction)) : along;
}

Pose onRope(const AnchorPoser& on) {
    constexpr double kHipsOut = 0.1;
    constexpr double kHipsUp = 0.08;
    constexpr double kFeetUp = 0.18;
    constexpr double kFootAside = 0.03; // The feet pinch the rope.
    constexpr double kLeanDegrees = 6;
    const Vec3 upwards = bodyAxisOnRope(on);
    const auto below = [&](double height) {
        return on.hangPose.grip - upwards * (on.env.tuning.body.handHeight - height * on.tall());
    };
    Pose pose{.hips = {below(kHipHeight + kHipsUp) + on.hangPose.normal * (kHipsOut * on.tall()),
                       rotationBetween(kUp, upwards) * lookRotation(-on.hangPose.normal)},
              .lean = kLeanDegrees};
    for (std::size_t i = 0; i < 2; ++i) {
        const Stride hand = on.stride(i == 1);
        const Stride foot = on.stride(i == 0);
        pose.hands[i] = {on.hangPose.grip + on.hangPose.tangent * (hand.place - on.position.along), on.hangPose.normal,
                         hand.weight};
        pose.feet[i] = {on.hangPose.grip - upwards * on.dropTo(kFeetUp) +
                            on.hangPose.tangent * (foot.place - on.position.along) +
                            on.right() * (sideOf(i) * kFootAside * on.tall()),
                        kUp, foot.weight};
    }
    return pose;
}

constexpr Pose (*kPosersByStance[])(const AnchorPoser&) = {
#define PITON_STANCE(id, name, traits, strides, feet, step, jump, pose, ...) pose,
#include "runtime/profile/move_table.inc"
};

/// It points as near to its aim as an arm can that must not go into the wall.
void pointWithHand(const Actor& actor, const AnchorType& type, Pose& pose) {
    constexpr double kArm = 0.33;
    constexpr double kShouldersAboveHips = 0.29;
    const FreeHand& free = actor.state.seen.freeHand;
    const std::size_t side = free.hand == Hand::Left ? 0 : 1;
    const double tall = actor.env.tuning.body.height;
    const Vec3 outwards = rightOf(-actor.facing) * sideOf(side);
    const Vec3 shoulder = pose.hips.toWorld({sideOf(side) * kHalfShoulders * tall, kShouldersAboveHips * tall, 0});
    const double intoWall = isTwoSided(type) ? 0 : std::max(0.0, dot(free.aim, actor.facing));
    const Vec3 aim = unit(free.aim + (outwards - actor.facing) * intoWall, outwards);
    pose.hands[side] = mix(pose.hands[side], {shoulder + aim * (kArm * tall), kUp, 0}, smoothStep(free.share));
}

} // namespace

Pose anchorPose(const Env& env, const PlacedPosition& position, double brace, bool moving, const Build& build) {
    const AnchorPoser on{env, position, hangPoseAt(env, position), moving, build.stretch, brace, build.animated};
    return kPosersByStance[std::size_t(position.anchor.type->stance)](on);
}

Pose heldPose(const Actor& actor, const Build& build) {
    const State& state = actor.state;
    const auto position = actor.positionOf(state.grip);
    if (!position) return {};
    const bool isMoving = state.sector != Direction::Any && state.seen.freeHand.share == 0;
    Pose pose = anchorPose(settingsOn(actor.env, position->anchor).env(), *position, state.seen.brace, isMoving, build);
    if (state.seen.freeHand.share > 0) pointWithHand(actor, *position->anchor.type, pose);
    return pose;
}

Pose transitionPose(const Actor& actor, const Build& build) {
    const auto between = actor.transition();
    if (!between) return {};
    const Transition& t = *between;
    // Hand over hand, as fractions of the move. Each foot leaves just after the hand on its side.
    constexpr double kLeadingFootLeaves = 0.1;
    constexpr double kTrailingHandLeaves = 0.4;
    constexpr double kLimbLift = 0.05; // How far a travelling limb arcs out, to clear the wall.
    // A leap, as fractions of the move. They roughly match the built-in clip's push and catch.
    constexpr double kPushOffTime = 0.2;
    constexpr double kCatchTime = 0.25;

    const double fraction = actor.state.progress;
    const double brace = actor.state.seen.brace;
    const HangPose start = hangPoseAt(actor.env, t.from);
    const HangPose end = hangPoseAt(actor.env, t.to);
    const Pose from = anchorPose(actor.env, t.from, brace, false, {.stretch = build.stretch});
    const Pose to = anchorPose(actor.env, t.to, brace, false, {.stretch = build.stretch});
    Pose pose = mix(shifted(from, actor.feet - start.feet), shifted(to, actor.feet - end.feet), smoothStep(fraction));
    const bool byHand = isHandOverHand(t.kind);
    const std::size_t leading = stickOf(t.direction).x < 0 ? 0 : 1;
    const Vec3 out = actor.facing * (-kLimbLift * actor.env.tuning.body.height);
    // In a leap the limbs trail on the old anchor, fly with the body, and stretch for the new one.
    const auto fly = [&](LimbTarget carried, const LimbTarget& left, const LimbTarget& sought) {
        carried.weight = 0;
        return mix(mix(left, carried, smoothStep(fraction / kPushOffTime)), sought,
                   smoothStep((fraction - (1 - kCatchTime)) / kCatchTime));
    };
    for (std::size_t i = 0; i < 2; ++i) {
        pose.hands[i] =
            byHand ? handOver(from.hands[i], to.hands[i], fraction, i == leading ? 0 : kTrailingHandLeaves, out)
                   : fly(pose.hands[i], from.hands[i], to.hands[i]);
        pose.feet[i] = byHand ? handOver(from.feet[i], to.feet[i], fraction,
                                         i == leading ? kLeadingFootLeaves : kLastHandOver, out)
                              : fly(pose.feet[i], from.feet[i], to.feet[i]);
    }
    return pose;
}

} // namespace piton
