// What names and custom properties in a level file mean. docs/levels.md is the artist's side of this file.
#pragma once
#include "authoring/import/model.hpp"
#include "formats/edits_file.hpp"

namespace piton {

/// `isScene` is for a root that no artist made. Its name, which is often the file's, says nothing.
Marks marksOf(const ModelNode& node, bool isScene, const Marks& inherited, const Profile& profile,
              std::vector<std::string>& warnings);
/// A node's marks, with what one of its meshes adds: by its properties, and by its material's name.
Marks withMesh(Marks marks, const ModelNode& node, const ModelMesh& mesh, const Profile& profile,
               std::vector<std::string>& warnings);

/// Whether an empty or a line is meant as an anchor.
bool isMarker(const ModelNode& node);

} // namespace piton
