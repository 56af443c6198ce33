#include "authoring/import/assimp_files.hpp"
#include "authoring/import/assimp_scene.hpp"
#include "authoring/import/character/rig_file.hpp"
#include "formats/text.hpp"

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

namespace piton {
namespace {

class AssimpRigReader {
public:
    explicit AssimpRigReader(const aiScene& scene) : m_scene(scene) {}

    RigFile read() {
        addNode(*m_scene.mRootNode, -1);
        for (std::size_t i = 0; i < m_sources.size(); ++i)
            for (const unsigned mesh : std::span(m_sources[i]->mMeshes, m_sources[i]->mNumMeshes))
                addMesh(*m_scene.mMeshes[mesh], i);
        for (const aiAnimation* animation : std::span(m_scene.mAnimations, m_scene.mNumAnimations)) addTake(*animation);
        return std::move(m_rig);
    }

private:
    static std::string nameIn(const aiString& text) { return validUtf8({text.data, text.length}); }
    static Affine affineIn(const aiMatrix4x4& m) {
        return {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
    }

    void addNode(const aiNode& node, int parent) {
        const std::size_t place = m_sources.size();
        m_sources.push_back(&node);
        m_rig.nodes.push_back({nameIn(node.mName), parent, affineIn(node.mTransformation)});
        // Bones and channels know their node only by name, which a mesh may share.
        if (node.mNumMeshes == 0 || !m_byName.contains(m_rig.nodes.back().name))
            m_byName[m_rig.nodes.back().name] = place;
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) addNode(*child, int(place));
    }

    void addBones(const aiMesh& in, RigMesh& mesh) const {
        mesh.influences.resize(in.mNumBones > 0 ? in.mNumVertices : 0);
        for (const aiBone* bone : std::span(in.mBones, in.mNumBones)) {
            const auto node = m_byName.find(nameIn(bone->mName));
            if (node == m_byName.end()) continue;
            for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights))
                if (weight.mVertexId < in.mNumVertices && weight.mWeight > 0)
                    mesh.influences[weight.mVertexId].push_back({std::uint32_t(mesh.binds.size()), weight.mWeight});
            mesh.binds.push_back({node->second, affineIn(bone->mOffsetMatrix)});
        }
    }

    void addMesh(const aiMesh& in, std::size_t node) {
        RigMesh mesh{.node = node};
        if (aiColor3D colour; in.mMaterialIndex < m_scene.mNumMaterials &&
                              m_scene.mMaterials[in.mMaterialIndex]->Get(AI_MATKEY_COLOR_DIFFUSE, colour) == AI_SUCCESS)
            mesh.colour = narrowed({saturate(colour.r), saturate(colour.g), saturate(colour.b)});
        for (const aiVector3D& v : std::span(in.mVertices, in.mNumVertices)) mesh.vertices.push_back({v.x, v.y, v.z});
        for (const aiFace& face : std::span(in.mFaces, in.mNumFaces))
            if (face.mNumIndices == 3) mesh.triangles.insert(mesh.triangles.end(), face.mIndices, face.mIndices + 3);
        addBones(in, mesh);
        if (!mesh.triangles.empty()) m_rig.meshes.push_back(std::move(mesh));
    }

    void addTake(const aiAnimation& animation) {
        constexpr double kUsualTicksPerSecond = 25;
        const double ticksPerSecond = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : kUsualTicksPerSecond;
        RigTake take{nameIn(animation.mName)};
        for (const aiNodeAnim* channel : std::span(animation.mChannels, animation.mNumChannels))
            if (const auto node = m_byName.find(nameIn(channel->mNodeName)); node != m_byName.end())
                take.motions[node->second] = motionOf(*m_sources[node->second], *channel, ticksPerSecond);
        m_rig.takes.push_back(std::move(take));
    }

    const aiScene& m_scene;
    std::vector<const aiNode*> m_sources;
    std::map<std::string, std::size_t> m_byName;
    RigFile m_rig;
};

} // namespace

RigFile readRigWithAssimp(const Path& path) {
    Assimp::Importer importer;
    auto* files = new AssimpFiles(path);
    importer.SetIOHandler(files); // It takes ownership.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_TEXTURES, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    files->provide(path.string(), files->read(path));
    const aiScene* scene = importer.ReadFile(path.string(), aiProcess_GlobalScale | aiProcess_Triangulate |
                                                                aiProcess_JoinIdenticalVertices);
    if (scene && scene->mRootNode) return AssimpRigReader(*scene).read();
    constexpr std::size_t kLongestCause = 300;
    throw FileError(path.string() + ": cannot be read as a character (" +
                    validUtf8(std::string(importer.GetErrorString()).substr(0, kLongestCause)) +
                    "). Export it again, as GLB if you can.");
}

} // namespace piton
