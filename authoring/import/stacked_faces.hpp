// Faces that lie exactly on each other, as where a mesh was pasted many times in one place.
#pragma once
#include "authoring/import/level.hpp"

namespace piton {

/// Keeps the first three copies of each face. More change no answer, but every probe there would test them all. Fewer
/// would: solids that share a face are told apart by counting its copies, up to three.
void dropStackedFaces(Group& group);

} // namespace piton
