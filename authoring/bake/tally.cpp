#include "authoring/bake/tally.hpp"

#include <algorithm>

namespace piton {

bool isNoticeable(const Refusal& refusal) {
    constexpr double kNoticeable = 0.01; // In metres. A smaller drop or depth is a seam.
    const bool hasValue = refusal.rule == Rule::LedgeMinHeight || refusal.rule == Rule::LedgeMinDepth;
    return !hasValue || refusal.value > kNoticeable;
}

void Tally::refuse(Vec3 a, Vec3 b, const Refusal& refusal) {
    m_millimetres[std::size_t(refusal.rule)] += std::uint64_t(distance(a, b) * 1000);
    if (!m_keepsEdges) return;
    const std::lock_guard lock(m_mutex);
    m_edges.push_back({a, b, refusal});
}

std::vector<std::pair<Rule, double>> Tally::lengths() const {
    std::vector<std::pair<Rule, double>> all;
    for (std::size_t rule = 0; rule < m_millimetres.size(); ++rule)
        if (m_millimetres[rule] > 0) all.emplace_back(Rule(rule), double(m_millimetres[rule]) / 1000);
    std::stable_sort(all.begin(), all.end(), [](const auto& a, const auto& b) { return a.second > b.second; });
    return all;
}

} // namespace piton
