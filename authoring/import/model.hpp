// A level file as it stands, before any settings apply.
#pragma once
#include "authoring/import/affine.hpp"
#include "formats/system.hpp"

#include <array>
#include <vector>

namespace piton {

using Float3 = std::array<float, 3>;
inline Vec3 widened(const Float3& p) {
    return {p[0], p[1], p[2]};
}
inline Float3 narrowed(Vec3 p) {
    return {float(p.x), float(p.y), float(p.z)};
}

struct ModelMesh {
    std::string name, material;
    std::vector<Float3> vertices;
    Float3 colour{0.5F, 0.5F, 0.5F};             ///< Its material's, in linear light; for pictures only.
    std::vector<std::uint32_t> triangles, lines; ///< Three and two indices each.
};

template <class Value>
struct Keyframe {
    double seconds = 0;
    Value value;
};

struct ModelNode {
    std::string name;
    int parent = -1; ///< Always before its children.
    Affine local;    ///< At its first key, where it is animated.
    std::vector<std::uint32_t> meshes;
    std::vector<std::pair<std::string, std::string>> properties;
    std::vector<Keyframe<Vec3>> positions, scales; ///< All three lists are empty where nothing changes.
    std::vector<Keyframe<Quat>> rotations;

    bool isAnimated() const { return !positions.empty(); }
    /// An animation that ends where it began loops; another holds its last key.
    Affine localAt(double seconds) const;
    double animationSeconds() const;
};

struct Model {
    std::vector<ModelNode> nodes;
    std::vector<ModelMesh> meshes;
    bool saysZUp = false;           ///< And has not been turned yet.
    std::vector<std::string> files; ///< All that were read: the level, its buffers and its materials.
};

bool isLevelFile(const Path& path);
/// "glb, gltf, ... or stl".
std::string levelExtensions();

/// In a process of its own, so that a file that crashes Assimp gives a FileError like any other.
Model readModel(const Path& path);
/// In this process.
Model readWithAssimp(const Path& path);

} // namespace piton
