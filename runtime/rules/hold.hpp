// A body on an anchor.
#pragma once
#include "runtime/rules/footing.hpp"
#include "runtime/rules/placed.hpp"

namespace piton {

/// How a rope is held, in the world's axes. Each is zero where it is as the rope was drawn.
struct RopeSwing {
    Vec3 way; ///< The direction from its upper end to the hands.
    Vec3 facing;
};

/// A position on an anchor as it is placed in the world now. `along` is in metres from its start.
struct PlacedPosition {
    Placed anchor;
    double along = 0;
    bool reversed = false;  ///< On a bar, hanging from the side away from its normal; on a beam, facing its start.
    double stridePhase = 0; ///< Added to `along` for the limbs, so that they stay planted from one anchor to the next.
    RopeSwing rope{};
};

/// Where a character's body is at a position on an anchor, in world space.
struct HangPose {
    Vec3 grip;    ///< On the anchor: between the hands, or under the feet on a beam.
    Vec3 normal;  ///< Level, and opposite to the facing.
    Vec3 tangent; ///< The way that `along` grows.
    Vec3 feet;
    double lean = 0; ///< See `Ledge::lean`.
    Quat tilt{}; ///< How the body leans about the grip, with a wall that its body has tipped back. The capsule stays
                 ///< upright.
};

/// How far along an anchor the limbs go before their pattern repeats.
double strideOn(const Tuning& tuning, const AnchorType& type);
/// A limb is planted this fraction of a stride ahead of the body, so that it leaves from as far behind.
inline constexpr double kStrideLead = 0.25;
/// How much of its stride the left hand has made, from 0 to 1. It is planted for the first half.
inline double strideCycleAt(double travelled, double stride) {
    const double cycles = travelled / stride + kStrideLead;
    return cycles - std::floor(cycles);
}
/// How far along a rope its upper end is.
double pivotOf(const Placed& rope);

/// How near to an anchor's ends the grip can come, with both hands still on it.
double insetOf(const Placed& anchor);
double clampAlong(const Placed& anchor, double along);
/// -1 at the start, 1 at the end, else 0. A point counts as neither, since it has no way along.
int endOf(const PlacedPosition& position);

HangPose hangPoseAt(const Env& env, const PlacedPosition& position);
HangPose hangPoseOn(const Env& env, const AnchorType& type, const AnchorPoint& at, bool reversed = false);
/// The position at `along`. On a bar or beam, it takes the side on which the character faces most nearly `facing`. On a
/// zip line it faces downhill, if it can.
PlacedPosition positionFacing(const Placed& anchor, double along, const Vec3& facing);

/// Refuses an anchor whose body has tilted too far from its rest pose to be held at this point.
std::optional<Refusal> checkTilt(const Env& env, const Placed& anchor, const Vec3& point);
/// Refuses a point on an anchor that the baker found, if the collision that it was found on is no longer there, or
/// has been built over.
/// A caller that has measured how far the collision is from the point passes that, and spares a query.
std::optional<Refusal> checkStillThere(const Env& env, const Placed& anchor, const Vec3& point,
                                       double knownGap = Box::kHuge);

/// Feet as a Spot. What cannot be ridden counts as the still level.
Spot spotAt(const Env& env, BodyId body, const Vec3& feet);
/// What a character claims by being here.
Claim claimAt(const Env& env, const PlacedPosition& position);
/// Whether another character has the place where a move would land.
bool isLandingTaken(const Env& env, const Footing& landing);

/// Refuses a position whose anchor is disabled, tilted or gone, that another character has taken, or where the body
/// does not fit.
std::optional<Refusal> checkPosition(const Env& env, const PlacedPosition& position, const HangPose& hangPose,
                                     double slimmer = 0);
/// The last of those tests alone.
std::optional<Refusal> checkRoomOn(const Env& env, const AnchorType& type, const HangPose& hangPose, double slimmer);
/// The room that one character needs from the next, along an anchor.
inline double elbowRoom(const Tuning& tuning) {
    return 2 * tuning.body.radius;
}

} // namespace piton
