// Climbing a bare wall. The body lies close to a plane that is fitted to the wall, and moves in whole steps.
#pragma once
#include "runtime/rules/footing.hpp"

namespace piton {

/// Where a body is on a wall: its chest, `surface.standOff` from the fitted plane, and that plane's normal.
struct WallSpot {
    Vec3 chest, normal{0, 0, 1};

    Vec3 right() const { return rightOf(heading(normal)); }
    Vec3 upwards() const { return cross(normal, right()); }
    Vec3 along(const Vec3& stick) const { return right() * stick.x + upwards() * stick.y; }
    WallSpot movedBy(const Transform& t) const { return {t.toWorld(chest), rotate(t.rotation, normal)}; }
};

// The climbing pose, as fractions of `body.height`. The probes look for the wall in the same places.
inline constexpr double kChestHeight = 0.62; ///< Above the bottom of the capsule.
inline constexpr double kHandsAbove = 0.3;   ///< Above the chest.
inline constexpr double kFeetBelow = 0.5;    ///< Below the chest.
inline constexpr double kLimbsAside = 0.12;  ///< To each side of the chest.

inline Vec3 feetOf(const Tuning& t, const WallSpot& spot) {
    return spot.chest - spot.upwards() * (kChestHeight * t.body.height);
}
/// Where the full capsule is clear of the wall: moves that leave the surface start from here.
Vec3 standingFeetOf(const Env& env, const WallSpot& spot);
inline double longStep(const Tuning& t) {
    return t.climb.speed * t.surface.moveTime;
}

struct WallStep {
    WallSpot from, to;

    double length() const;
    /// The spot at a fraction of the step. It goes round an outer corner if there is one between the two.
    WallSpot at(double fraction) const;
};

struct OnWall {
    WallSpot spot;
    BodyId body = kStillBody;
};

/// Taking hold of the wall in front of a body that stands, falls or hangs with its feet here.
Verdict<OnWall> findWall(const Env& env, const Vec3& feet, const Vec3& facing, const Vec3& stick = {});
/// A clear step in the stick's direction. It tries `length`, then a short step, then an inner or an outer corner.
Verdict<OnWall> planWallStep(const Env& env, const WallSpot& from, const Vec3& stick, double length);
std::optional<Refusal> proveWallStep(const Env& env, const WallStep& step);

// For a climb that is under way. They are a little more lenient than the planning, so that only a change refuses.
/// Refuses a spot that something has moved onto.
std::optional<Refusal> checkSpotFree(const Env& env, const WallSpot& spot);
/// Refuses a spot where something is in the very middle of the body.
std::optional<Refusal> checkCoreFree(const Env& env, const WallSpot& spot);
/// Refuses a spot whose wall has turned too far to be climbed.
std::optional<Refusal> checkStillSteep(const Env& env, const WallSpot& spot);

/// Up and over a lip.
Verdict<Move> planWallTop(const Env& env, const WallSpot& spot);
/// Onto ground at the wall's foot, or where it rounds off into a slope that can be stood on.
Verdict<Footing> planWallExit(const Env& env, const WallSpot& spot, bool upwards);
/// From a top, over the edge ahead and onto the wall below it.
Verdict<Move> planLowerToWall(const Env& env, const Vec3& feet, const Vec3& facing);

} // namespace piton
