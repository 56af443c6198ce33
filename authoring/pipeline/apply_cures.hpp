// Writes the cures of findings into the edits, and bakes again.
#pragma once

#include "authoring/bake/jobs.hpp"
#include "authoring/tile.hpp"
#include "authoring/validate/finding.hpp"

namespace piton {

/// Writes the new names of all nodes that are sure to have been renamed into the edits file, and writes the graph anew.
/// Gives a summary of each move; with none, no file is touched.
std::vector<std::string> moveEditsOfRenamedNodes(const Tile& tile, const Progress& progress = {});

/// Appends the cures that are for this tile to its edits file, keeping its comments, and writes its graph anew. Gives
/// their summaries; with none, no file is touched.
std::vector<std::string> applyCures(const Tile& tile, std::span<const Finding> findings, const Progress& progress = {});

/// Changes the tile's edits file as it is now, keeping its comments, and writes its graph anew.
void changeEdits(const Tile& tile, const std::function<void(Edits&)>& change, const Progress& progress = {});

} // namespace piton
