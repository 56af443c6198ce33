// What has changed between two graphs.
#pragma once
#include "formats/graph_file.hpp"

namespace piton {

struct Difference {
    std::string_view change; ///< "added", "removed", "moved" or "changed".
    std::string_view kind;   ///< "anchor", "link", "body", or another part of the graph.
    std::string id, detail;
};

/// A baked anchor's id goes by where it is, so one that has gone and one that has come close by count as one that
/// moved. How the graphs find their levels is no difference.
std::vector<Difference> diffGraphs(const GraphDoc& before, const GraphDoc& after);

} // namespace piton
