// Moving a capsule through the world without entering it.
#pragma once
#include "runtime/character/actor.hpp"
#include "runtime/rules/clearance.hpp"

namespace piton {

struct Slide {
    Vec3 feet;
    Vec3 velocity;            ///< The given velocity, without its components into the surfaces that were hit.
    std::optional<Hit> wall;  ///< The first surface too steep to stand on.
    std::optional<Hit> floor; ///< The last surface that can be stood on.
    double unspent = 0;       ///< In the air: the share of the motion that was left at that floor.
};

/// Collide-and-slide on foot. Horizontal motion follows gentle slopes up, and treats steep ones as walls.
Slide slideOnFoot(const Env& env, const Vec3& feet, double height, Vec3 motion);
/// Collide-and-slide in the air. The capsule slides along everything, but a steep slope never lifts it.
Slide slideInAir(const Env& env, const Vec3& feet, double height, Vec3 motion, const Vec3& velocity);

/// The footing of a capsule that is wedged between surfaces, each too steep to stand on. Nothing if it can slide on
/// down.
std::optional<Footing> wedgedAt(const Env& env, const Vec3& feet, double height);

/// Pushes the character out of anything that has moved into it, crouching if that helps. Reports Crushed if there is no
/// way out.
void getClear(Actor& actor);
/// If the capsule has moved from `before` implausibly fast, lets the drawn position lag behind it.
void hideSnap(Actor& actor, Vec3 before, double seconds);

/// Refuses where something has got deep into a body of this height, whose legs are drawn up by `tuck`.
std::optional<Refusal> checkNotHit(const Actor& actor, double height, double tuck = 0);

} // namespace piton
