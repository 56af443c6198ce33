// Getting onto an anchor from the ground, the air or a top, and off it again.
#pragma once
#include "runtime/rules/hold.hpp"

namespace piton {

/// Taking this anchor from the ground, with no jump.
Verdict<PlacedPosition> planGrab(const Env& env, const Placed& anchor, const Vec3& feet, const Vec3& facing);
/// The nearest anchor that `planGrab` allows.
Verdict<PlacedPosition> findGrab(const Env& env, const Vec3& feet, const Vec3& facing);

/// The jump that is sure to catch an anchor this far above the hands, at any frame rate.
inline double jumpToCatch(double rise) {
    return rise + kMargin;
}

/// What a character has just let go of, and must not take again in the same flight.
struct Released {
    AnchorRef anchor;
    /// If it was a lip, also the place, in the local space of its body: a live lip has no anchor, and a graph may be
    /// replaced. The normal is zero if it was not.
    BodyId body = kStillBody;
    Vec3 point, normal;

    static Released of(const Env& env, const Ledge& lip);
    bool covers(const Env& env, const Ledge& lip) const;
};

struct AirGrab {
    PlacedPosition hold;
    Vec3 feet; ///< Where they were as the hands passed.
};
/// The first anchor that the hands pass while the feet fly from `from` to `to`, with the stick pointing `towards` it.
std::optional<AirGrab> findCatch(const Env& env, const Vec3& from, const Vec3& to, const Vec3& towards,
                                 const Released& except);

struct Lowering {
    PlacedPosition hold;
    Move move;
};
Verdict<Lowering> planLowering(const Env& env, const PlacedPosition& position, const Vec3& feet, const Vec3& facing);
/// From a top into a hang, or onto the head of a ladder or pipe: the one that the character faces, else the nearest.
Verdict<Lowering> findLowering(const Env& env, const Vec3& feet, const Vec3& facing);

/// Getting on top from an anchor: over the ledge itself, or over a ledge on any side of the top of a ladder, pipe or
/// rope.
Verdict<Move> planTopOut(const Env& env, const PlacedPosition& position);
/// Onto ground that is within a step: below the feet, or past the end of a beam.
Verdict<Footing> planStepOff(const Env& env, const PlacedPosition& position);
/// From a ladder or pipe onto a landing beside the feet. `side` is 1 for right and -1 for left.
Verdict<Footing> planStepAside(const Env& env, const PlacedPosition& position, double side);

} // namespace piton
