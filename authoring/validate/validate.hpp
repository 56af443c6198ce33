// All the checks, on one graph or on several as one world.
#pragma once
#include "authoring/parallel.hpp"
#include "authoring/tile.hpp"
#include "authoring/validate/report.hpp"

namespace piton {

struct ValidateOptions {
    bool play = false;
    Path failures; ///< The folder for the scenarios of failed plays; empty for none.
    Progress progress;
};

/// Adds to the report.
void validateWorld(Report& report, std::span<const Tile> tiles, const ValidateOptions& options = {});

} // namespace piton
