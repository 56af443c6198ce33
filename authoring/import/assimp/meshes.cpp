#include "authoring/import/assimp/scene.hpp"
#include "authoring/import/mesh_maker.hpp"
#include "authoring/import/textures.hpp"

namespace piton {
namespace {

CornerLook lookOf(const aiMesh& mesh, unsigned i) {
    CornerLook look;
    if (mesh.HasNormals()) look.normal = {mesh.mNormals[i].x, mesh.mNormals[i].y, mesh.mNormals[i].z};
    if (mesh.HasTextureCoords(0)) look.uv = {mesh.mTextureCoords[0][i].x, mesh.mTextureCoords[0][i].y};
    if (mesh.HasVertexColors(0)) look.colour = {mesh.mColors[0][i].r, mesh.mColors[0][i].g, mesh.mColors[0][i].b};
    return look;
}

/// False if it had to leave out a face.
bool addFaces(MeshMaker& maker, const aiMesh& mesh, Detail detail) {
    bool isWhole = true;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        const std::span corners(face.mIndices, face.mNumIndices);
        if (std::ranges::any_of(corners, [&](unsigned corner) { return corner >= mesh.mNumVertices; })) {
            isWhole = false;
            continue;
        }
        for (const unsigned corner : corners) {
            if (detail == Detail::Looks)
                maker.addCorner(corner, lookOf(mesh, corner));
            else
                maker.addCorner(corner);
        }
        maker.endPolygon();
    }
    return isWhole;
}

void addTexture(ModelMesh& mesh, const aiScene& scene, const aiMaterial& material, TextureShelf& textures) {
    aiString name;
    if (material.GetTexture(aiTextureType_DIFFUSE, 0, &name) != AI_SUCCESS) return;
    textures.dress(mesh, name.C_Str(), [&] {
        const aiTexture* embedded = scene.GetEmbeddedTexture(name.C_Str());
        // With no height, its width is the size of a picture file.
        const bool isFile = embedded && embedded->mHeight == 0;
        return isFile ? std::string(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth) : "";
    });
}

/// For each mesh, the name of a node that has it.
std::vector<std::string> ownersOfMeshes(const Model& model, std::size_t count) {
    std::vector<std::string> owners(count);
    for (const ModelNode& node : model.nodes)
        for (const std::uint32_t mesh : node.meshes) owners.at(mesh) = node.name;
    return owners;
}

ModelMesh meshOf(const aiMesh& in, Skin& skin, const std::string& owner, std::vector<std::string>& warnings,
                 Detail detail) {
    const auto warn = [&](const char* what) { warnings.push_back("'" + owner + "': " + what); };
    std::vector<Float3> positions;
    positions.reserve(in.mNumVertices);
    for (const aiVector3D& v : std::span(in.mVertices, in.mNumVertices)) positions.push_back({v.x, v.y, v.z});
    MeshMaker maker(positions);
    if (!addFaces(maker, in, detail))
        warn("a face names a vertex that the mesh lacks, and is left out. Export the level again.");
    if (in.mNumAnimMeshes > 0) warn("its morphs are not honoured in this format. Export it as glTF or FBX.");
    skin = maker.skinFrom(skin);
    ModelMesh mesh = maker.take(owner, warnings);
    mesh.name = textOf(in.mName);
    return mesh;
}

} // namespace

void addAssimpMeshes(RawScene& raw, const aiScene& scene, const Path& level, Detail detail) {
    Model& model = raw.model;
    const std::vector<std::string> owners = ownersOfMeshes(model, scene.mNumMeshes);
    TextureShelf textures(model, level);
    for (std::size_t i = 0; i < scene.mNumMeshes; ++i) {
        const aiMesh& in = *scene.mMeshes[i];
        ModelMesh& mesh = model.meshes.emplace_back(meshOf(in, raw.skins[i], owners[i], model.warnings, detail));
        if (in.mMaterialIndex >= scene.mNumMaterials) continue;
        const aiMaterial& material = *scene.mMaterials[in.mMaterialIndex];
        if (aiString name; material.Get(AI_MATKEY_NAME, name) == AI_SUCCESS) mesh.material = textOf(name);
        if (aiColor3D colour; material.Get(AI_MATKEY_COLOR_DIFFUSE, colour) == AI_SUCCESS)
            mesh.colour = {colour.r, colour.g, colour.b};
        if (detail == Detail::Looks) addTexture(mesh, scene, material, textures);
    }
}

} // namespace piton
