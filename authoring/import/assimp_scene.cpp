#include "authoring/import/assimp_scene.hpp"

#include "authoring/import/polygon.hpp"

#include <assimp/scene.h>

#include <utility>

namespace piton {
namespace {

/// Blender up to 3.4 ends only the first half of an FBX mesh's loose edges. The rest come as one last polygon, whose
/// corners are really pairs.
bool endsInRunOfEdges(const aiMesh& mesh) {
    const std::span faces(mesh.mFaces, mesh.mNumFaces);
    if (faces.empty() || faces.back().mNumIndices < 4 || faces.back().mNumIndices % 2 != 0) return false;
    std::size_t lines = 0;
    while (lines + 1 < faces.size() && faces[faces.size() - 2 - lines].mNumIndices == 2) ++lines;
    const std::size_t pairs = faces.back().mNumIndices / 2;
    if (pairs != lines + 1 && pairs != lines + 2) return false;
    // Just two edges look like a quad. They are told from one where they share a corner.
    const auto corner = [&](std::size_t i) {
        return mesh.mVertices[std::min(faces.back().mIndices[i], mesh.mNumVertices - 1)];
    };
    const auto isInSecondEdge = [&](std::size_t i) { return corner(i) == corner(2) || corner(i) == corner(3); };
    return lines > 0 || (faces.size() == 1 && (isInSecondEdge(0) || isInSecondEdge(1)));
}

Float3 blendedVertex(const aiMesh& mesh, unsigned index, std::span<const double> weights) {
    aiVector3D v = mesh.mVertices[index];
    for (std::size_t i = 0; i < weights.size(); ++i)
        if (const aiAnimMesh* shape = mesh.mAnimMeshes[i];
            weights[i] != 0 && shape && shape->mVertices && index < shape->mNumVertices)
            v += (shape->mVertices[index] - mesh.mVertices[index]) * float(weights[i]);
    return {v.x, v.y, v.z};
}

ModelMesh meshOf(const aiScene& scene, const aiMesh& in, bool isFbx, std::span<const double> weights,
                 std::string& trouble) {
    ModelMesh mesh{.name = textOf(in.mName)};
    if (aiString name; in.mMaterialIndex < scene.mNumMaterials &&
                       scene.mMaterials[in.mMaterialIndex]->Get(AI_MATKEY_NAME, name) == AI_SUCCESS)
        mesh.material = textOf(name);
    if (aiColor3D colour; in.mMaterialIndex < scene.mNumMaterials &&
                          scene.mMaterials[in.mMaterialIndex]->Get(AI_MATKEY_COLOR_DIFFUSE, colour) == AI_SUCCESS)
        mesh.colour = {colour.r, colour.g, colour.b};
    mesh.vertices.reserve(in.mNumVertices);
    for (unsigned i = 0; i < in.mNumVertices; ++i) mesh.vertices.push_back(blendedVertex(in, i, weights));
    for (const aiFace& face : std::span(in.mFaces, in.mNumFaces)) {
        const std::span corners(face.mIndices, face.mNumIndices);
        if (corners.size() < 2) continue;
        if (*std::max_element(corners.begin(), corners.end()) >= in.mNumVertices)
            trouble = "a face names a vertex that the mesh lacks, and is left out. Export the level again.";
        else if (corners.size() == 2 || (isFbx && &face == &in.mFaces[in.mNumFaces - 1] && endsInRunOfEdges(in)))
            mesh.lines.insert(mesh.lines.end(), corners.begin(), corners.end());
        else if (!triangulate(mesh.vertices, corners, mesh.triangles))
            trouble = "the outline of a polygon crosses itself, so its triangles are a guess. Triangulate it in the "
                      "modeller.";
    }
    return mesh;
}

bool startsElsewhere(const Motion& motion, const Affine& own) {
    constexpr double kSamePose = 1e-3;
    const Affine start = motion.at(0);
    return distance(start.origin, own.origin) + distance(unit(start.x), unit(own.x)) +
               distance(unit(start.y), unit(own.y)) >
           kSamePose;
}

/// Blender writes each action for every object that it would fit. A node's own starts where the node stands.
void playTakes(Model& model, std::span<const ModelNode> still, std::span<const Take> takes) {
    for (const bool elsewhere : {false, true})
        for (const Take& take : takes)
            for (const auto& [node, motion] : take.motions)
                if (startsElsewhere(motion, still[node].local) == elsewhere)
                    offerMotion(model.nodes[node], motion, take.name, model.warnings);
}

} // namespace

Model modelOf(AssimpImport& import, std::vector<std::pair<std::size_t, std::string>>& troubles) {
    const aiScene& scene = import.scene();
    Model model{import.nodes, std::vector<ModelMesh>(scene.mNumMeshes)};
    playTakes(model, import.nodes, import.takes);
    std::vector<std::optional<std::string>> troubleOf(scene.mNumMeshes);
    for (std::size_t node = 0; node < model.nodes.size(); ++node)
        for (const std::uint32_t index : std::exchange(model.nodes[node].meshes, {})) {
            const aiMesh& source = *scene.mMeshes[index];
            if (std::optional<std::string>& trouble = troubleOf.at(index); !trouble) {
                const auto weights = import.blendWeightsOf(node, source);
                trouble = weights ? "" : "its morphs are not honoured in this format. Export it as glTF or FBX.";
                model.meshes[index] =
                    meshOf(scene, source, import.fbx(), weights.value_or(std::vector<double>{}), *trouble);
            }
            if (troubleOf[index] != "") troubles.emplace_back(node, troubleOf[index].value_or(""));
            if (const Skin skin = import.skinOf(node, source); skin.binds.empty())
                model.nodes[node].meshes.push_back(index);
            else
                addSkinnedMesh(model, node, ModelMesh(model.meshes[index]), skin);
        }
    return model;
}

Affine statedAxesOf(const aiScene& scene) {
    const auto direction = [&](const std::string& key, std::int32_t axis) {
        std::int32_t sign = 1;
        if (scene.mMetaData) {
            scene.mMetaData->Get(key, axis);
            scene.mMetaData->Get(key + "Sign", sign);
        }
        return Vec3{double(axis == 0), double(axis == 1), double(axis == 2)} * (sign < 0 ? -1 : 1);
    };
    const Affine toFile{direction("CoordAxis", 0), direction("UpAxis", 1), direction("FrontAxis", 2), {}};
    if (toFile.determinant() != 0) return toFile.inverted();
    // Some exporters state the up axis alone.
    return toFile.y.z > 0 ? kFromZUp : Affine{};
}

} // namespace piton
