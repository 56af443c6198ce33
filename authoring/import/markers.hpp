// Anchors from empties and line meshes.
#pragma once
#include "authoring/import/level.hpp"

namespace piton {

/// Each unbroken line of the mesh, in level space. Where lines branch, they end.
std::vector<Curve> curvesOfLines(const ModelMesh& mesh, const Affine& world);
Curve curveOfEmpty(const Affine& world);

} // namespace piton
