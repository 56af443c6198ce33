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
        tinygltf::Node node = gltfNode(name, {rest.position, normalised(rest.rotation)});
        for (std::size_t i = 0; i < joints.size(); ++i)
            if (joints[i].parent == joint) node.children.push_back(int(i) + 1);
        return node;
    };
    glb.addRoot(nodeOf("Character", {}, -1));
    for (std::size_t i = 0; i < joints.size(); ++i)
        glb.model.nodes.push_back(nodeOf(joints[i].name, joints[i].rest, int(i)));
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
    tinygltf::Material material = gltfMaterial("", widened(part.colour));
    if (const SkinImage* image = part.uvs.empty() ? nullptr : part.image.get()) {
        if (!textures.contains(image))
            textures[image] = glb.addTexture(pngOf(int(image->width), int(image->height), image->pixels));
        material.pbrMetallicRoughness.baseColorTexture.index = textures[image];
    }
    return appended(glb.model.materials, material);
}

tinygltf::Primitive addPrimitive(GlbWriter& glb, const SkinPart& part, int material) {
    std::vector<Float3> positions;
    std::vector<std::array<std::uint16_t, 4>> joints;
    std::vector<std::array<float, 4>> weights;
    for (const SkinVertex& given : part.vertices) {
        const SkinVertex vertex = withJointsMerged(given);
        positions.push_back(vertex.position);
        joints.push_back(vertex.joints);
        weights.push_back(vertex.weights);
    }
    tinygltf::Primitive primitive = glb.primitiveOf(positions);
    primitive.attributes["JOINTS_0"] = glb.addAccessor(joints, TINYGLTF_TYPE_VEC4, TINYGLTF_TARGET_ARRAY_BUFFER,
                                                       TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
    primitive.attributes["WEIGHTS_0"] = glb.addAccessor(weights, TINYGLTF_TYPE_VEC4);
    if (!part.normals.empty()) primitive.attributes["NORMAL"] = glb.addAccessor(part.normals, TINYGLTF_TYPE_VEC3);
    if (!part.uvs.empty()) primitive.attributes["TEXCOORD_0"] = glb.addAccessor(part.uvs, TINYGLTF_TYPE_VEC2);
    primitive.material = material;
    primitive.indices = glb.addAccessor(part.indices, TINYGLTF_TYPE_SCALAR, TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER,
                                        TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
    return primitive;
}

void addSkin(GlbWriter& glb, const Avatar& avatar) {
    std::vector<tinygltf::Primitive> primitives;
    std::map<const SkinImage*, int> textures;
    for (const SkinPart& part : avatar.skin)
        if (!part.indices.empty()) primitives.push_back(addPrimitive(glb, part, addMaterial(glb, part, textures)));
    if (primitives.empty()) return;
    tinygltf::Skin skin;
    std::vector<std::array<float, 16>> matrices;
    for (const Transform& unbind : dataOf(avatar.skeleton).unbind) {
        skin.joints.push_back(int(skin.joints.size()) + 1);
        const Affine m = Affine::from(unbind);
        std::array<float, 16>& matrix = matrices.emplace_back();
        for (std::size_t column = 0; column < 4; ++column)
            std::ranges::copy(narrowed(std::array{m.x, m.y, m.z, m.origin}[column]), &matrix[4 * column]);
        matrix.back() = 1;
    }
    skin.inverseBindMatrices = glb.addAccessor(matrices, TINYGLTF_TYPE_MAT4, 0);
    tinygltf::Node node = gltfNode("Skin", {}, glb.addMesh("Skin", primitives));
    node.skin = appended(glb.model.skins, skin);
    glb.addRoot(node);
}

class ChannelWriter {
public:
    ChannelWriter(GlbWriter& glb, const std::vector<float>& times)
        : m_glb(glb), m_times(glb.addAccessor(times, TINYGLTF_TYPE_SCALAR, 0)) {
        glb.model.accessors.back().minValues = {times.front()};
        glb.model.accessors.back().maxValues = {times.back()};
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
        if (moves) addChannel(node, "translation", m_glb.addAccessor(positions, TINYGLTF_TYPE_VEC3, 0));
        if (turns) addChannel(node, "rotation", m_glb.addAccessor(rotations, TINYGLTF_TYPE_VEC4, 0));
    }

    void finish(const std::string& name) {
        m_animation.name = name;
        m_glb.model.animations.push_back(m_animation);
    }

private:
    void addChannel(int node, const char* path, int values) {
        tinygltf::AnimationSampler sampler;
        sampler.input = m_times;
        sampler.output = values;
        tinygltf::AnimationChannel& channel = m_animation.channels.emplace_back();
        channel.sampler = appended(m_animation.samplers, sampler);
        channel.target_node = node;
        channel.target_path = path;
    }

    GlbWriter& m_glb;
    int m_times = 0;
    tinygltf::Animation m_animation;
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
