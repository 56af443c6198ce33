#include "runtime/animation/hinges.hpp"

namespace piton {

void HingedLimb::bendTo(double span) {
    constexpr double kMostFoldCosine = -0.9; // About 155 degrees, where flesh meets flesh.
    Transform& lower = m_pose[m_limb.lower()];
    const Vec3 upperBone = lower.position;
    const Vec3 lowerBone = rotate(lower.rotation, m_pose[m_limb.end()].position);
    const double whole = length(upperBone) + length(lowerBone);
    span = std::min(span, std::max(kLongestReach * whole, length(upperBone + lowerBone)));
    // An animation's own bend may be a little off the hinge. That part of it is left as it is.
    const Vec3 upperPart = withoutPart(upperBone, m_limb.hinge);
    const Vec3 lowerPart = withoutPart(lowerBone, m_limb.hinge);
    const double sizes = length(upperPart) * length(lowerPart);
    if (sizes <= 0) return;
    const double offPlane = squared(dot(upperBone + lowerBone, m_limb.hinge));
    const double cosine =
        std::clamp((squared(span) - offPlane - dot(upperPart, upperPart) - dot(lowerPart, lowerPart)) / (2 * sizes),
                   kMostFoldCosine, 1.0);
    const Vec3 straight = unit(upperPart);
    const Vec3 bent = straight * cosine + cross(m_limb.hinge, straight) * std::sqrt(1 - squared(cosine));
    lower.rotation = rotationBetween(unit(lowerPart), bent) * lower.rotation;
}

void HingedLimb::reach(const Vec3& target) {
    Transform& upper = m_pose[m_limb.upper];
    const Vec3 way = m_base.toLocal(target) - upper.position;
    bendTo(length(way));
    const Vec3 now = unit(rotate(upper.rotation, chord()), m_limb.along);
    upper.rotation = rotationBetween(now, unit(way, now)) * upper.rotation;
}

Vec3 HingedLimb::pole() const {
    return rotate(m_base.rotation * m_pose[m_limb.upper].rotation, unit(cross(chord(), m_limb.hinge)));
}

void HingedLimb::swivel(const Vec3& pole) {
    Quat& upper = m_pose[m_limb.upper].rotation;
    const Vec3 along = unit(chord(), m_limb.along);
    const Vec3 wanted = rotate(inverse(m_base.rotation * upper), pole);
    upper = upper * rotationOnto(along, unit(cross(along, m_limb.hinge)), along, wanted);
}

void HingedLimb::swivelClear(const Vec3& push, const Vec3& outwards, double margin) {
    constexpr double kDegreesAtMargin = 65;
    const Vec3 away = unit(push);
    const Vec3 axis = unit(end().position - root(), kUp);
    const Vec3 now = pole();
    const double radius = dot(middle().position - root(), now);
    const Vec3 side = cross(axis, now) * std::copysign(1.0, dot(cross(axis, now), away + outwards));
    // On its circle, the joint is furthest along the push at `best` degrees, and is clear within `leeway` of that.
    const double gain = std::sqrt(squared(dot(away, now)) + squared(dot(away, side)));
    if (radius <= 0 || gain <= 0) return;
    const double cosine = std::min(1.0, (dot(away, now) + length(push) / radius) / gain);
    const double leeway = atan2Degrees(std::sqrt(std::max(0.0, 1 - squared(cosine))), cosine);
    const double best = 180 - atan2Degrees(dot(away, side), -dot(away, now));
    const double turn =
        std::clamp(best - leeway, 0.0, kDegreesAtMargin * std::min(1.5, length(push) / margin)) * smoothStep(2 * gain);
    swivel(now * cosDegrees(turn) + side * sinDegrees(turn));
}

void HingedLimb::place(const Vec3& target, const Vec3& pole) {
    Transform& upper = m_pose[m_limb.upper];
    const Vec3 way = m_base.toLocal(target) - upper.position;
    const double whole = length(m_pose[m_limb.lower()].position) + length(m_pose[m_limb.end()].position);
    m_pose[m_limb.lower()].rotation = {};
    bendTo(std::min(length(way), kLongestReach * whole));
    const Vec3 along = unit(chord(), m_limb.along);
    upper.rotation =
        rotationOnto(along, unit(cross(along, m_limb.hinge)), unit(way, along), rotate(inverse(m_base.rotation), pole));
}

} // namespace piton
