// What the calls that change a finished graph share.
#pragma once
#include "authoring/bake/failure.hpp"
#include "runtime/document/uncook.hpp"

namespace piton {

/// A splice that changes nothing yet.
inline Splice spliceFor(const Graph& graph) {
    return {.dropsAnchor = std::vector<bool>(graph.anchorCount()),
            .dropsLink = std::vector<bool>(graph.linkCount()),
            .shelf = shelfOf(tablesOf(graph))};
}

inline std::optional<Graph> spliced(const Graph& graph, const Splice& changes, std::string* error) {
    std::string_view fault;
    auto result = Graph::adopt(cook(tablesOf(graph), changes), &fault);
    if (error) *error = fault;
    return result;
}

} // namespace piton
