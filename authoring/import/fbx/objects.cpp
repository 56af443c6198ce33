#include "authoring/import/fbx/objects.hpp"

#include "authoring/import/model.hpp"

#include <unordered_map>

namespace piton {
namespace {

constexpr double kMetresPerCentimetre = 0.01;

const FbxRecord* findProperty(const FbxRecord& object, std::string_view name) {
    for (const FbxRecord& property : object.child("Properties70").children)
        if (property.text(0) == name) return &property;
    return nullptr;
}

void requireModernFbx(const FbxRecord& root) {
    constexpr double kOldestVersion = 7000;
    const double version = root.child("FBXHeaderExtension").child("FBXVersion").number(0);
    if (version == 0) throw FbxFault("it does not start as an FBX does");
    if (version < kOldestVersion) throw FbxFault("it is an FBX from before 2010");
    // The connections come last of all that a level needs.
    const FbxRecord& connections = root.child("Connections");
    if (connections.name.empty() || (connections.children.empty() && !root.child("Objects").children.empty()))
        throw FbxFault("it is cut short");
}

} // namespace

FbxObjects::FbxObjects(std::string_view bytes)
    : m_root(readFbxRecords(bytes)),
      m_metresPerUnit(numberOf(m_root.child("GlobalSettings"), "UnitScaleFactor", 1) * kMetresPerCentimetre) {
    requireModernFbx(m_root);
    if (!(m_metresPerUnit > 0)) throw FbxFault("its UnitScaleFactor is not above zero");
    std::unordered_map<std::int64_t, const FbxRecord*> byId;
    for (const FbxRecord& object : all()) byId[object.id(0)] = &object;
    byId[0] = nullptr;
    for (const FbxRecord& link : m_root.child("Connections").children) {
        const auto part = byId.find(link.id(1));
        const auto owner = byId.find(link.id(2));
        if (part == byId.end() || owner == byId.end() || !part->second) continue;
        if (owner->second) m_owners.emplace(part->second, Link{owner->second, link.text(3)});
        m_parts.emplace(owner->second, Link{part->second, link.text(3)});
    }
}

Affine FbxObjects::axes() const {
    const FbxRecord& settings = m_root.child("GlobalSettings");
    const auto direction = [&](const std::string& key, double usual) {
        const double axis = numberOf(settings, key, usual);
        return Vec3{double(axis == 0), double(axis == 1), double(axis == 2)} *
               (numberOf(settings, key + "Sign", 1) < 0 ? -1 : 1);
    };
    const Affine toFile{direction("CoordAxis", 0), direction("UpAxis", 1), direction("FrontAxis", 2), {}};
    if (toFile.determinant() != 0) return toFile.inverted();
    // Some exporters state the up axis alone.
    return toFile.y.z > 0 ? kFromZUp : Affine{};
}

FbxObjects::Link FbxObjects::ownerOf(const FbxRecord& object, std::string_view kind) const {
    for (auto [entry, end] = m_owners.equal_range(&object); entry != end; ++entry)
        if (entry->second.record->name == kind) return entry->second;
    return {};
}

const FbxRecord* FbxObjects::parentOf(const FbxRecord& model) const {
    for (auto [entry, end] = m_owners.equal_range(&model); entry != end; ++entry)
        if (const Link& owner = entry->second; owner.record->name == "Model" && owner.property.empty())
            return owner.record;
    return nullptr;
}

std::vector<const FbxRecord*> FbxObjects::partsOf(const FbxRecord* owner, std::string_view kind,
                                                  std::string_view property) const {
    std::vector<const FbxRecord*> parts;
    for (auto [entry, end] = m_parts.equal_range(owner); entry != end; ++entry)
        if (const Link& part = entry->second; part.record->name == kind && part.property == property)
            parts.push_back(part.record);
    return parts;
}

double numberOf(const FbxRecord& object, std::string_view property, double fallback) {
    const FbxRecord* found = findProperty(object, property);
    return found ? found->number(kFirstOfProperty) : fallback;
}

Vec3 vectorOf(const FbxRecord& object, std::string_view property, Vec3 fallback) {
    const FbxRecord* found = findProperty(object, property);
    if (!found) return fallback;
    return {found->number(kFirstOfProperty), found->number(kFirstOfProperty + 1), found->number(kFirstOfProperty + 2)};
}

} // namespace piton
