#include "authoring/import/roles.hpp"

#include "formats/text.hpp"

namespace piton {

RoleMatcher::RoleMatcher(std::span<const RoleEdit> roles) : m_roles(roles) {
    for (std::size_t i = 0; i < roles.size(); ++i) {
        if (roles[i].node.empty() || roles[i].node.find_first_of("*?") != std::string::npos)
            m_withWildcards.push_back(i);
        else
            m_byLowerCaseName.emplace(lowerCase(roles[i].node), i);
    }
}

std::vector<std::size_t> RoleMatcher::match(const Level& level, std::size_t node, std::string_view material) const {
    std::vector<std::size_t> found;
    if (m_roles.empty()) return found;
    for (int at = int(node); at >= 0; at = level.model->nodes[std::size_t(at)].parent) {
        const ModelNode& above = level.model->nodes[std::size_t(at)];
        const std::string& id = level.nodes[std::size_t(at)].id;
        for (const std::string* name : {&above.name, &above.formerName, &id})
            for (auto [entry, end] = m_byLowerCaseName.equal_range(lowerCase(*name)); entry != end; ++entry)
                found.push_back(entry->second);
        for (const std::size_t i : m_withWildcards)
            if (m_roles[i].node.empty() || matchesGlob(m_roles[i].node, above.name) || m_roles[i].node == id)
                found.push_back(i);
    }
    std::erase_if(found, [&](std::size_t i) {
        return !m_roles[i].material.empty() && !matchesGlob(m_roles[i].material, material);
    });
    std::sort(found.begin(), found.end());
    return found;
}

bool RoleMatcher::namesExactly(const Level& level, std::size_t node) const {
    return m_byLowerCaseName.contains(lowerCase(level.model->nodes[node].name)) ||
           m_byLowerCaseName.contains(lowerCase(level.nodes[node].id));
}

std::vector<bool> RoleMatcher::findUsed(const Level& level) const {
    std::vector<bool> isUsed(m_roles.size());
    const auto note = [&](std::size_t node, std::string_view material) {
        for (const std::size_t role : match(level, node, material)) isUsed[role] = true;
    };
    for (std::size_t node = 0; node < level.nodes.size(); ++node) {
        const std::vector<std::uint32_t>& meshes = level.model->nodes[node].meshes;
        if (meshes.empty()) note(node, {});
        for (const std::uint32_t mesh : meshes) note(node, level.model->meshes[mesh].material);
    }
    return isUsed;
}

} // namespace piton
