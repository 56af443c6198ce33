// The meshes of an FBX's models, with their materials.
#include "authoring/import/fbx/parts.hpp"
#include "authoring/import/fbx/polygons.hpp"
#include "authoring/import/textures.hpp"

namespace piton {
namespace {

using FbxRecords = std::vector<const FbxRecord*>;

/// The "Texture" record that gives a material its colour, or null.
const FbxRecord* colourTextureOf(const FbxObjects& objects, const FbxRecord& material) {
    for (const std::string_view property :
         {"DiffuseColor", "Maya|DiffuseTexture", "Maya|baseColor", "Maya|TEX_color_map",
          "3dsMax|Parameters|base_color_map", "3dsMax|main|base_color_map"}) {
        const FbxRecords layered = objects.partsOf(&material, "LayeredTexture", property);
        const FbxRecords textures =
            layered.empty() ? objects.partsOf(&material, "Texture", property) : objects.partsOf(layered[0], "Texture");
        if (!textures.empty()) return textures[0];
    }
    return nullptr;
}

class FbxMeshReader {
public:
    FbxMeshReader(RawScene& scene, const FbxObjects& objects, const FbxNodeIndices& nodes, const Path& level,
                  Detail detail)
        : m_scene(scene), m_objects(objects), m_nodes(nodes), m_textures(scene.model, level), m_detail(detail) {
        // Of the records that show one picture, only one has its bytes.
        for (const FbxRecord& object : objects.all())
            if (const FbxRecord& content = object.child("Content");
                object.name == "Video" && !content.values.empty() && !content.values[0].bytes.empty())
                m_embedded.emplace(object.child("RelativeFilename").text(0), &content);
    }

    /// Models that share a geometry and its materials share the meshes.
    void addMeshesOf(const FbxRecord& model, ModelNode& node) {
        const FbxRecords materials = m_objects.partsOf(&model, "Material");
        for (const FbxRecord* geometry : m_objects.partsOf(&model, "Geometry")) {
            if (geometry->text(2) != "Mesh" && geometry->text(2) != "Line") continue;
            const auto [entry, isNew] = m_made.try_emplace({geometry, materials});
            if (isNew) entry->second = makeMeshes(model, *geometry, materials);
            node.meshes.insert(node.meshes.end(), entry->second.begin(), entry->second.end());
        }
    }

private:
    std::vector<std::uint32_t> makeMeshes(const FbxRecord& model, const FbxRecord& geometry,
                                          const FbxRecords& materials) {
        const std::vector<Float3> positions = blendedPositionsOf(m_objects, geometry);
        const Skin skin = skinOf(m_objects, m_nodes, model, geometry, positions.size());
        const FbxPolygons polygons(m_objects, geometry, positions.size(), m_detail);
        MeshMaker maker(positions);
        std::vector<std::uint32_t> made;
        for (const FbxPolygons::Batch& batch : polygons.batches()) {
            for (const std::uint32_t polygon : batch.polygons) polygons.addTo(maker, polygon);
            made.push_back(std::uint32_t(m_scene.model.meshes.size()));
            m_scene.skins.push_back(maker.skinFrom(skin));
            ModelMesh& mesh = m_scene.model.meshes.emplace_back(maker.take(model.objectName(), m_scene.model.warnings));
            mesh.name = geometry.objectName();
            if (mesh.name.empty()) mesh.name = model.objectName();
            dress(mesh, batch.material < materials.size() ? materials[batch.material] : nullptr);
        }
        return made;
    }

    void dress(ModelMesh& mesh, const FbxRecord* material) {
        constexpr Vec3 kUsualGrey{0.8, 0.8, 0.8};
        if (!material) {
            mesh.material = kNoMaterial;
            mesh.colour = narrowed(kUsualGrey);
            return;
        }
        mesh.material = material->objectName();
        mesh.colour =
            narrowed(vectorOf(*material, "DiffuseColor", kUsualGrey) * numberOf(*material, "DiffuseFactor", 1));
        const FbxRecord* texture = m_detail == Detail::Looks ? colourTextureOf(m_objects, *material) : nullptr;
        if (!texture) return;
        const FbxRecords videos = m_objects.partsOf(texture, "Video");
        const auto embedded =
            m_embedded.find((videos.empty() ? texture : videos[0])->child("RelativeFilename").text(0));
        const FbxRecord* content = embedded == m_embedded.end() ? nullptr : embedded->second;
        m_textures.dress(mesh, std::string(texture->child("RelativeFilename").text(0)),
                         [&] { return content ? content->content() : std::string(); });
    }

    RawScene& m_scene;
    const FbxObjects& m_objects;
    const FbxNodeIndices& m_nodes;
    TextureShelf m_textures;
    Detail m_detail;
    std::map<std::string_view, const FbxRecord*> m_embedded; ///< The "Content" records, by the name of their file.
    std::map<std::pair<const FbxRecord*, FbxRecords>, std::vector<std::uint32_t>> m_made;
};

} // namespace

void addFbxMeshes(RawScene& scene, const FbxObjects& objects, const FbxNodeIndices& nodes, const Path& level,
                  Detail detail) {
    FbxMeshReader reader(scene, objects, nodes, level, detail);
    std::vector<const FbxRecord*> models(scene.model.nodes.size());
    for (const auto& [model, node] : nodes) models[node] = model;
    for (std::size_t node = 0; node < models.size(); ++node)
        if (models[node]) reader.addMeshesOf(*models[node], scene.model.nodes[node]);
}

} // namespace piton
