// A body on an anchor, and getting onto one from the ground or the air.
#pragma once
#include "runtime/rules/footing.hpp"
#include "runtime/rules/placed.hpp"

namespace piton {

/// A position on an anchor as it is placed in the world now. `along` is in metres from its start.
struct PlacedPosition {
    Placed anchor;
    double along = 0;
    bool reversed = false; ///< On a bar, hanging from the side away from its normal; on a beam, facing its start.
};

/// Where a character's body is at a position on an anchor, in world space.
struct HangPose {
    Vec3 grip;    ///< On the anchor: between the hands, or under the feet on a beam.
    Vec3 normal;  ///< Level, and opposite to the facing.
    Vec3 tangent; ///< The way that `along` grows.
    Vec3 feet;
    double lean = 0; ///< See `Ledge::lean`.
};

inline bool isTwoSided(const AnchorType& type) {
    return type.stance == Stance::Swing || type.stance == Stance::Balance;
}

/// How near to an anchor's ends the grip can come, with both hands still on it.
double insetOf(const Placed& anchor);
double clampAlong(const Placed& anchor, double along);
/// -1 at the start, 1 at the end, else 0. A point counts as neither, since it has no way along.
int endOf(const PlacedPosition& position);

HangPose hangPoseAt(const Env& env, const PlacedPosition& position);
HangPose hangPoseOn(const Env& env, const AnchorType& type, const AnchorPoint& at, bool reversed = false);
/// The position at `along`. On a bar or beam, it takes the side on which the character faces most nearly `facing`.
PlacedPosition positionFacing(const Placed& anchor, double along, const Vec3& facing);

/// Refuses a position whose anchor is disabled, that another character has taken, or where the body does not fit.
std::optional<Refusal> checkPosition(const Env& env, const PlacedPosition& position, const HangPose& hangPose,
                                     double slimmer = 0);
/// The room that one character needs from the next, along an anchor.
inline double elbowRoom(const Tuning& tuning) {
    return 2 * tuning.body.radius;
}

/// Taking this anchor from the ground, with no jump.
Verdict<PlacedPosition> planGrab(const Env& env, const Placed& anchor, const Vec3& feet, const Vec3& facing);
/// The nearest anchor that `planGrab` allows.
Verdict<PlacedPosition> findGrab(const Env& env, const Vec3& feet, const Vec3& facing);

/// The jump that is sure to catch an anchor this far above the hands, at any frame rate.
inline double jumpToCatch(double rise) {
    return rise + kMargin;
}

struct AirGrab {
    PlacedPosition hold;
    Vec3 feet; ///< Where they were as the hands passed.
};
/// The first anchor that the hands pass while the feet fly from `from` to `to`, with the stick pointing `towards` it.
std::optional<AirGrab> findCatch(const Env& env, const Vec3& from, const Vec3& to, const Vec3& towards,
                                 AnchorRef except);

struct Lowering {
    PlacedPosition hold;
    Move move;
};
Verdict<Lowering> planLowering(const Env& env, const PlacedPosition& position, const Vec3& feet, const Vec3& facing);
/// From a top into a hang, or onto the head of a ladder or pipe: the one that the character faces, else the nearest.
Verdict<Lowering> findLowering(const Env& env, const Vec3& feet, const Vec3& facing);

/// Getting on top from an anchor: over the ledge itself, or over a ledge at the top of a ladder or pipe.
Verdict<Move> planTopOut(const Env& env, const PlacedPosition& position);
/// Onto ground that is within a step: below the feet, or past the end of a beam.
Verdict<Footing> planStepOff(const Env& env, const PlacedPosition& position);
/// From a ladder or pipe onto a landing beside the feet. `side` is 1 for right and -1 for left.
Verdict<Footing> planStepAside(const Env& env, const PlacedPosition& position, double side);

} // namespace piton
