// What the poses of all modes are made from.
#pragma once
#include "piton/pose.hpp"
#include "runtime/character/actor.hpp"

namespace piton {

/// A person's proportions, as shares of `body.height`.
inline constexpr double kHipHeight = 0.53, kHalfStance = 0.07, kHalfShoulders = 0.12;

/// -1 for the left limb, 1 for the right.
constexpr double sideOf(std::size_t limb) {
    return limb == 0 ? -1 : 1;
}

struct Stride {
    double place = 0;  ///< Where the limb is, on the scale of the body's way.
    double weight = 1; ///< Under 1 while it swings.
};
/// A limb stays put for half of each stride, then catches up. It depends on the way alone, so it needs no state.
Stride strideAt(double way, double stride, bool second);

/// Puts a point of the wall's plane on the real surface. With none near, it stays on the plane and has no weight.
LimbTarget plant(const Env& env, const Vec3& onPlane, const Vec3& normal, double weight, double reach);

LimbTarget mix(const LimbTarget& a, const LimbTarget& b, double fraction);
/// One limb's part in a hand-over-hand move: it leaves at `begin`, and has arrived 0.55 later.
LimbTarget handOver(const LimbTarget& from, const LimbTarget& to, double fraction, double begin, const Vec3& out);
Pose mix(const Pose& a, const Pose& b, double fraction);
Pose shifted(Pose pose, const Vec3& by);

Pose standingPose(const Env& env, const Vec3& feet, const Vec3& facing, double height);
Pose holdPose(const Env& env, const PlacedPosition& hold, double brace, bool moving, const AnimatedLimbs* animated);
Pose transitionPose(const Actor& actor, const Transition& transition);
Pose crossingPose(const Actor& actor, const AnimatedLimbs* animated);
/// `to`, or on the way to it from the surface or anchor that was just left.
Pose changingOver(const Actor& actor, const Pose& to, const AnimatedLimbs* animated);
Pose restingPose(const Env& env, const WallSpot& spot, const AnimatedLimbs* animated);
Pose surfacePose(const Actor& actor, const AnimatedLimbs* animated);

} // namespace piton
