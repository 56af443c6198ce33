// Edmonds and Karp's maximum flow. Boost has one too, but is a heavy dependency for forty lines.
#include "authoring/routes/min_cut.hpp"

#include <algorithm>

namespace piton {
namespace {

constexpr std::size_t kNoEdge = std::numeric_limits<std::size_t>::max();

} // namespace

void FlowNetwork::addEdge(std::size_t from, std::size_t to, std::int64_t cost) {
    m_edgesFrom[from].push_back(m_edges.size());
    m_edges.push_back({to, cost});
    m_edgesFrom[to].push_back(m_edges.size());
    m_edges.push_back({from, 0});
}

std::vector<std::size_t> FlowNetwork::pathsTo(std::size_t sink) const {
    std::vector<std::size_t> next(m_edgesFrom.size(), kNoEdge);
    std::vector<std::size_t> queue{sink};
    for (std::size_t head = 0; head < queue.size(); ++head)
        for (const std::size_t outward : m_edgesFrom[queue[head]]) {
            const std::size_t other = m_edges[outward].to;
            if (other == sink || next[other] != kNoEdge || m_edges[outward ^ 1].room == 0) continue;
            next[other] = outward ^ 1;
            queue.push_back(other);
        }
    return next;
}

void FlowNetwork::pushFrom(std::size_t vertex, std::size_t sink, const std::vector<std::size_t>& next) {
    std::int64_t flow = kUncuttable;
    for (std::size_t at = vertex; at != sink; at = m_edges[next[at]].to) flow = std::min(flow, m_edges[next[at]].room);
    for (std::size_t at = vertex; at != sink; at = m_edges[next[at]].to) {
        m_edges[next[at]].room -= flow;
        m_edges[next[at] ^ 1].room += flow;
    }
}

std::vector<bool> FlowNetwork::sinkSide(std::size_t source, std::size_t sink) {
    std::vector<std::size_t> next = pathsTo(sink);
    while (next[source] != kNoEdge) {
        pushFrom(source, sink, next);
        next = pathsTo(sink);
    }
    std::vector<bool> side(next.size());
    for (std::size_t vertex = 0; vertex < next.size(); ++vertex)
        side[vertex] = vertex == sink || next[vertex] != kNoEdge;
    return side;
}

} // namespace piton
