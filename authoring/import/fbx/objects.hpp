// The objects of an FBX, and how they are connected.
#pragma once
#include "authoring/import/fbx/records.hpp"
#include "piton/math.hpp"

#include <map>

namespace piton {

inline constexpr double kFbxTicksPerSecond = 46'186'158'000;
/// Keys that are closer than this are the frames of a baked animation.
inline constexpr double kBakedKeySeconds = 0.11;

class FbxObjects {
public:
    explicit FbxObjects(std::string_view bytes);
    FbxObjects(const FbxObjects&) = delete;
    FbxObjects& operator=(const FbxObjects&) = delete;

    const std::vector<FbxRecord>& all() const { return m_root.child("Objects").children; }
    double metresPerUnit() const;

    struct Owner {
        const FbxRecord* record = nullptr; ///< Null where there is none.
        std::string property;              ///< Of the owner, where the connection is to one.
    };
    /// The first object of this kind, such as "Model", that an object is connected to.
    Owner ownerOf(const FbxRecord& object, std::string_view kind) const;
    /// The objects of this kind that are connected to an owner, in the file's order. Null is the scene's root.
    std::vector<const FbxRecord*> partsOf(const FbxRecord* owner, std::string_view kind) const;

private:
    FbxRecord m_root;
    std::multimap<const FbxRecord*, Owner> m_owners;
    std::multimap<const FbxRecord*, const FbxRecord*> m_parts;
};

/// The value of one of an object's properties.
double numberOf(const FbxRecord& object, std::string_view property, double fallback);
Vec3 vectorOf(const FbxRecord& object, std::string_view property, Vec3 fallback = {});

} // namespace piton
