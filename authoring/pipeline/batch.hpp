// From the levels and folders of a call to a list of bakes.
#pragma once
#include "formats/import_settings.hpp"

namespace piton {

struct BakeJob {
    Path level, graph;
    Path edits; ///< Empty for the one beside the level.
    ImportSettings flags;
};

/// `output` is a file for one level where it ends in .json, else a folder, which mirrors the subfolders. Throws, before
/// anything is written, where two levels would share one graph.
std::vector<BakeJob> planBatch(std::span<const Path> inputs, const Path& output, const Path& edits,
                               const ImportSettings& flags);

/// Each graph that is named, or lies in or below a folder that is, once.
std::vector<Path> graphsAmong(std::span<const Path> inputs);

} // namespace piton
