// What the moves that carry a run share, and fitting a run-through clip: one that begins or ends with a run.
#pragma once
#include "runtime/rules/footing.hpp"

namespace piton {

/// The level direction from a move's start to its lip, if it is made at a run that goes about that way.
std::optional<Vec3> runningHeading(const Env& env, const Move& move);
/// Where a body stands at a spot, from a step above it down to the height `lowest`, unless that place is taken.
std::optional<Footing> findRunningLanding(const Env& env, const Vec3& spot, double lowest);

/// Whether the clip's curve has a stretch on the ground before its take-off, or after its touch-down.
bool isRunThrough(const Clip& clip);
/// Fits such a clip to a move that is planned as from a standstill. It keeps as much of each run as there is room for.
Verdict<Move> planRunThrough(const Env& env, const Move& standing, double depth);

} // namespace piton
