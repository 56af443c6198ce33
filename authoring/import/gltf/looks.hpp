// What a glTF's primitives look like: their materials, textures, and the attributes of their vertices.
#pragma once

#include "authoring/import/gltf/gltf_file.hpp"

namespace piton {

class GltfLooks {
public:
    /// Adds to `textures` those that are asked for.
    GltfLooks(GltfFile& file, std::vector<Texture>& textures) : m_file(file), m_textures(textures) {}

    /// Sets the mesh's `look`, and may change its `colour`. What is malformed is left plain.
    void dress(ModelMesh& mesh, const Json& primitive);

private:
    std::optional<Json> applyMaterial(ModelMesh& mesh, const Json& material);
    void readVertices(MeshLook& look, const Json& primitive, const std::optional<Json>& textureInfo);
    int textureOf(const Json& info);

    GltfFile& m_file;
    std::vector<Texture>& m_textures;
    std::map<std::size_t, int> m_textureOfImage;
};

} // namespace piton
