#include "authoring/import/gltf/primitive.hpp"

#include "authoring/import/gltf/compression.hpp"

#include <numeric>

namespace piton {
namespace {

/// A primitive's attributes, from its Draco data where that has them.
class Attributes {
public:
    Attributes(GltfFile& file, const Json& primitive) : m_file(file), m_accessors(primitive["attributes"]) {
        if (const auto extension = extensionOf(primitive, "KHR_draco_mesh_compression"))
            draco = decodeDraco(*extension, file.bufferView((*extension)["bufferView"]));
    }

    /// Empty where it has no such attribute.
    std::vector<float> read(const std::string& name, std::size_t width) {
        if (draco && draco->attributes.contains(name)) return draco->attributes[name];
        const auto accessor = m_accessors.find(name);
        return accessor ? m_file.floats(*accessor, width) : std::vector<float>{};
    }

    std::optional<DracoMesh> draco;

private:
    GltfFile& m_file;
    Json m_accessors;
};

void applyMorphTargets(GltfFile& file, const Json& primitive, std::span<const double> weights,
                       std::vector<float>& positions) {
    const std::vector<Json> targets = primitive.items("targets");
    for (std::size_t i = 0; i < std::min(targets.size(), weights.size()); ++i) {
        const auto accessor = targets[i].find("POSITION");
        if (weights[i] == 0 || !accessor) continue;
        const std::vector<float> offsets = file.floats(*accessor, 3);
        if (offsets.size() != positions.size())
            accessor->fail("has another count than its mesh. Export the level again.");
        for (std::size_t k = 0; k < offsets.size(); ++k) positions[k] += float(weights[i]) * offsets[k];
    }
}

std::vector<std::vector<Influence>> readInfluences(Attributes& attributes, const Json& primitive, std::size_t count) {
    constexpr float kMostJoints = 65536;
    std::vector<std::vector<Influence>> influences(count);
    for (int set = 0;; ++set) {
        const std::vector<float> joints = attributes.read("JOINTS_" + std::to_string(set), 4);
        const std::vector<float> weights = attributes.read("WEIGHTS_" + std::to_string(set), 4);
        if (joints.empty()) return influences;
        if (joints.size() != 4 * count || weights.size() != 4 * count)
            primitive.fail("has joints or weights for another number of vertices. Export the level again.");
        for (std::size_t i = 0; i < joints.size(); ++i)
            if (weights[i] > 0 && joints[i] >= 0 && joints[i] < kMostJoints)
                influences[i / 4].push_back({std::uint32_t(joints[i]), weights[i]});
    }
}

} // namespace

std::vector<std::uint32_t> trianglesOf(const Primitive& primitive) {
    const std::vector<std::uint32_t>& indices = primitive.indices;
    if (primitive.topology == Topology::Triangles)
        return {indices.begin(), indices.end() - std::ptrdiff_t(indices.size() % 3)};
    std::vector<std::uint32_t> triangles;
    for (std::size_t i = 2; hasFaces(primitive.topology) && i < indices.size(); ++i) {
        std::array corners{indices[primitive.topology == Topology::TriangleFan ? 0 : i - 2], indices[i - 1],
                           indices[i]};
        if (primitive.topology == Topology::TriangleStrip && i % 2 == 1) std::swap(corners[0], corners[1]);
        triangles.insert(triangles.end(), corners.begin(), corners.end());
    }
    return triangles;
}

std::vector<std::uint32_t> linesOf(const Primitive& primitive) {
    const std::vector<std::uint32_t>& indices = primitive.indices;
    std::vector<std::uint32_t> lines;
    if (primitive.topology == Topology::Points || hasFaces(primitive.topology)) return lines;
    for (std::size_t i = 1; i < indices.size(); i += primitive.topology == Topology::Lines ? 2 : 1)
        lines.insert(lines.end(), {indices[i - 1], indices[i]});
    if (primitive.topology == Topology::LineLoop && indices.size() > 2)
        lines.insert(lines.end(), {indices.back(), indices.front()});
    return lines;
}

Primitive readPrimitive(GltfFile& file, const Json& json, std::span<const double> morphWeights, bool isSkinned) {
    Primitive primitive{
        Topology(int(json.numberOr("mode", double(Topology::Triangles), 0, double(Topology::TriangleFan))))};
    Attributes attributes(file, json);
    std::vector<float> positions = attributes.read("POSITION", 3);
    if (positions.empty()) return primitive;
    applyMorphTargets(file, json, morphWeights, positions);
    primitive.vertices.reserve(positions.size() / 3);
    for (std::size_t i = 0; i < positions.size(); i += 3)
        primitive.vertices.push_back({positions[i], positions[i + 1], positions[i + 2]});
    if (attributes.draco) {
        primitive.topology = Topology::Triangles;
        primitive.indices = std::move(attributes.draco->triangles);
    } else if (const auto indices = json.find("indices")) {
        primitive.indices = file.integers(*indices, 1);
    } else {
        primitive.indices.resize(primitive.vertices.size());
        std::iota(primitive.indices.begin(), primitive.indices.end(), 0);
    }
    if (std::any_of(primitive.indices.begin(), primitive.indices.end(),
                    [&](std::uint32_t i) { return i >= primitive.vertices.size(); }))
        json.fail("has an index beyond its vertices. The file is damaged; export it again.");
    if (isSkinned) primitive.influences = readInfluences(attributes, json, primitive.vertices.size());
    return primitive;
}

std::vector<Bind> bindsOf(GltfFile& file, const Json& node, const std::function<std::size_t(std::size_t)>& placeOf) {
    std::vector<Bind> binds;
    if (!node.find("skin")) return binds;
    const Json skin = file.item("skins", node["skin"]);
    const auto accessor = skin.find("inverseBindMatrices");
    const std::vector<float> floats = accessor ? file.floats(*accessor, 16) : std::vector<float>{};
    const std::vector<double> matrices(floats.begin(), floats.end());
    for (const Json& joint : skin.items("joints")) {
        const std::size_t first = 16 * binds.size();
        binds.push_back({placeOf(file.indexInto("nodes", joint)),
                         first < matrices.size() ? affineOf(std::span(matrices).subspan(first)) : Affine{}});
    }
    return binds;
}

} // namespace piton
