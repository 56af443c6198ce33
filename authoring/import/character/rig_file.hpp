// A character's file as it stands, before anything is known of its bones.
#pragma once
#include "authoring/import/gltf/primitive.hpp"

namespace piton {

struct RigNode {
    std::string name;
    int parent = -1; ///< Always before its children.
    Affine local;
};

struct RigMesh : Skin, ModelMesh {
    std::size_t node = 0;
};

struct RigFile {
    std::vector<RigNode> nodes;
    std::vector<RigMesh> meshes;
    std::vector<Take> takes;
    std::vector<Texture> textures{};

    bool isSkinned() const {
        return std::any_of(meshes.begin(), meshes.end(), [](const RigMesh& mesh) { return !mesh.binds.empty(); });
    }
    /// Each node in the file's own space.
    std::vector<Affine> worlds() const {
        std::vector<Affine> all;
        for (const RigNode& node : nodes)
            all.push_back(node.parent < 0 ? node.local : all[std::size_t(node.parent)] * node.local);
        return all;
    }
};

/// Gives a mesh the look of its primitive, and adds to the textures. A browser, which has no decoder, gives none.
using Dresser = std::function<void(ModelMesh&, const Json& primitive)>;
using DresserFor = Dresser (*)(GltfFile&, std::vector<Texture>&);

/// Throws a FileError.
RigFile readGltfRig(std::string_view bytes, const std::string& name, const FileSource& files,
                    DresserFor dresserFor = nullptr);

} // namespace piton
