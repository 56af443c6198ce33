// The building blocks of every pose. Lengths in this folder's constants are fractions of `body.height`, so that a pose
// scales with the character. They only change how it looks: no rule depends on them.
#pragma once
#include "piton/pose.hpp"
#include "runtime/character/actor.hpp"

namespace piton {

/// An adult's proportions.
inline constexpr double kHipHeight = 0.53;
inline constexpr double kHalfStance = 0.07;    ///< From the centre line to each foot, standing.
inline constexpr double kHalfShoulders = 0.12; ///< From the centre line to each shoulder.

/// The fraction of a hand-over-hand move for which one limb is travelling. Just over half, so that the second limb
/// leaves as the first arrives.
inline constexpr double kHandOverSpan = 0.55;
/// When the second limb leaves, as a fraction of the move: as late as it can and still arrive by the end.
inline constexpr double kLastHandOver = 0.45;

/// -1 for the left limb, 1 for the right.
constexpr double sideOf(std::size_t limb) {
    return limb == 0 ? -1 : 1;
}

/// A parabola that is 0 at both ends and 1 in the middle: how far a travelling limb is lifted.
constexpr double liftAt(double fraction) {
    return 4 * fraction * (1 - fraction);
}

/// Whom a pose is for.
struct Build {
    const AnimatedLimbs* animated = nullptr;
    double stretch = 1; ///< As for `contactsOf`.
};

struct Stride {
    double place = 0;  ///< Where the limb is, in metres along the anchor.
    double weight = 1; ///< The IK weight: below 1 while the limb travels.
    double swing = 0;  ///< How much of its travel to the next place it has made.
};
/// Where a limb is when the body has travelled this far. It stays planted for half of each stride, then catches up. The
/// `second` limb of a pair is half a stride out of step. Only the distance matters, so no state is needed.
Stride strideAt(double travelled, double stride, bool second);

/// Projects a point on the wall's plane onto the real surface. If there is none within `reach`, the limb stays on the
/// plane with a weight of 0.
LimbTarget plant(const Env& env, const Vec3& onPlane, const Vec3& normal, double weight, double reach);

LimbTarget mix(const LimbTarget& a, const LimbTarget& b, double fraction);
/// One limb, `fraction` of the way through a hand-over-hand move. It leaves at `begin`, arcs out by `out`, and arrives
/// kHandOverSpan later.
LimbTarget handOver(const LimbTarget& from, const LimbTarget& to, double fraction, double begin, const Vec3& out);
Pose mix(const Pose& a, const Pose& b, double fraction);
Pose shifted(Pose pose, const Vec3& by);
Pose movedBy(Pose pose, const Transform& by);

/// The pose in any mode.
Pose poseOf(const Actor& actor, const Build& build);
/// Standing, or crouching if `height` is less than `body.height`.
Pose standingPose(const Env& env, const Vec3& feet, const Vec3& facing, double height);
/// On an anchor. `brace` goes from 0 (hanging free) to 1 (feet on the wall).
Pose anchorPose(const Env& env, const PlacedPosition& position, double brace, bool moving, const Build& build);
/// On the anchor that it holds.
Pose heldPose(const Actor& actor, const Build& build);
/// Between two anchors.
Pose transitionPose(const Actor& actor, const Build& build);
/// In a vault, mantle or lowering.
Pose crossingPose(const Actor& actor, const Build& build);
/// Just after a change from a surface to an anchor, or back, blends from the old pose to `to`. Otherwise returns `to`.
Pose changingOver(const Actor& actor, const Pose& to, const Build& build);
/// At rest on a surface.
Pose restingPose(const Env& env, const WallSpot& spot, const Build& build);
/// On a surface, part of the way through a step or a dash.
Pose surfacePose(const Actor& actor, const Build& build);

} // namespace piton
