// What climbing a surface and dashing on one share.
#pragma once
#include "runtime/character/modes.hpp"

namespace piton {

/// The step that it is on, or has just made, in the world.
WallStep wallStepOf(const Actor& actor);
/// Starts the next step from the end of the last, and says whether there is one. Where there is none, it may have left
/// the wall instead: over the top, at the foot, or for an anchor.
bool beginWallStep(Actor& actor, Direction direction, double length);
/// Moves it so many metres along its step, and gives those that were left over at the end.
double advanceOnWall(Actor& actor, double metres);
/// False where it has let go: by `drop`, or for want of stamina.
bool keepsHold(Actor& actor, double effort);

} // namespace piton
