// The convex hull that an engine makes of a mesh.
#pragma once
#include "authoring/import/model.hpp"

#include <span>

namespace piton {

/// The hull of all these meshes' triangles, as vertices and triangles. Nothing where they are flat, or are their own
/// hull.
std::optional<ModelMesh> hullOf(const Model& model, std::span<const std::uint32_t> meshes);

} // namespace piton
