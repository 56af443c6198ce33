// Which meshes the roles in the edits mean.
#pragma once
#include "authoring/import/level.hpp"

#include <unordered_map>

namespace piton {

/// A role means a mesh if it names the mesh's node or any above it, and the mesh's material.
class RoleMatcher {
public:
    /// Borrows the roles.
    explicit RoleMatcher(std::span<const RoleEdit> roles);

    /// The indices of the roles that mean a mesh of this node, in rising order.
    std::vector<std::size_t> match(const Level& level, std::size_t node, std::string_view material) const;
    /// Whether a role names this very node, with no wildcard.
    bool namesExactly(const Level& level, std::size_t node) const;
    /// For each role, whether it means anything in the level.
    std::vector<bool> findUsed(const Level& level) const;

private:
    std::span<const RoleEdit> m_roles;
    /// The editor writes a role for each node, so those without wildcards are looked up rather than tried in turn.
    std::unordered_multimap<std::string, std::size_t> m_byLowerCaseName;
    std::vector<std::size_t> m_withWildcards;
};

} // namespace piton
