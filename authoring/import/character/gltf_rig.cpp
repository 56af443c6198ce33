#include "authoring/import/character/rig_file.hpp"
#include "authoring/import/gltf/animation.hpp"

namespace piton {
namespace {

class GltfRigReader {
public:
    explicit GltfRigReader(GltfFile& file)
        : m_file(file), m_sources(file.list("nodes")), m_placeOf(m_sources.size(), -1) {}

    RigFile read(DresserFor dresserFor) {
        if (dresserFor) m_dress = dresserFor(m_file, m_rig.textures);
        std::vector<bool> isChild(m_sources.size());
        for (const Json& node : m_sources)
            for (const Json& child : node.items("children")) isChild[m_file.indexInto("nodes", child)] = true;
        for (std::size_t i = 0; i < m_sources.size(); ++i)
            if (!isChild[i]) addNode(i, -1, 0);
        for (std::size_t i = 0; i < m_sources.size(); ++i)
            if (m_sources[i].find("mesh")) addMeshes(m_sources[i], placeOf(i));
        for (const Json& animation : m_file.list("animations")) addTake(animation);
        return std::move(m_rig);
    }

private:
    std::size_t placeOf(std::size_t source) const {
        if (m_placeOf[source] < 0) m_sources[source].fail("is its own parent. Export the character again.");
        return std::size_t(m_placeOf[source]);
    }

    void addNode(std::size_t source, int parent, std::size_t depth) {
        const Json& node = m_sources[source];
        if (m_placeOf[source] >= 0) node.fail("has two parents, or is its own. Export the character again.");
        if (depth > kDeepestNode) node.fail("is nested more than 1000 deep. Flatten the hierarchy.");
        m_placeOf[source] = int(m_rig.nodes.size());
        m_rig.nodes.push_back({node.textOr("name", "nodes[" + std::to_string(source) + "]"), parent, localOf(node)});
        for (const Json& child : node.items("children"))
            addNode(m_file.indexInto("nodes", child), m_placeOf[source], depth + 1);
    }

    /// A material with no colour of its own is grey, unless it gets a texture.
    std::optional<Float3> colourOf(const Json& primitive) {
        const auto material = primitive.find("material");
        const auto shading = material ? m_file.item("materials", *material).find("pbrMetallicRoughness") : std::nullopt;
        const auto factor = shading ? shading->find("baseColorFactor") : std::nullopt;
        if (!factor) return {};
        const std::vector<double> rgba = numbersIn(*factor, 4);
        return narrowed({saturate(rgba[0]), saturate(rgba[1]), saturate(rgba[2])});
    }

    void addMeshes(const Json& node, std::size_t place) {
        const std::vector<Bind> binds = bindsOf(m_file, node, [&](std::size_t joint) { return placeOf(joint); });
        for (const Json& source : m_file.item("meshes", node["mesh"]).items("primitives")) {
            Primitive primitive = readPrimitive(m_file, source, {}, !binds.empty());
            if (!hasFaces(primitive.topology) || primitive.vertices.empty()) continue;
            RigMesh mesh{{.binds = binds}, {}, place};
            mesh.triangles = trianglesOf(primitive);
            mesh.vertices = std::move(primitive.vertices);
            mesh.influences = std::move(primitive.influences);
            if (m_dress) m_dress(mesh, source);
            const bool hasTexture = mesh.look.texture >= 0 && m_rig.textures[std::size_t(mesh.look.texture)].width > 0;
            mesh.colour = colourOf(source).value_or(hasTexture ? Float3{1, 1, 1} : mesh.colour);
            m_rig.meshes.push_back(std::move(mesh));
        }
    }

    void addTake(const Json& animation) {
        Take take{animation.textOr("name", "animations[" + std::to_string(m_rig.takes.size()) + "]")};
        const auto wants = [](std::size_t, const std::string& path) { return path != "weights"; };
        for (auto& [node, motion] : readMotions(m_file, animation, wants))
            take.motions[placeOf(node)] = std::move(motion);
        m_rig.takes.push_back(std::move(take));
    }

    GltfFile& m_file;
    const std::vector<Json>& m_sources;
    std::vector<int> m_placeOf;
    RigFile m_rig;
    Dresser m_dress;
};

} // namespace

RigFile readGltfRig(std::string_view bytes, const std::string& name, const FileSource& files, DresserFor dresserFor) {
    GltfFile file(bytes, name, files);
    return GltfRigReader(file).read(dresserFor);
}

} // namespace piton
