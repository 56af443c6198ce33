#include "authoring/import/assimp_import.hpp"
#include "authoring/import/assimp_scene.hpp"
#include "authoring/import/character/read_avatar.hpp"

#include <assimp/postprocess.h>
#include <assimp/scene.h>

namespace piton {
namespace {

/// The scene's meshes as triangles, with their looks.
Model meshesOf(const aiScene& scene, const Path& path) {
    Model model;
    for (const aiMesh* in : std::span(scene.mMeshes, scene.mNumMeshes)) {
        ModelMesh& mesh = model.meshes.emplace_back();
        if (aiColor3D colour; in->mMaterialIndex < scene.mNumMaterials &&
                              scene.mMaterials[in->mMaterialIndex]->Get(AI_MATKEY_COLOR_DIFFUSE, colour) == AI_SUCCESS)
            mesh.colour = narrowed({saturate(colour.r), saturate(colour.g), saturate(colour.b)});
        for (const aiVector3D& v : std::span(in->mVertices, in->mNumVertices)) mesh.vertices.push_back({v.x, v.y, v.z});
        for (const aiFace& face : std::span(in->mFaces, in->mNumFaces))
            if (face.mNumIndices == 3) mesh.triangles.insert(mesh.triangles.end(), face.mIndices, face.mIndices + 3);
    }
    addLooks(model, scene, path);
    return model;
}

/// A BVH has its hips at the origin while at rest, and above the floor in its frames.
void standOnFloor(RigFile& rig) {
    double lowest = 0;
    for (const Affine& world : rig.worlds()) lowest = std::min(lowest, world.origin.y);
    rig.nodes.front().local.origin.y -= lowest;
}

} // namespace

RigFile readRigWithAssimp(const Path& path) {
    AssimpFiles files(path);
    AssimpImport import(path, files.read(path), files, aiProcess_Triangulate | aiProcess_JoinIdenticalVertices,
                        Detail::Looks);
    Model model = meshesOf(import.scene(), path);
    RigFile rig{.takes = std::move(import.takes), .textures = std::move(model.textures)};
    for (std::size_t i = 0; i < import.nodes.size(); ++i) {
        const ModelNode& node = import.nodes[i];
        rig.nodes.push_back({node.name, node.parent, node.local});
        for (const std::uint32_t index : node.meshes)
            if (!model.meshes[index].triangles.empty())
                rig.meshes.push_back({import.skinOf(i, *import.scene().mMeshes[index]), model.meshes[index], i});
    }
    if (isMotionCapture(path)) standOnFloor(rig);
    return rig;
}

} // namespace piton
