// The looks of a level in any format but glTF.
#include "authoring/import/assimp_scene.hpp"
#include "authoring/import/textures.hpp"

#include <assimp/scene.h>

namespace piton {
namespace {

MeshLook vertexLookOf(const aiMesh& mesh) {
    MeshLook look;
    for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
        if (mesh.HasNormals()) look.normals.push_back({mesh.mNormals[i].x, mesh.mNormals[i].y, mesh.mNormals[i].z});
        // These formats count a picture's rows from the bottom.
        if (mesh.HasTextureCoords(0))
            look.uvs.push_back({mesh.mTextureCoords[0][i].x, 1 - mesh.mTextureCoords[0][i].y});
        if (!mesh.HasVertexColors(0)) continue;
        // They store colours as a screen shows them; the square is close to linear light.
        const aiColor4D& colour = mesh.mColors[0][i];
        look.colours.push_back({colour.r * colour.r, colour.g * colour.g, colour.b * colour.b});
    }
    return look;
}

Texture textureNamed(const aiScene& scene, const aiString& name, const Path& level) {
    const aiTexture* embedded = scene.GetEmbeddedTexture(name.C_Str());
    // With no height, its width is the size of a picture file.
    if (embedded && embedded->mHeight == 0)
        return decodeTexture({reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth});
    return readTexture(level, name.C_Str());
}

} // namespace

void addLooks(Model& model, const aiScene& scene, const Path& level) {
    std::map<std::string, int> known;
    for (std::size_t i = 0; i < scene.mNumMeshes; ++i) {
        const aiMesh& source = *scene.mMeshes[i];
        ModelMesh& mesh = model.meshes[i];
        mesh.look = vertexLookOf(source);
        aiString name;
        if (source.mMaterialIndex >= scene.mNumMaterials ||
            scene.mMaterials[source.mMaterialIndex]->GetTexture(aiTextureType_DIFFUSE, 0, &name) != AI_SUCCESS)
            continue;
        const auto [entry, isNew] = known.try_emplace(name.C_Str(), int(model.textures.size()));
        if (isNew) model.textures.push_back(textureNamed(scene, name, level));
        mesh.look.texture = entry->second;
        // Here a texture takes the place of the colour, which exporters leave grey or black.
        if (model.textures[std::size_t(entry->second)].width > 0) mesh.colour = {1, 1, 1};
    }
}

} // namespace piton
