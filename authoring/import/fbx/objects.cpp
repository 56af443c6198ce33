#include "authoring/import/fbx/objects.hpp"

namespace piton {
namespace {

/// The values of a property start after its name, its two types and its flags.
constexpr std::size_t kFirstValue = 4;

const FbxRecord* findProperty(const FbxRecord& object, std::string_view name) {
    for (const FbxRecord& property : object.child("Properties70").children)
        if (property.value(0) == name) return &property;
    return nullptr;
}

} // namespace

FbxObjects::FbxObjects(std::string_view bytes) : m_root(readFbxRecords(bytes)) {
    std::map<std::string, const FbxRecord*> byId;
    for (const FbxRecord& object : all()) byId[object.value(0)] = &object;
    byId["0"] = nullptr;
    for (const FbxRecord& link : m_root.child("Connections").children) {
        const auto part = byId.find(link.value(1));
        const auto owner = byId.find(link.value(2));
        if (part == byId.end() || owner == byId.end() || !part->second) continue;
        if (owner->second) m_owners.emplace(part->second, Owner{owner->second, link.value(3)});
        m_parts.emplace(owner->second, part->second);
    }
}

double FbxObjects::metresPerUnit() const {
    constexpr double kMetresPerCentimetre = 0.01;
    return numberOf(m_root.child("GlobalSettings"), "UnitScaleFactor", 1) * kMetresPerCentimetre;
}

FbxObjects::Owner FbxObjects::ownerOf(const FbxRecord& object, std::string_view kind) const {
    for (auto [entry, end] = m_owners.equal_range(&object); entry != end; ++entry)
        if (entry->second.record->name == kind) return entry->second;
    return {};
}

std::vector<const FbxRecord*> FbxObjects::partsOf(const FbxRecord* owner, std::string_view kind) const {
    std::vector<const FbxRecord*> parts;
    for (auto [entry, end] = m_parts.equal_range(owner); entry != end; ++entry)
        if (entry->second->name == kind) parts.push_back(entry->second);
    return parts;
}

double numberOf(const FbxRecord& object, std::string_view property, double fallback) {
    const FbxRecord* found = findProperty(object, property);
    return found ? found->number(kFirstValue) : fallback;
}

Vec3 vectorOf(const FbxRecord& object, std::string_view property, Vec3 fallback) {
    const FbxRecord* found = findProperty(object, property);
    return found ? Vec3{found->number(kFirstValue), found->number(kFirstValue + 1), found->number(kFirstValue + 2)}
                 : fallback;
}

} // namespace piton
