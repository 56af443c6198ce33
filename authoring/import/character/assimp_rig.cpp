#include "authoring/import/assimp_import.hpp"
#include "authoring/import/character/rig_file.hpp"

#include <assimp/postprocess.h>
#include <assimp/scene.h>

namespace piton {
namespace {

RigMesh rigMeshOf(const AssimpImport& import, std::size_t node, const aiMesh& in) {
    const aiScene& scene = import.scene();
    RigMesh mesh{import.skinOf(node, in), node};
    if (aiColor3D colour; in.mMaterialIndex < scene.mNumMaterials &&
                          scene.mMaterials[in.mMaterialIndex]->Get(AI_MATKEY_COLOR_DIFFUSE, colour) == AI_SUCCESS)
        mesh.colour = narrowed({saturate(colour.r), saturate(colour.g), saturate(colour.b)});
    for (const aiVector3D& v : std::span(in.mVertices, in.mNumVertices)) mesh.vertices.push_back({v.x, v.y, v.z});
    for (const aiFace& face : std::span(in.mFaces, in.mNumFaces))
        if (face.mNumIndices == 3) mesh.triangles.insert(mesh.triangles.end(), face.mIndices, face.mIndices + 3);
    return mesh;
}

} // namespace

RigFile readRigWithAssimp(const Path& path) {
    AssimpFiles files(path);
    AssimpImport import(path, files.read(path), files, aiProcess_Triangulate | aiProcess_JoinIdenticalVertices,
                        Detail::Shape);
    RigFile rig{.takes = std::move(import.takes)};
    for (std::size_t i = 0; i < import.nodes.size(); ++i) {
        const ModelNode& node = import.nodes[i];
        rig.nodes.push_back({node.name, node.parent, node.local});
        for (const std::uint32_t index : node.meshes)
            if (RigMesh mesh = rigMeshOf(import, i, *import.scene().mMeshes[index]); !mesh.triangles.empty())
                rig.meshes.push_back(std::move(mesh));
    }
    return rig;
}

} // namespace piton
