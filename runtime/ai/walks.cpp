#include "runtime/ai/walks.hpp"

#include "runtime/rules/footing.hpp"

namespace piton {

bool Walks::isStraightWalk(const Vec3& from, const Vec3& to) const {
    const Tuning& t = m_env.tuning;
    const int strides = int(std::ceil(length(flat(to - from)) / t.body.radius));
    const auto aboveSteps = [&](const Vec3& feet) { return feet + up(t.ground.stepHeight + kMargin); };
    Vec3 feet = from;
    for (int i = 1; i <= strides; ++i) {
        const Vec3 next = atHeight(mix(from, to, double(i) / strides), feet.y);
        const double height = t.body.crouchHeight - t.ground.stepHeight;
        if (m_env.sweep(m_env.capsuleAt(aboveSteps(feet), height, kSlimming), next - feet)) return false;
        const auto ground = traceDown(m_env, next, t.ground.stepHeight, t.ground.stepHeight);
        if (!ground || !isWalkable(m_env, ground->normal)) return false;
        feet = ground->point;
    }
    return std::abs(feet.y - to.y) <= t.ground.stepHeight;
}

std::optional<double> Walks::find(const Vec3& from, const Vec3& to) {
    m_corners.clear();
    const bool isStraight = isShort(from, to) && isStraightWalk(from, to);
    if (!isStraight && !(m_walkways && m_walkways->findWalk(from, to, m_corners))) return {};
    // The navmesh's own two ends add only a detour.
    const double radius = m_env.tuning.body.radius;
    if (!m_corners.empty() && length(flat(m_corners.back() - to)) < radius) m_corners.pop_back();
    if (!m_corners.empty() && length(flat(m_corners.front() - from)) < radius) m_corners.erase(m_corners.begin());
    m_corners.push_back(to);
    double metres = distance(from, m_corners.front());
    for (std::size_t i = 1; i < m_corners.size(); ++i) metres += distance(m_corners[i - 1], m_corners[i]);
    return metres;
}

} // namespace piton
