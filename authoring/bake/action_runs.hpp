// Tidies the runs of actions along a lip, so that a change that is shorter than a body does not cut it into crumbs.
#pragma once
#include "authoring/bake/fit.hpp"
#include "authoring/bake/runs.hpp"
#include "runtime/rules/env.hpp"

namespace piton {

/// A run gains an action only where the input for it works, and loses one only where that leaves a way up. On a closed
/// line, the last run may go on past the start. `tilt` is that of the scan.
void tidyRuns(std::vector<Run>& runs, const Line& line, const Env& env, double tilt);

} // namespace piton
