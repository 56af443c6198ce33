// Anchors from empties and line meshes.
#pragma once
#include "authoring/import/level.hpp"

namespace piton {

/// Each unbroken line of the mesh, in level space. Where lines branch, they end.
std::vector<Curve> curvesOfLines(const ModelMesh& mesh, const Affine& world);
Curve curveOfEmpty(const Affine& world);
/// The line down the middle of a mesh that is a cable: long and thin, and hanging down or else strung across.
std::optional<Curve> curveOfCable(const ModelMesh& mesh, const Affine& world, bool hangsDown);

} // namespace piton
