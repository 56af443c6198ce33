// Hanging further out, on a wall that leans back or bulges below its lip.
#pragma once
#include "authoring/bake/chains.hpp"

namespace piton {

/// Whether a hang was refused for the wall itself, and not for the floor or for something beside or behind the body.
bool isCrowdedByWall(const Env& env, const Ledge& ledge, const Refusal& refusal);

/// How far the chain's normals should tilt up, as their Y, for a body to clear the wall at the `crowded` places. 0
/// where that does not help, or would push the body out all along a plumb wall for the sake of one bracket.
double findTilt(const Chain& chain, std::span<const Ledge> crowded, const Env& env);

/// The level normal, tilted up until its Y is `tilt`.
inline Vec3 tilted(const Vec3& normal, double tilt) {
    return heading(normal) * std::sqrt(1 - squared(tilt)) + up(tilt);
}

} // namespace piton
