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

struct PosedVertex {
    Float3 point;
    int carrier = -1;
    bool isRigid = true; ///< False where its joints move apart.
    bool isMirrored = false;
};

PosedVertex poseVertex(const Float3& point, std::span<const Influence> influences, std::span<const PosedJoint> joints) {
    // Weights in bytes do not sum to 1 exactly, and a weight painter leaves specks.
    constexpr double kRigidFraction = 0.99;
    Vec3 sum;
    double total = 0;
    const Influence* strongest = nullptr;
    for (const Influence& influence : influences) {
        if (influence.joint >= joints.size()) continue;
        sum += joints[influence.joint].pose.point(widened(point)) * influence.weight;
        total += influence.weight;
        if (!strongest || influence.weight > strongest->weight) strongest = &influence;
    }
    if (!strongest) return {point};
    const PosedJoint& main = joints[strongest->joint];
    double carried = 0;
    for (const Influence& influence : influences)
        if (influence.joint < joints.size() && joints[influence.joint].carrier == main.carrier)
            carried += influence.weight;
    return {narrowed(sum / total), main.carrier, carried >= kRigidFraction * total, main.pose.determinant() < 0};
}

} // namespace

std::vector<std::array<std::uint32_t, 3>> trianglesOf(const Primitive& primitive) {
    const std::vector<std::uint32_t>& indices = primitive.indices;
    std::vector<std::array<std::uint32_t, 3>> triangles;
    for (std::size_t i = 2; i < indices.size(); i += primitive.topology == Topology::Triangles ? 3 : 1) {
        triangles.push_back(
            {indices[primitive.topology == Topology::TriangleFan ? 0 : i - 2], indices[i - 1], indices[i]});
        if (primitive.topology == Topology::TriangleStrip && i % 2 == 1)
            std::swap(triangles.back()[0], triangles.back()[1]);
    }
    return triangles;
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

SkinnedParts poseSkin(const Primitive& primitive, std::span<const PosedJoint> joints) {
    std::vector<PosedVertex> posed;
    posed.reserve(primitive.vertices.size());
    for (std::size_t i = 0; i < primitive.vertices.size(); ++i)
        posed.push_back(poseVertex(primitive.vertices[i], primitive.influences[i], joints));
    SkinnedParts parts;
    if (!hasFaces(primitive.topology)) {
        Primitive& lines = parts.byCarrier[-1] = primitive;
        for (std::size_t i = 0; i < posed.size(); ++i) {
            lines.vertices[i] = posed[i].point;
            parts.bends = parts.bends || posed[i].carrier >= 0;
        }
        return parts;
    }
    for (std::array<std::uint32_t, 3> corners : trianglesOf(primitive)) {
        const PosedVertex& first = posed[corners[0]];
        const auto movesWithFirst = [&](std::uint32_t i) {
            return posed[i].isRigid && posed[i].carrier == first.carrier;
        };
        const bool isRigid = std::all_of(corners.begin(), corners.end(), movesWithFirst);
        parts.bends = parts.bends || !isRigid;
        if (first.isMirrored) std::swap(corners[1], corners[2]);
        Primitive& part = parts.byCarrier[isRigid ? first.carrier : -1];
        for (const std::uint32_t corner : corners) {
            part.indices.push_back(std::uint32_t(part.vertices.size()));
            part.vertices.push_back(posed[corner].point);
        }
    }
    return parts;
}

} // namespace piton
