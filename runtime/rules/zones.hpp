// What the graph says about places that have no anchor.
#pragma once
#include "runtime/rules/env.hpp"

namespace piton {

/// A lip this near to a blocked one, or to an anchor, is the same lip: a game's collision may be coarser than the mesh.
inline constexpr double kSameLip = 0.25;

bool contains(const cooked::Zone& box, const Vec3& point);
bool isLipBlocked(const Env& env, const Vec3& point, const Vec3& normal);

enum class SurfaceMark : std::uint8_t { None, Climbable, Unclimbable };
SurfaceMark surfaceMarkAt(const Env& env, const Vec3& point, const Vec3& normal);

} // namespace piton
