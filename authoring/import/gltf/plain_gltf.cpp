// Assimp ignores instancing, morph weights, skins and interpolation, misreads some accessors, and refuses compression
// and many textures. So it is handed a glTF that has none of them.
#include "authoring/import/gltf/animation.hpp"
#include "authoring/import/gltf/extras.hpp"
#include "authoring/import/gltf/looks.hpp"
#include "authoring/import/gltf/primitive.hpp"
#include "formats/json/writer.hpp"

namespace piton {
namespace {

/// Edits and baked ids know a nameless node or mesh by its place in the file.
std::string nameOf(const Json& object, const std::string& list, std::size_t index) {
    const std::string name = object.textOr("name");
    return name.empty() ? list + "[" + std::to_string(index) + "]" : name;
}

class GltfRewriter {
public:
    GltfRewriter(GltfFile& file, Detail detail) : m_file(file), m_detail(detail), m_sources(file.list("nodes")) {}

    PlainFile rewrite() {
        const std::vector<std::size_t> roots = findRoots();
        for (std::size_t i = 0; i < m_sources.size(); ++i)
            m_plain.nodes.push_back({.name = nameOf(m_sources[i], "nodes", i)});
        m_isInScene.resize(m_sources.size());
        for (const std::size_t root : roots) enter(root, 0);
        animateNodes(m_file, m_plain.nodes, m_isInScene, m_plain.warnings);
        m_nodes.resize(m_sources.size());
        for (std::size_t i = 0; i < m_sources.size(); ++i)
            if (m_isInScene[i]) addNode(i);
        m_extensions.checkRest(m_file.root());
        warnOfOtherScenes();

        JsonObject json;
        json.add("asset", JsonObject().add("version", "2.0")).add("scene", 0);
        json.add("scenes", std::vector{JsonObject().add("nodes", roots)}).add("nodes", m_nodes).add("meshes", m_meshes);
        json.add("accessors", m_accessors).add("bufferViews", m_views);
        if (!m_plain.buffer.empty())
            json.add("buffers",
                     std::vector{JsonObject().add("uri", kPlainBuffer).add("byteLength", m_plain.buffer.size())});
        m_plain.text = json.text();
        return std::move(m_plain);
    }

private:
    std::vector<std::size_t> nodesIn(const Json& owner, std::string_view key) {
        std::vector<std::size_t> nodes;
        for (const Json& index : owner.items(key)) nodes.push_back(m_file.indexInto("nodes", index));
        return nodes;
    }

    /// Those of the default scene; in a file with no scene, every node that has no parent.
    std::vector<std::size_t> findRoots() {
        if (const auto scene = m_file.root().find("scene")) return nodesIn(m_file.item("scenes", *scene), "nodes");
        if (!m_file.list("scenes").empty()) return nodesIn(m_file.list("scenes").front(), "nodes");
        std::vector<bool> isChild(m_sources.size());
        for (const Json& node : m_sources)
            for (const std::size_t child : nodesIn(node, "children")) isChild[child] = true;
        std::vector<std::size_t> roots;
        for (std::size_t i = 0; i < isChild.size(); ++i)
            if (!isChild[i]) roots.push_back(i);
        return roots;
    }

    void enter(std::size_t node, std::size_t depth) {
        if (m_isInScene[node]) m_sources[node].fail("has two parents, or is its own. Export the level again.");
        if (depth > kDeepestNode) m_sources[node].fail("is nested more than 1000 deep. Flatten the hierarchy.");
        m_isInScene[node] = true;
        m_plain.nodes[node].local = localOf(m_sources[node]);
        for (const std::size_t child : nodesIn(m_sources[node], "children")) {
            enter(child, depth + 1);
            m_plain.nodes[child].parent = int(node);
        }
    }

    void warnOfOtherScenes() {
        for (const Json& scene : m_file.list("scenes"))
            for (const std::size_t node : nodesIn(scene, "nodes"))
                if (!m_isInScene[node])
                    m_plain.warnings.push_back("'" + m_plain.nodes[node].name +
                                               "': it is left out, since only the file's default scene is read.");
    }

    void addNode(std::size_t index) {
        const Json& source = m_sources[index];
        addExtras(m_plain.nodes[index].properties, source);
        m_extensions.checkOn(source, m_plain.nodes[index].name);
        JsonObject node;
        node.add("name", std::to_string(index));
        for (const std::string_view key : {"matrix", "translation", "rotation", "scale"})
            if (const auto value = source.find(key)) node.add(key, RawJson{value->dump()});
        std::vector<std::size_t> children = nodesIn(source, "children");
        const std::optional<std::size_t> mesh = source.find("mesh") ? meshOf(index) : std::nullopt;
        if (const auto instancing = extensionOf(source, "EXT_mesh_gpu_instancing"); mesh && instancing)
            addInstances(index, *mesh, (*instancing)["attributes"], children);
        else
            node.addAny("mesh", mesh);
        m_nodes[index] = node.addAny("children", children);
    }

    /// Each becomes a child of the node: "Wall#1", "Wall#2".
    void addInstances(std::size_t parent, std::size_t mesh, const Json& attributes,
                      std::vector<std::size_t>& children) {
        std::vector<JsonObject> instances;
        for (const auto& [attribute, key, width] :
             {std::tuple{"TRANSLATION", "translation", 3U}, {"ROTATION", "rotation", 4U}, {"SCALE", "scale", 3U}}) {
            const auto accessor = attributes.find(attribute);
            if (!accessor) continue;
            const std::vector<float> values = m_file.floats(*accessor, width);
            instances.resize(std::max(instances.size(), values.size() / width));
            for (std::size_t i = 0; i < values.size(); i += width) {
                const Vec3 vector{values[i], values[i + 1], values[i + 2]};
                if (width == 4)
                    instances[i / width].add(key, normalised({vector.x, vector.y, vector.z, values[i + 3]}));
                else
                    instances[i / width].add(key, vector);
            }
        }
        for (std::size_t i = 0; i < instances.size(); ++i) {
            children.push_back(m_nodes.size());
            m_nodes.push_back(instances[i].add("name", std::to_string(children.back())).add("mesh", mesh));
            m_plain.nodes.push_back({.name = m_plain.nodes[parent].name + "#" + std::to_string(i + 1)});
        }
    }

    /// The plain mesh for a node. Nodes share one unless a skin or morph weights set them apart.
    std::optional<std::size_t> meshOf(std::size_t node) {
        const Json& source = m_sources[node];
        const std::size_t index = m_file.indexInto("meshes", source["mesh"]);
        std::vector<double> weights;
        for (const Json& weight : (source.find("weights") ? source : m_file.list("meshes")[index]).items("weights"))
            weights.push_back(weight.number());
        if (source.find("skin")) return addMesh(node, index, weights, jointsOf(node));
        const auto [entry, isNew] = m_sharedMeshes.try_emplace({index, weights});
        if (isNew) entry->second = addMesh(node, index, weights, {});
        return entry->second;
    }

    Affine worldOf(std::size_t node) const {
        Affine world;
        for (int at = int(node); at >= 0; at = m_plain.nodes[std::size_t(at)].parent)
            world = m_plain.nodes[std::size_t(at)].local * world;
        return world;
    }

    /// glTF ignores the transform of a skinned mesh's own node, so the joints' poses undo it.
    std::vector<PosedJoint> jointsOf(std::size_t node) {
        const Json skin = m_file.item("skins", m_sources[node]["skin"]);
        const auto accessor = skin.find("inverseBindMatrices");
        const std::vector<float> floats = accessor ? m_file.floats(*accessor, 16) : std::vector<float>{};
        const std::vector<double> matrices(floats.begin(), floats.end());
        const Affine toNode = worldOf(node).inverted();
        std::vector<PosedJoint> joints;
        for (const std::size_t bone : nodesIn(skin, "joints")) {
            const std::size_t first = 16 * joints.size();
            const Affine unbind = first < matrices.size() ? affineOf(std::span(matrices).subspan(first)) : Affine{};
            int carrier = int(bone);
            while (carrier >= 0 && !m_plain.nodes[std::size_t(carrier)].isAnimated())
                carrier = m_plain.nodes[std::size_t(carrier)].parent;
            joints.push_back({toNode * worldOf(bone) * unbind, carrier});
        }
        return joints;
    }

    /// All but the geometry.
    ModelMesh describe(std::size_t mesh, const Json& primitive) {
        ModelMesh note{.name = nameOf(m_file.list("meshes")[mesh], "meshes", mesh), .colour = {1, 1, 1}};
        if (const auto index = primitive.find("material")) {
            const Json material = m_file.item("materials", *index);
            note.material = material.textOr("name");
            addExtras(note.properties, material);
            const auto shading = material.find("pbrMetallicRoughness");
            if (const auto colour = shading ? shading->find("baseColorFactor") : std::nullopt) {
                const std::vector<double> rgba = numbersIn(*colour, 4);
                note.colour = narrowed({rgba[0], rgba[1], rgba[2]});
            }
        }
        addExtras(note.properties, m_file.list("meshes")[mesh]);
        addExtras(note.properties, primitive);
        return note;
    }

    /// Nothing for a mesh with no triangles or lines.
    std::optional<std::size_t> addMesh(std::size_t node, std::size_t mesh, std::span<const double> weights,
                                       std::span<const PosedJoint> joints) {
        const std::string& nodeName = m_plain.nodes[node].name;
        std::vector<JsonObject> primitives;
        std::vector<ModelMesh> notes;
        m_extensions.checkOn(m_file.list("meshes")[mesh], nodeName);
        for (const Json& source : m_file.list("meshes")[mesh].items("primitives")) {
            m_extensions.checkOn(source, nodeName);
            Primitive whole = readPrimitive(m_file, source, weights, !joints.empty());
            if (whole.topology == Topology::Points || whole.indices.size() < (hasFaces(whole.topology) ? 3 : 2))
                continue;
            SkinnedParts parts = joints.empty() ? SkinnedParts{} : poseSkin(whole, joints);
            if (joints.empty()) parts.byCarrier[-1] = std::move(whole);
            if (parts.bends)
                m_plain.warnings.push_back("'" + nodeName +
                                           "': its skin bends as it moves. Only rigid parts are bodies; the rest is "
                                           "baked as it stands at the first key.");
            for (const auto& [carrier, part] : parts.byCarrier) {
                primitives.push_back(addPrimitive(part));
                notes.emplace_back(describe(mesh, source)).bone = carrier;
                // A skinned part has other vertices than the file.
                if (m_detail == Detail::Looks && joints.empty()) m_looks.dress(notes.back(), source);
            }
        }
        if (primitives.empty()) return {};
        m_meshes.push_back(JsonObject().add("name", std::to_string(m_meshes.size())).add("primitives", primitives));
        m_plain.meshes.push_back(std::move(notes));
        return m_meshes.size() - 1;
    }

    JsonObject addPrimitive(const Primitive& primitive) {
        constexpr int kUnsignedInt = 5125;
        constexpr int kFloat = 5126;
        const std::size_t positions = addAccessor(std::span(primitive.vertices), kFloat, "VEC3");
        const std::size_t indices = addAccessor(std::span(primitive.indices), kUnsignedInt, "SCALAR");
        return JsonObject()
            .add("attributes", JsonObject().add("POSITION", positions))
            .add("indices", indices)
            .add("mode", int(primitive.topology));
    }

    template <class Element>
    std::size_t addAccessor(std::span<const Element> elements, int componentType, std::string_view type) {
        m_accessors.push_back(JsonObject()
                                  .add("bufferView", m_views.size())
                                  .add("componentType", componentType)
                                  .add("count", elements.size())
                                  .add("type", type));
        m_views.push_back(JsonObject()
                              .add("buffer", 0)
                              .add("byteOffset", m_plain.buffer.size())
                              .add("byteLength", elements.size_bytes()));
        m_plain.buffer.append(reinterpret_cast<const char*>(elements.data()), elements.size_bytes());
        return m_accessors.size() - 1;
    }

    GltfFile& m_file;
    Detail m_detail;
    const std::vector<Json>& m_sources;
    PlainFile m_plain;
    ExtensionCheck m_extensions{m_plain.warnings};
    GltfLooks m_looks{m_file, m_plain.textures};
    std::vector<bool> m_isInScene;
    std::vector<JsonObject> m_nodes, m_meshes, m_accessors, m_views;
    std::map<std::pair<std::size_t, std::vector<double>>, std::optional<std::size_t>> m_sharedMeshes;
};

} // namespace

PlainFile plainGltf(std::string_view bytes, const std::string& name, const FileSource& files, Detail detail) {
    GltfFile file(bytes, name, files);
    const auto asset = file.root().find("asset");
    const auto version = asset ? asset->find("version") : std::nullopt;
    if (!version || !(version->isText() ? version->text() : version->dump()).starts_with('2'))
        throw FileError(name +
                        ": cannot be read as a level, since it does not say that it is glTF 2. Export it again.");
    return GltfRewriter(file, detail).rewrite();
}

} // namespace piton
