// Which meshes a role in the edits means.
#pragma once
#include "authoring/import/level.hpp"
#include "formats/text.hpp"

namespace piton {

/// By the node or any above it, and by the material.
inline bool meansMesh(const RoleEdit& edit, const Level& level, std::size_t node, std::string_view material) {
    bool nodeMatches = edit.node.empty();
    for (int at = int(node); at >= 0 && !nodeMatches; at = level.model->nodes[std::size_t(at)].parent)
        nodeMatches = matchesGlob(edit.node, level.model->nodes[std::size_t(at)].name) ||
                      edit.node == level.nodes[std::size_t(at)].id;
    return nodeMatches && (edit.material.empty() || matchesGlob(edit.material, material));
}

} // namespace piton
