// One file as Assimp reads it, for a level or a character, with its nodes, animations and skins put right.
#pragma once
#include "authoring/import/assimp_files.hpp"
#include "authoring/import/fbx/fbx.hpp"
#include "authoring/import/skin.hpp"

#include <assimp/Importer.hpp>
#include <assimp/types.h>

struct aiMesh;
struct aiNode;

namespace piton {

class AssimpImport {
public:
    /// `bytes` stand for the file at `path`, and `steps` are Assimp's post-processing. It borrows `files`, and throws a
    /// FileError if the file cannot be read.
    AssimpImport(const Path& path, std::string bytes, AssimpFiles& files, unsigned steps, Detail detail);

    const aiScene& scene() const { return *m_importer.GetScene(); }
    /// Null for any other format.
    const FbxObjects* fbx() const { return m_fbx.get(); }

    /// The skin of one of a node's meshes.
    Skin skinOf(std::size_t node, const aiMesh& mesh) const;
    /// The weight of each of that mesh's blend shapes; nothing where they are not known.
    std::optional<std::vector<double>> blendWeightsOf(std::size_t node, const aiMesh& mesh) const;

    /// The artist's nodes, parents first, with no motion yet. Their `meshes` are indices into the scene's.
    std::vector<ModelNode> nodes;
    std::vector<Take> takes;

private:
    void addNodes();
    void addTakes();

    Assimp::Importer m_importer;
    std::unique_ptr<FbxObjects> m_fbx;
    FbxModels m_models;
    std::vector<const aiNode*> m_sources;
    std::multimap<std::string, std::size_t> m_byName;
};

std::string textOf(const aiString& text);

} // namespace piton
