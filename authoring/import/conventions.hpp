// What names and custom properties in a level file mean. docs/levels.md is the artist's side of this file.
#pragma once
#include "authoring/import/model.hpp"
#include "formats/edits_file.hpp"

namespace piton {

/// What a node says of itself. Its children inherit it, and may say otherwise.
struct Marks {
    std::optional<Role> role;
    std::string type; ///< An anchor type, "none", or empty.
    std::optional<Actions> actions;
    std::vector<std::string> tags;
    Extras data;
    bool isBody = false; ///< Not inherited.
};

Marks marksOf(const ModelNode& node, const Marks& inherited, const Profile& profile,
              std::vector<std::string>& warnings);
/// With what the material's name adds.
Marks withMaterial(Marks marks, std::string_view material, const Profile& profile);

/// The name of the mesh that a collision proxy stands for; nothing where the name is not a proxy's.
std::optional<std::string> proxyTarget(std::string_view name);
/// Whether an empty or a line is meant as an anchor.
bool isMarker(const ModelNode& node);

} // namespace piton
