// What a bake refused, and by which rule.
#pragma once
#include "runtime/rules/env.hpp"

#include <atomic>
#include <mutex>

namespace piton {

/// A stretch of edge that got no anchor, and the reason.
struct RefusedEdge {
    Vec3 a, b;
    Refusal refusal;
};

/// Whether a refusal is worth reporting. Seams in a floor and the foot of a wall fail the grip rule too, but nobody
/// expects to climb them.
bool isNoticeable(const Refusal& noGrip);

/// Safe to add to from many threads. Lengths are summed as whole millimetres, so their order does not matter.
class Tally {
public:
    explicit Tally(bool keepsEdges = false) : m_keepsEdges(keepsEdges) {}

    void refuse(Vec3 a, Vec3 b, const Refusal& refusal);

    /// Metres by rule, longest first.
    std::vector<std::pair<Rule, double>> lengths() const;
    std::vector<RefusedEdge> takeEdges() { return std::move(m_edges); }

private:
    std::array<std::atomic<std::uint64_t>, kRuleCount> m_millimetres{};
    bool m_keepsEdges;
    std::mutex m_mutex;
    std::vector<RefusedEdge> m_edges;
};

} // namespace piton
