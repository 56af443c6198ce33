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

/// Whether the bodies `from` and `to` have carried the character deep into the static level or a third body. A move's
/// path is checked only against where they were when it began.
bool isCarriedIntoSolid(const Actor& actor, const Clip& clip, double height, BodyId from, BodyId to);

} // namespace piton
