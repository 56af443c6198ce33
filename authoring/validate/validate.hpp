// All the checks, on one graph or on several as one world.
#pragma once
#include "authoring/parallel.hpp"
#include "authoring/tile.hpp"
#include "authoring/validate/report.hpp"

namespace piton {

struct ValidateOptions {
    bool play = false; ///< Also has the bot play every move and route.
    Path failures;     ///< The folder for the findings' scenarios; empty for none.
    Progress progress;
    bool findsCures = true;  ///< Each costs a bake and a search or more, to prove it.
    bool checksReach = true; ///< Whether to look for anchors out of reach, and for ground with no way back.
    double effort = 1;       ///< A factor on the explorer's tries.
    std::uint64_t seed = 1;
};

/// Adds its findings to those that the report already has.
void validateWorld(Report& report, std::span<const Tile> tiles, const ValidateOptions& options = {});

} // namespace piton
