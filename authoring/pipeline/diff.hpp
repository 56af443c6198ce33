// What has changed between two graphs.
#pragma once
#include "formats/graph_file.hpp"

namespace piton {

struct Difference {
    std::string_view change; ///< "added", "removed", "moved" or "changed".
    std::string_view kind;   ///< "anchor", "link", "body", or another part of the graph.
    std::string id;
    std::string detail; ///< For people, such as "by 0.2 m". May be empty.
};

/// A baked anchor's id depends on its position, so a removed anchor and an added one close by count as one that moved.
/// The graphs' records of their level files are not compared.
std::vector<Difference> diffGraphs(const GraphDoc& before, const GraphDoc& after);

} // namespace piton
