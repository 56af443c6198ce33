// Tells a level whose triangles are all wound the wrong way round, which leaves no ledge to climb onto.
#pragma once
#include "authoring/bake/mesh_world.hpp"

namespace piton {

inline constexpr std::string_view kInsideOut =
    "the level is inside out: its floors face down, so nothing on it can be climbed. Flip its normals, or swap two "
    "corners of each triangle";

/// Whether there would be far more floor to stand on with every face turned over.
bool isInsideOut(const MeshWorld& world, const Tuning& tuning);

} // namespace piton
