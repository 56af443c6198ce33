// The objects of an FBX, and how they are connected.
#pragma once
#include "authoring/import/fbx/records.hpp"
#include "runtime/geometry/affine.hpp"

#include <map>

namespace piton {

inline constexpr double kFbxTicksPerSecond = 46'186'158'000;
/// Keys that are closer than this are the frames of a baked animation.
inline constexpr double kBakedKeySeconds = 0.11;
/// The values of a property start after its name, its two types and its flags.
inline constexpr std::size_t kFirstOfProperty = 4;

class FbxObjects {
public:
    /// Borrows the bytes. It throws an FbxFault.
    explicit FbxObjects(std::string_view bytes);
    FbxObjects(const FbxObjects&) = delete;
    FbxObjects& operator=(const FbxObjects&) = delete;

    const std::vector<FbxRecord>& all() const { return m_root.child("Objects").children; }
    double metresPerUnit() const { return m_metresPerUnit; }
    bool isFromBlender() const { return m_root.child("Creator").text(0).starts_with("Blender"); }
    /// From the axes that the file states to Piton's.
    Affine axes() const;

    /// One end of a connection.
    struct Link {
        const FbxRecord* record = nullptr; ///< Null where there is none.
        std::string_view property;         ///< Of the owner, where the connection is to one.
    };
    /// The first object of this kind, such as "Model", that an object is connected to.
    Link ownerOf(const FbxRecord& object, std::string_view kind) const;
    /// The model that a model is a child of, or null. A model that only looks at it is no parent.
    const FbxRecord* parentOf(const FbxRecord& model) const;
    /// The objects of this kind that are connected to an owner, or to one of its properties, in the file's order. A
    /// null owner is the scene's root.
    std::vector<const FbxRecord*> partsOf(const FbxRecord* owner, std::string_view kind,
                                          std::string_view property = {}) const;

private:
    FbxRecord m_root;
    double m_metresPerUnit;
    std::multimap<const FbxRecord*, Link> m_owners, m_parts;
};

/// The value of one of an object's properties. The file's templates are not read, since they hold the usual defaults.
double numberOf(const FbxRecord& object, std::string_view property, double fallback);
Vec3 vectorOf(const FbxRecord& object, std::string_view property, Vec3 fallback = {});

} // namespace piton
