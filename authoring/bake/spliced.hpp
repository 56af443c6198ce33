// What the calls that change a finished graph share.
#pragma once
#include "runtime/document/uncook.hpp"

namespace piton {

/// A splice that changes nothing yet.
inline Splice spliceFor(const Graph& graph) {
    return {.dropsAnchor = std::vector<bool>(graph.anchorCount()),
            .dropsLink = std::vector<bool>(graph.linkCount()),
            .shelf = shelfOf(tablesOf(graph))};
}

/// Puts the sentence in `error`, if the caller wants it.
inline std::nullopt_t failWith(std::string* error, std::string_view sentence) {
    if (error) *error = sentence;
    return std::nullopt;
}

inline std::optional<Graph> spliced(const Graph& graph, const Splice& changes, std::string* error) {
    std::string_view fault;
    auto result = Graph::adopt(cook(tablesOf(graph), changes), &fault);
    if (error) *error = fault;
    return result;
}

} // namespace piton
