// Cutting a polygon into triangles.
#pragma once
#include "authoring/import/model.hpp"

#include <span>

namespace piton {

/// Appends three indices for each triangle, wound as the polygon is. It may be concave and a little bent, may have
/// corners in a line or twice over, and may have holes that an edge there and back joins to its outline.
/// False where its outline crosses itself; the triangles are then a guess.
bool triangulate(std::span<const Float3> vertices, std::span<const std::uint32_t> corners,
                 std::vector<std::uint32_t>& triangles);

} // namespace piton
