// What the graph says about places that have no anchor.
#pragma once
#include "runtime/rules/env.hpp"

namespace piton {

bool contains(const cooked::Zone& box, const Vec3& point);
/// From a patch's own axes (right, up along the surface, and out of it) to those of its body.
inline Transform frameOfPatch(const Vec3& centre, const Vec3& normal) {
    constexpr double kNearlyVerticalY = 0.9; // Such a normal is too close to kUp to take its axes from.
    return {centre, lookRotation(-normal, std::abs(normal.y) < kNearlyVerticalY ? kUp : kForward)};
}
/// Whether a designer has removed this lip, or it is in a no-climb volume, or on a mesh that only blocks.
bool isLipBlocked(const Env& env, const Vec3& point, const Vec3& normal);
/// Whether a designer has said that only anchors are climbed here.
bool hasAnchorsOnly(const Env& env, const Vec3& point);

enum class SurfaceMark : std::uint8_t { None, Climbable, Unclimbable };
SurfaceMark surfaceMarkAt(const Env& env, const Vec3& point, const Vec3& normal);

} // namespace piton
