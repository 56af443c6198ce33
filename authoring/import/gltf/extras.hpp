// What a glTF says beside its geometry: custom properties, and extensions.
#pragma once
#include "authoring/import/gltf/gltf_file.hpp"

#include <set>

namespace piton {

/// Adds the properties among an object's `extras`, which may be an object, a list or plain text.
void addExtras(Properties& properties, const Json& object);

/// Warns of the extensions that might change a level's shape, and that Piton does not know.
class ExtensionCheck {
public:
    explicit ExtensionCheck(std::vector<std::string>& warnings) : m_warnings(warnings) {}

    /// `object` is a node, or a mesh or primitive of it.
    void checkOn(const Json& object, const std::string& node);
    /// For those that the file lists, but no node had.
    void checkRest(const Json& root);

private:
    std::vector<std::string>& m_warnings;
    std::set<std::string> m_reported;
};

} // namespace piton
