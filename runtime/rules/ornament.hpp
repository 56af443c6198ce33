// What fingers could hold, but a player would not take for a hold: a sack, a skull, a sword's guard, a garland.
#pragma once
#include "runtime/rules/judge.hpp"

namespace piton {

/// A lip with less to it than a ledge, being as short as a hand or as thin as a rod, must show in another way that it
/// bears a body. It is level, as what is built is. A short lip may also be part of a wall.
bool isOrnament(const Env& env, const LipSpan& stretch, bool isHold);

} // namespace piton
