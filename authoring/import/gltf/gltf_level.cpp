#include "authoring/import/gltf/gltf_level.hpp"

#include "authoring/import/gltf/extras.hpp"
#include "authoring/import/gltf/looks.hpp"
#include "authoring/import/gltf/primitive.hpp"
#include "authoring/import/gltf/scene_nodes.hpp"

namespace piton {
namespace {

class GltfLevelReader {
public:
    GltfLevelReader(GltfFile& file, Detail detail) : m_file(file), m_detail(detail) {}

    Model read() {
        m_scene = readSceneNodes(m_file, m_model.warnings);
        m_model.nodes = std::move(m_scene.nodes);
        m_model.rootIsScene = m_scene.rootIsScene;
        const std::vector<Json>& sources = m_file.list("nodes");
        for (std::size_t i = 0; i < sources.size(); ++i) {
            if (m_scene.placeOf[i] >= 0) m_extensions.checkOn(sources[i], nameIn(m_file, "nodes", i));
            if (!m_scene.showersOf[i].empty()) addMeshOf(sources[i], m_scene.showersOf[i]);
        }
        m_extensions.checkRest(m_file.root());
        return std::move(m_model);
    }

private:
    /// Nodes share their meshes, unless a skin or morph weights set them apart.
    void addMeshOf(const Json& source, std::span<const std::size_t> showers) {
        const std::size_t mesh = m_file.indexInto("meshes", source["mesh"]);
        std::vector<double> weights;
        for (const Json& weight : (source.find("weights") ? source : m_file.list("meshes")[mesh]).items("weights"))
            weights.push_back(weight.number());
        const std::vector<Bind> binds = bindsOf(m_file, source, [&](std::size_t joint) {
            if (m_scene.placeOf[joint] < 0)
                source.fail("has a joint that is not in the scene. Export the level again.");
            return std::size_t(m_scene.placeOf[joint]);
        });
        const auto [first, isNew] = binds.empty() ? m_firstShowers.try_emplace({mesh, weights}, showers[0])
                                                  : std::pair(m_firstShowers.end(), true);
        if (isNew) addPrimitives(showers[0], mesh, weights, binds);
        for (const std::size_t node : showers.subspan(isNew))
            m_model.nodes[node].meshes = m_model.nodes[isNew ? showers[0] : first->second].meshes;
    }

    void addPrimitives(std::size_t node, std::size_t index, std::span<const double> weights,
                       const std::vector<Bind>& binds) {
        const Json source = m_file.list("meshes")[index];
        m_extensions.checkOn(source, m_model.nodes[node].name);
        for (const Json& json : source.items("primitives")) {
            m_extensions.checkOn(json, m_model.nodes[node].name);
            Primitive primitive = readPrimitive(m_file, json, weights, !binds.empty());
            ModelMesh mesh = describe(index, json);
            mesh.triangles = trianglesOf(primitive);
            mesh.lines = linesOf(primitive);
            mesh.vertices = std::move(primitive.vertices);
            if (mesh.triangles.empty() && mesh.lines.empty()) continue;
            if (!binds.empty()) {
                addSkinnedMesh(m_model, node, mesh, {binds, std::move(primitive.influences)});
                continue;
            }
            if (m_detail == Detail::Looks) m_looks.dress(mesh, json);
            m_model.nodes[node].meshes.push_back(std::uint32_t(m_model.meshes.size()));
            m_model.meshes.push_back(std::move(mesh));
        }
    }

    /// All but the geometry.
    ModelMesh describe(std::size_t index, const Json& primitive) {
        ModelMesh mesh{.name = nameIn(m_file, "meshes", index), .colour = {1, 1, 1}};
        if (const auto number = primitive.find("material")) {
            const Json material = m_file.item("materials", *number);
            mesh.material = material.textOr("name");
            addExtras(mesh.properties, material);
            const auto shading = material.find("pbrMetallicRoughness");
            if (const auto colour = shading ? shading->find("baseColorFactor") : std::nullopt) {
                const std::vector<double> rgba = numbersIn(*colour, 4);
                mesh.colour = narrowed({rgba[0], rgba[1], rgba[2]});
            }
        }
        addExtras(mesh.properties, m_file.list("meshes")[index]);
        addExtras(mesh.properties, primitive);
        return mesh;
    }

    GltfFile& m_file;
    Detail m_detail;
    Model m_model;
    GltfNodes m_scene;
    ExtensionCheck m_extensions{m_model.warnings};
    GltfLooks m_looks{m_file, m_model.textures};
    /// By the file's mesh and its morph weights: the first node that shows it.
    std::map<std::pair<std::size_t, std::vector<double>>, std::size_t> m_firstShowers;
};

} // namespace

Model readGltfLevel(std::string_view bytes, const std::string& name, const FileSource& files, Detail detail) {
    GltfFile file(bytes, name, files);
    const auto asset = file.root().find("asset");
    const auto version = asset ? asset->find("version") : std::nullopt;
    if (!version || !(version->isText() ? version->text() : version->dump()).starts_with('2'))
        throw FileError(name +
                        ": cannot be read as a level, since it does not say that it is glTF 2. Export it again.");
    return GltfLevelReader(file, detail).read();
}

} // namespace piton
