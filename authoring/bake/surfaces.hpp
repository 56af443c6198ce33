// Where the bare surfaces of a level are climbable, or barred.
#pragma once
#include "authoring/bake/mesh_world.hpp"

namespace piton {

/// In the frames of their bodies. A few triangles are listed as they are. Many, as in a scan, are covered with patches:
/// flat boxes that keep clear of walls that are marked otherwise.
std::vector<SurfaceDoc> findSurfaces(const MeshWorlds& terrain, const Profile& profile);

} // namespace piton
