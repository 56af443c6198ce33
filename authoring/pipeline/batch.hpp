// Turns the levels and folders on a command line into a list of bakes.
#pragma once
#include "formats/import_settings.hpp"

namespace piton {

struct BakeJob {
    Path level;
    Path graph; ///< The file to write.
    Path edits; ///< Empty for the edits file beside the level.
    ImportSettings flags;
};

/// `output` is the graph file of a single level if it ends in .json. Otherwise it is a folder, in which the inputs'
/// subfolders are mirrored. Throws FileError if two levels would be baked to the same file.
std::vector<BakeJob> planBatch(std::span<const Path> inputs, const Path& output, const Path& edits,
                               const ImportSettings& flags);

/// The named graph files, and all those under the named folders, without duplicates.
std::vector<Path> graphsAmong(std::span<const Path> inputs);

} // namespace piton
