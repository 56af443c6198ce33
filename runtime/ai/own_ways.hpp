// Manoeuvres that use a game's own moves. Nothing here knows what a move does: each is made from the input that the
// move listens to, and a rehearsal shows where it leads.
#pragma once
#include "piton/route.hpp"
#include "runtime/rules/env.hpp"

namespace piton {

/// Whether a move starts with no button, as swimming does. It may then cut into any way that the graph promises.
bool hasUnaskedMove(const Env& env);

/// Runs at an edge that is `runUp` metres ahead along `way`.
std::vector<Manoeuvre> ownWaysOffEdge(const Env& env, const Vec3& way, double runUp);
/// Jumps at what is right above and ahead along `way`.
std::vector<Manoeuvre> ownWaysUp(const Env& env, const Vec3& way);
/// For the moves that are aimed: along `look`, from a standstill.
std::vector<Manoeuvre> ownWaysAlong(const Env& env, const Vec3& look);

} // namespace piton
