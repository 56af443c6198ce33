// Moving a capsule through the world without entering it.
#pragma once
#include "runtime/character/actor.hpp"
#include "runtime/rules/clearance.hpp"

namespace piton {

struct Slide {
    Vec3 feet;
    Vec3 velocity;            ///< What was given, less its parts into the surfaces met.
    std::optional<Hit> wall;  ///< The first surface too steep to stand on.
    std::optional<Hit> floor; ///< The last that holds a body up.
};

/// On foot: level motion that follows gentle ground up, and goes along steep ground as along a wall.
Slide slideOnFoot(const Env& env, const Vec3& feet, double height, Vec3 motion);
/// In the air: it glances off everything, but steep ground never lifts it.
Slide slideInAir(const Env& env, const Vec3& feet, double height, Vec3 motion, const Vec3& velocity);

/// Where it stands between surfaces that are each too steep, but together let it slide no further.
std::optional<Footing> wedgedAt(const Env& env, const Vec3& feet, double height);

/// Gets it clear of what has moved into it, ducking if that helps, and tells of a crush if nothing does.
void getClear(Actor& actor);
/// Lets what is shown lag where the body has jumped from `before` faster than anyone moves.
void hideSnap(Actor& actor, Vec3 before, double seconds);

/// A path between two bodies was proven where they stood. Whether their motion has since taken the character well into
/// the still level or a third body.
bool isCarriedIntoSolid(const Actor& actor, const Clip& clip, double height, BodyId from, BodyId to);

} // namespace piton
