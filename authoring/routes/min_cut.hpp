// The cheapest set of edges that parts one vertex of a directed graph from another.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

namespace piton {

class FlowNetwork {
public:
    /// The cost of an edge that must not be cut.
    static constexpr std::int64_t kUncuttable = std::numeric_limits<std::int64_t>::max() / 4;

    explicit FlowNetwork(std::size_t vertices) : m_edgesFrom(vertices) {}
    void addEdge(std::size_t from, std::size_t to, std::int64_t cost);

    /// For each vertex, whether it is on the sink's side of the cheapest cut. Of cuts that cost the same, it is the one
    /// nearest to the sink. Every path must have an edge that can be cut. Call it once.
    std::vector<bool> sinkSide(std::size_t source, std::size_t sink);

private:
    /// Each is stored beside its reverse, so `index ^ 1` gives that.
    struct Edge {
        std::size_t to = 0;
        std::int64_t room = 0;
    };

    /// For each vertex, the first edge of a shortest path with room to the sink.
    std::vector<std::size_t> pathsTo(std::size_t sink) const;
    void pushFrom(std::size_t vertex, std::size_t sink, const std::vector<std::size_t>& next);

    std::vector<Edge> m_edges;
    std::vector<std::vector<std::size_t>> m_edgesFrom;
};

} // namespace piton
