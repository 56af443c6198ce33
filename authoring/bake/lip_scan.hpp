// Asks the rules along a chain, to find the runs over which it offers the same actions.
#pragma once
#include "authoring/bake/chains.hpp"
#include "authoring/bake/runs.hpp"

namespace piton {

struct LipScan {
    std::vector<Run> runs;
    Refusal refusal; ///< The last that was met where there is no action.
    double tilt = 0; ///< How far the normals must tilt up for the hang; see `findTilt`.
};

LipScan scanLip(const Chain& chain, const Env& env);

} // namespace piton
