// The pose in each stance, and between two anchors.
#include "runtime/pose/limbs.hpp"

namespace piton {
namespace {

struct OnHold {
    const Env& env;
    const PlacedPosition& hold;
    HangPose hangPose;
    bool moving;

    double tall() const { return env.tuning.body.height; }
    Vec3 right() const { return rightOf(hangPose.normal); }
    /// 1 where `along` grows to the character's right.
    double runsRight() const { return dot(hangPose.tangent, right()) >= 0 ? 1 : -1; }
    Stride stride(bool second, double scale = 1) const {
        Stride step = strideAt(hold.along, env.tuning.pose.stride * scale, second);
        if (!moving) step.weight = 1;
        return hold.anchor.length() > 2 * insetOf(hold.anchor) ? step : Stride{hold.along, 1};
    }
    /// Past an end, the line goes straight on.
    Vec3 pointAt(double along) const {
        const double within = hold.anchor.closed() ? along : std::clamp(along, 0.0, hold.anchor.length());
        const AnchorPoint at = hold.anchor.at(within);
        return at.point + at.tangent * (along - within);
    }
};

void hangByHands(const OnHold& h, Pose& pose) {
    for (std::size_t i = 0; i < 2; ++i) {
        const Stride step = h.stride(i == 1);
        const double aside = sideOf(i) * h.hold.anchor.type->handSpacing / 2;
        const Vec3 onPoint = h.hangPose.grip + h.right() * aside;
        pose.hands[i] = {h.hold.anchor.length() > 0 ? h.hold.anchor.at(step.place + aside * h.runsRight()).point
                                                    : onPoint,
                         kUp, step.weight};
    }
}

/// With nothing for the feet, a body swings in under its hands.
Pose freeHang(const OnHold& h) {
    const Vec3 under = atHeight(h.hangPose.grip, h.hangPose.feet.y) +
                       h.hangPose.normal * (h.hold.anchor.type->stance == Stance::Hang ? 0.07 * h.tall() : 0);
    Pose pose = standingPose(h.env, under, -h.hangPose.normal, h.tall());
    for (LimbTarget& foot : pose.feet) foot.position += up(0.02 * h.tall()) + h.hangPose.normal * (0.03 * h.tall());
    hangByHands(h, pose);
    return pose;
}

Pose bracedHang(const OnHold& h, const AnimatedLimbs* animated) {
    const Tuning& t = h.env.tuning;
    const Vec3 normal = h.hangPose.normal;
    const Vec3 onWall = atHeight(h.hangPose.grip, h.hangPose.feet.y);
    Pose pose{.hips = {onWall + normal * (t.pose.hipGap + 0.06 * h.tall()) + up((kHipHeight + 0.03) * h.tall()),
                       lookRotation(-normal)},
              .lean = 10,
              .braced = true};
    hangByHands(h, pose);
    for (std::size_t i = 0; i < 2; ++i) {
        const Stride step = h.stride(i == 0);
        const double along = step.place + sideOf(i) * h.runsRight() * 0.1 * h.tall();
        Vec3 onPlane = h.pointAt(along) - up(t.body.handHeight - 0.2 * h.tall());
        if (animated) onPlane = onWall + h.right() * animated->feet[i].right + up(animated->feet[i].up);
        const Vec3 wallNormal = animated ? normal : heading(h.hold.anchor.at(along).normal);
        pose.feet[i] = plant(h.env, onPlane, wallNormal, animated ? animated->feet[i].weight : step.weight,
                             t.pose.legReach - h.env.standOff());
    }
    return pose;
}

Pose climbing(const OnHold& h) {
    const Tuning& t = h.env.tuning;
    const Vec3 normal = h.hangPose.normal;
    const double rising = h.hangPose.tangent.y >= 0 ? 1 : -1;
    const double halfWidth = h.hold.anchor.type->handSpacing / 2;
    const Vec3 behindHips = h.pointAt(h.hold.along - rising * (t.body.handHeight - (kHipHeight + 0.08) * h.tall()));
    Pose pose{.hips = {behindHips + normal * (t.pose.hipGap + 0.05 * h.tall()), lookRotation(-normal)}, .braced = true};
    pose.lean = 8 + atan2Degrees(-dot(h.hangPose.tangent, normal) * rising, std::abs(h.hangPose.tangent.y));
    for (std::size_t i = 0; i < 2; ++i) {
        const Stride hand = h.stride(i == 1, 1.5);
        const Stride foot = h.stride(i == 0, 1.5);
        pose.hands[i] = {h.hold.anchor.at(hand.place).point + h.right() * (sideOf(i) * halfWidth), normal, hand.weight};
        const Vec3 rung = h.pointAt(foot.place - rising * (t.body.handHeight - 0.24 * h.tall()));
        pose.feet[i] = {rung + h.right() * (sideOf(i) * std::max(0.7 * halfWidth, 0.05 * h.tall())), normal,
                        foot.weight};
    }
    return pose;
}

Pose balancing(const OnHold& h) {
    Pose pose = standingPose(h.env, h.hangPose.feet, -h.hangPose.normal, 0.93 * h.tall());
    for (std::size_t i = 0; i < 2; ++i) {
        const Stride step = h.stride(i == 1, 2);
        pose.feet[i] = {h.hold.anchor.at(step.place).point + h.right() * (sideOf(i) * 0.02 * h.tall()), kUp,
                        step.weight};
        pose.hands[i] = {h.hangPose.feet + up(0.68 * h.tall()) +
                             h.right() * (sideOf(i) * h.hold.anchor.type->handSpacing / 2),
                         kUp, 0};
    }
    return pose;
}

} // namespace

Pose holdPose(const Env& env, const PlacedPosition& hold, double brace, bool moving, const AnimatedLimbs* animated) {
    const OnHold on{env, hold, hangPoseAt(env, hold), moving};
    switch (hold.anchor.type->stance) {
    case Stance::Climb: return climbing(on);
    case Stance::Balance: return balancing(on);
    case Stance::Swing: return freeHang(on);
    case Stance::Hang: break;
    }
    return brace > 0 ? mix(freeHang(on), bracedHang(on, animated), smoothStep(brace)) : freeHang(on);
}

Pose transitionPose(const Actor& actor, const Transition& t) {
    const double fraction = actor.state.progress;
    const double brace = actor.state.seen.brace;
    const HangPose start = hangPoseAt(actor.env, t.from);
    const HangPose end = hangPoseAt(actor.env, t.to);
    const Pose from = holdPose(actor.env, t.from, brace, false, nullptr);
    const Pose to = holdPose(actor.env, t.to, brace, false, nullptr);
    Pose pose = mix(shifted(from, actor.feet - start.feet), shifted(to, actor.feet - end.feet), smoothStep(fraction));
    const bool byHand = t.kind == MoveKind::Reach || t.kind == MoveKind::Corner;
    const std::size_t leading = stickOf(t.direction).x < 0 ? 0 : 1;
    const Vec3 out = actor.facing * (-0.05 * actor.env.tuning.body.height);
    // In a leap the limbs trail on the old hold, fly with the body, and stretch for the new one.
    const auto fly = [&](LimbTarget carried, const LimbTarget& left, const LimbTarget& sought) {
        carried.weight = 0;
        return mix(mix(left, carried, smoothStep(fraction / 0.2)), sought, smoothStep((fraction - 0.75) / 0.25));
    };
    for (std::size_t i = 0; i < 2; ++i) {
        pose.hands[i] = byHand ? handOver(from.hands[i], to.hands[i], fraction, i == leading ? 0 : 0.4, out)
                               : fly(pose.hands[i], from.hands[i], to.hands[i]);
        pose.feet[i] = byHand ? handOver(from.feet[i], to.feet[i], fraction, i == leading ? 0.1 : 0.45, out)
                              : fly(pose.feet[i], from.feet[i], to.feet[i]);
    }
    return pose;
}

} // namespace piton
