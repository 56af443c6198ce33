// The findings for ways out of bounds, and out of the world.
#pragma once

#include "authoring/validate/cures.hpp"

namespace piton {

/// Without `trials`, they have no cures.
std::vector<Finding> checkLeaks(RouteMap& map, const Expectations& expected, Trials* trials);

} // namespace piton
