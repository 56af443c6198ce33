// The code common to climbing a surface and dashing on one.
#pragma once
#include "runtime/character/modes.hpp"

namespace piton {

/// The current or last step on the wall, in world space.
WallStep wallStepOf(const Actor& actor);
/// Starts the next step from the end of the last. Returns false if there is none; the character may then have left the
/// wall instead, over the top, onto the ground or onto an anchor.
bool beginWallStep(Actor& actor, Direction direction, double length);
/// Moves the character along its step. Returns the metres that are left over if it reaches the end.
double advanceOnWall(Actor& actor, double metres);
/// Spends `effort` of stamina. Returns false if the character has let go, because of `drop` or exhaustion.
bool keepsHold(Actor& actor, double effort);

} // namespace piton
