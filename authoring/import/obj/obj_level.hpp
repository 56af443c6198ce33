// Reads a Wavefront OBJ. Assimp cuts `o Big Wall` to `Big`, adds a repeated `o` to the wrong object, and passes over
// some vertices, so that every later face shifts.
#pragma once
#include "authoring/import/model.hpp"
#include "authoring/import/source_files.hpp"

namespace piton {

/// `text` stands for the file at `path`. Each object and group is a node, and a group is under its object.
/// It throws a FileError that names the line.
Model readObjLevel(std::string_view text, const Path& path, SourceFiles& files, Detail detail);

} // namespace piton
