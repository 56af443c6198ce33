// What fingers could hold, but a player would not take for a hold: a sack, a skull, a sword's guard, a garland.
#pragma once
#include "runtime/rules/judge.hpp"

namespace piton {

/// A lip with less to it than a ledge, being as short as a hand or as thin as a rod, must show in another way that it
/// bears a body. It is level, as what is built is. A short lip may also be part of a wall.
bool isOrnament(const Env& env, const LipSpan& stretch, bool isHold);

/// A hold this near to a ledge leads nowhere new.
inline double shadowOfLedge(const Tuning& tuning) {
    return tuning.climb.reach / 2;
}
/// Whether a hold lies that near to this point of a ledge. From the far side of a wall, a ledge is of no use.
inline bool isInShadowOf(const Tuning& tuning, const AnchorPoint& ledge, const AnchorPoint& hold) {
    return distance(ledge.point, hold.point) <= shadowOfLedge(tuning) && dot(ledge.normal, hold.normal) > -kSameSideDot;
}

} // namespace piton
