// The line that a hand follows along a rough edge, whatever its tessellation.
#pragma once
#include "authoring/bake/chains.hpp"

namespace piton {

/// Whether a line zigzags at the scale of a hand, as over chips and steps. A clean arc turns only one way.
bool zigzags(const Line& line, const Tuning& tuning);

/// Draws a point that is in the air, or deep in a stone, back towards the surface.
Vec3 nearSurface(const Env& env, const Vec3& point);

/// A rough chain made smooth, with steady normals, kept near the surface, and cut where it turns a corner.
std::vector<Chain> gripLinesAlong(const Chain& rough, const Env& env);

} // namespace piton
