// The findings of an exploration from the starts: ways out of bounds and out of the world, and what is reached.
#pragma once

#include "authoring/validate/cures.hpp"

namespace piton {

/// Without `trials`, they have no cures. A cure keeps the `routes`.
std::vector<Finding> checkLeaks(Wayfinder& finder, std::span<const HeldRoute> routes, Trials* trials);
std::vector<Finding> checkReach(Wayfinder& finder);

/// Gives a finding the way's steps and scenario.
void attach(Finding& finding, const Way& way);

} // namespace piton
