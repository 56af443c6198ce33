// Measurements along an anchor that the baker and the validator share.
#pragma once
#include "authoring/bake/fit.hpp"
#include "runtime/rules/grip.hpp"
#include "runtime/rules/judge.hpp"

namespace piton {

/// The places at which a stored anchor is checked, in order. There is an odd number, so one is at its middle.
std::vector<AnchorPoint> samplesOf(const Line& line, const Tuning& tuning);

/// The lip's height above the ground in front; 0 where there is none to drop to.
double measureHeight(const Env& env, Vec3 lip, Vec3 normal);

} // namespace piton
