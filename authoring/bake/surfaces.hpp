// Where the bare surfaces of a level are climbable, or barred.
#pragma once
#include "authoring/bake/mesh_world.hpp"

namespace piton {

/// Each surface is in its body's frame. If the level has few marked triangles, they are listed as they are. If it has
/// many, as in a scan, they are covered with patches: flat boxes that keep clear of walls that are marked differently.
std::vector<SurfaceDoc> findSurfaces(const MeshWorlds& terrain, const Profile& profile);

} // namespace piton
