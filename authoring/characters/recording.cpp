#include "authoring/characters/recording.hpp"

#include "authoring/import/png.hpp"
#include "authoring/pipeline/glb_writer.hpp"
#include "runtime/animation/skeleton.hpp"

#include <utility>

namespace piton {
namespace {

/// Node 0 is the model, and the joints follow it.
void addSkeleton(GlbWriter& glb, const Skeleton& skeleton) {
    const std::span<const Joint> joints = skeleton.joints();
    const auto nodeOf = [&](const std::string& name, const Transform& rest, int joint) {
        std::vector<int> children;
        for (std::size_t i = 0; i < joints.size(); ++i)
            if (joints[i].parent == joint) children.push_back(int(i) + 1);
        return JsonObject()
            .add("name", name)
            .add("translation", rest.position)
            .add("rotation", normalised(rest.rotation))
            .addAny("children", children);
    };
    glb.addRoot(nodeOf("Character", {}, -1));
    for (std::size_t i = 0; i < joints.size(); ++i) glb.add("nodes", nodeOf(joints[i].name, joints[i].rest, int(i)));
}

/// glTF allows a joint only once in a vertex, and none with a weight of 0.
SkinVertex withJointsMerged(SkinVertex vertex) {
    for (std::size_t i = vertex.joints.size(); i-- > 0;) {
        for (std::size_t k = 0; k < i; ++k)
            if (vertex.joints[k] == vertex.joints[i]) vertex.weights[k] += std::exchange(vertex.weights[i], 0.0F);
        if (vertex.weights[i] == 0) vertex.joints[i] = 0;
    }
    return vertex;
}

/// `textures` has those that were added already.
int addMaterial(GlbWriter& glb, const SkinPart& part, std::map<const SkinImage*, int>& textures) {
    const std::vector<double> colour{part.colour[0], part.colour[1], part.colour[2], 1};
    JsonObject shading = JsonObject().add("baseColorFactor", colour).add("metallicFactor", 0);
    if (const SkinImage* image = part.uvs.empty() ? nullptr : part.image.get()) {
        if (!textures.contains(image))
            textures[image] = glb.addTexture(pngOf(int(image->width), int(image->height), image->pixels));
        shading.add("baseColorTexture", JsonObject().add("index", textures[image]));
    }
    return glb.add("materials", JsonObject().add("pbrMetallicRoughness", shading));
}

JsonObject addPrimitive(GlbWriter& glb, const SkinPart& part, int material) {
    std::vector<Float3> positions;
    std::vector<std::array<std::uint16_t, 4>> joints;
    std::vector<std::array<float, 4>> weights;
    for (const SkinVertex& given : part.vertices) {
        const SkinVertex vertex = withJointsMerged(given);
        positions.push_back(vertex.position);
        joints.push_back(vertex.joints);
        weights.push_back(vertex.weights);
    }
    JsonObject attributes;
    attributes.add("POSITION", glb.addPositions(positions));
    attributes.add("JOINTS_0", glb.addAccessor(joints, GlbWriter::kUnsignedShort, "VEC4", GlbWriter::kVertexData));
    attributes.add("WEIGHTS_0", glb.addAccessor(weights, GlbWriter::kFloat, "VEC4", GlbWriter::kVertexData));
    if (!part.normals.empty())
        attributes.add("NORMAL", glb.addAccessor(part.normals, GlbWriter::kFloat, "VEC3", GlbWriter::kVertexData));
    if (!part.uvs.empty())
        attributes.add("TEXCOORD_0", glb.addAccessor(part.uvs, GlbWriter::kFloat, "VEC2", GlbWriter::kVertexData));
    JsonObject primitive;
    primitive.add("attributes", attributes).add("material", material);
    return primitive.add("indices",
                         glb.addAccessor(part.indices, GlbWriter::kUnsignedInt, "SCALAR", GlbWriter::kIndexData));
}

void addSkin(GlbWriter& glb, const Avatar& avatar) {
    std::vector<JsonObject> primitives;
    std::map<const SkinImage*, int> textures;
    for (const SkinPart& part : avatar.skin)
        if (!part.indices.empty()) primitives.push_back(addPrimitive(glb, part, addMaterial(glb, part, textures)));
    if (primitives.empty()) return;
    std::vector<int> joints;
    std::vector<std::array<float, 16>> matrices;
    for (const Transform& unbind : avatar.skeleton.data().unbind) {
        joints.push_back(int(joints.size()) + 1);
        const Affine m = Affine::from(unbind);
        std::array<float, 16>& matrix = matrices.emplace_back();
        for (std::size_t column = 0; column < 4; ++column)
            std::ranges::copy(narrowed(std::array{m.x, m.y, m.z, m.origin}[column]), &matrix[4 * column]);
        matrix.back() = 1;
    }
    const int skin =
        glb.add("skins", JsonObject()
                             .add("joints", joints)
                             .add("inverseBindMatrices", glb.addAccessor(matrices, GlbWriter::kFloat, "MAT4")));
    const int mesh = glb.add("meshes", JsonObject().add("name", "Skin").add("primitives", primitives));
    glb.addRoot(JsonObject().add("name", "Skin").add("mesh", mesh).add("skin", skin));
}

class ChannelWriter {
public:
    ChannelWriter(GlbWriter& glb, const std::vector<float>& times) : m_glb(glb) {
        const JsonObject range =
            JsonObject().add("min", std::vector<double>{times.front()}).add("max", std::vector<double>{times.back()});
        m_times = glb.addAccessor(times, GlbWriter::kFloat, "SCALAR", 0, range);
    }

    /// What stays as it is at rest gets no channel.
    void add(int node, std::span<const Transform> track, const Transform& rest) {
        constexpr double kStill = 1e-6;
        std::vector<Float3> positions;
        std::vector<std::array<float, 4>> rotations;
        bool moves = node == 0;
        bool turns = false;
        Quat last = rest.rotation;
        for (const Transform& key : track) {
            // Mixing keeps each key on the side of the one before, so that no player goes the long way round.
            last = mix(last, key.rotation, 1);
            positions.push_back(narrowed(key.position));
            rotations.push_back({float(last.x), float(last.y), float(last.z), float(last.w)});
            moves = moves || distance(key.position, rest.position) > kStill;
            turns = turns || std::abs((inverse(last) * rest.rotation).w) < 1 - kStill;
        }
        if (moves) addChannel(node, "translation", m_glb.addAccessor(positions, GlbWriter::kFloat, "VEC3"));
        if (turns) addChannel(node, "rotation", m_glb.addAccessor(rotations, GlbWriter::kFloat, "VEC4"));
    }

    void finish(const std::string& name) {
        m_glb.add("animations", JsonObject().add("name", name).add("channels", m_channels).add("samplers", m_samplers));
    }

private:
    void addChannel(int node, std::string_view path, int values) {
        m_channels.push_back(JsonObject()
                                 .add("sampler", m_samplers.size())
                                 .add("target", JsonObject().add("node", node).add("path", path)));
        m_samplers.push_back(JsonObject().add("input", m_times).add("output", values));
    }

    GlbWriter& m_glb;
    int m_times = 0;
    std::vector<JsonObject> m_channels, m_samplers;
};

} // namespace

void Recording::addFrame(double seconds, const Transform& place, std::span<const Transform> locals,
                         const CollisionWorld* world) {
    std::vector<Transform> frame{place * m_avatar.skeleton.placement()};
    frame.insert(frame.end(), locals.begin(), locals.end());
    for (const Group& group : m_level ? std::span(m_level->groups) : std::span<const Group>()) {
        const auto body = world && !group.body.empty() ? world->body(bodyId(group.body)) : std::nullopt;
        frame.push_back(body ? body->pose : group.rest);
    }
    m_times.push_back(float(seconds));
    m_tracks.resize(frame.size());
    for (std::size_t i = 0; i < frame.size(); ++i) m_tracks[i].push_back(frame[i]);
}

std::string Recording::glb(const std::string& name) const {
    GlbWriter glb;
    addSkeleton(glb, m_avatar.skeleton);
    addSkin(glb, m_avatar);
    if (m_times.empty()) return glb.bytes();
    const std::span<const Joint> joints = m_avatar.skeleton.joints();
    ChannelWriter channels(glb, m_times);
    for (std::size_t i = 0; i <= joints.size(); ++i)
        channels.add(int(i), m_tracks[i], i == 0 ? Transform{} : joints[i - 1].rest);
    for (std::size_t i = 0; m_level && i < m_level->groups.size(); ++i)
        if (const auto node = glb.addGroup(*m_level, m_level->groups[i]))
            channels.add(*node, m_tracks[1 + joints.size() + i], m_level->groups[i].rest);
    channels.finish(name);
    return glb.bytes();
}

} // namespace piton
