#include "authoring/import/assimp/scene.hpp"
#include "formats/text.hpp"

namespace piton {
namespace {

Affine valueOf(const aiMatrix4x4& m) {
    return {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
}
Vec3 valueOf(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}
Quat valueOf(const aiQuaternion& q) {
    return normalised({q.x, q.y, q.z, q.w});
}

template <class Value, class Key>
std::vector<Keyframe<Value>> keysOf(const Key* keys, unsigned count, double ticksPerSecond, const Value& still) {
    std::vector<Keyframe<Value>> list;
    for (const Key& key : std::span(keys, count))
        if (list.empty() || key.mTime / ticksPerSecond > list.back().seconds)
            list.push_back({key.mTime / ticksPerSecond, valueOf(key.mValue)});
    if (list.empty()) list.push_back({0, still});
    return list;
}

/// How far a node is from the nearest pose of a channel, in metres and turns.
double gapBetween(const aiNode& in, const aiNodeAnim& channel) {
    aiVector3D scale;
    aiVector3D position;
    aiQuaternion rotation;
    in.mTransformation.Decompose(scale, rotation, position);
    double apart = kFarthestPlace;
    double turned = 1;
    for (const aiVectorKey& key : std::span(channel.mPositionKeys, channel.mNumPositionKeys))
        apart = std::min(apart, distance(valueOf(key.mValue), valueOf(position)));
    for (const aiQuatKey& key : std::span(channel.mRotationKeys, channel.mNumRotationKeys))
        turned = std::min(turned, 1 - std::abs((inverse(valueOf(key.mValue)) * valueOf(rotation)).w));
    return apart + turned;
}

/// What the channel does not animate is as the node has it.
Motion motionOf(const aiNode& in, const aiNodeAnim& channel, double ticksPerSecond) {
    aiVector3D scale;
    aiVector3D position;
    aiQuaternion rotation;
    in.mTransformation.Decompose(scale, rotation, position);
    return {.positions = keysOf(channel.mPositionKeys, channel.mNumPositionKeys, ticksPerSecond, valueOf(position)),
            .rotations = keysOf(channel.mRotationKeys, channel.mNumRotationKeys, ticksPerSecond, valueOf(rotation)),
            .scales = keysOf(channel.mScalingKeys, channel.mNumScalingKeys, ticksPerSecond, valueOf(scale))};
}

/// Assimp's nodes in a row, parents first. A channel or a bone tells its node only by name, and names repeat.
struct NodeRow {
    explicit NodeRow(const aiNode* root) {
        std::vector<std::pair<const aiNode*, int>> pending{{root, -1}};
        while (!pending.empty()) {
            const auto [in, parent] = pending.back();
            pending.pop_back();
            const std::size_t index = nodes.size();
            nodes.push_back(
                {textOf(in->mName), parent, valueOf(in->mTransformation), {in->mMeshes, in->mMeshes + in->mNumMeshes}});
            sources.push_back(in);
            byName.emplace(nodes.back().name, index);
            for (unsigned i = in->mNumChildren; i-- > 0;) pending.emplace_back(in->mChildren[i], int(index));
        }
    }

    /// Of the nodes with this name, the one whose `rank(index)` is least.
    template <class Rank>
    std::optional<std::size_t> best(const aiString& name, const Rank& rank) const {
        const auto [first, end] = byName.equal_range(textOf(name));
        const auto found =
            std::min_element(first, end, [&](const auto& a, const auto& b) { return rank(a.second) < rank(b.second); });
        return found == end ? std::nullopt : std::optional(found->second);
    }

    std::vector<ModelNode> nodes;
    std::vector<const aiNode*> sources;
    std::multimap<std::string, std::size_t> byName;
};

/// A channel's node is the one that stands on its path.
Take takeOf(const aiAnimation& animation, const NodeRow& row) {
    constexpr double kUsualTicksPerSecond = 25;
    Take take{textOf(animation.mName)};
    const double ticksPerSecond = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : kUsualTicksPerSecond;
    for (const aiNodeAnim* channel : std::span(animation.mChannels, animation.mNumChannels)) {
        const auto rank = [&](std::size_t node) {
            return std::pair(take.motions.contains(node), gapBetween(*row.sources[node], *channel));
        };
        if (const auto node = row.best(channel->mNodeName, rank))
            take.motions[*node] = motionOf(*row.sources[*node], *channel, ticksPerSecond);
    }
    return take;
}

/// A mesh may share its name with a bone, whose node has no mesh.
Skin skinOf(const aiMesh& mesh, const NodeRow& row) {
    Skin skin;
    if (mesh.mNumBones > 0) skin.influences.resize(mesh.mNumVertices);
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        const auto joint = row.best(bone->mName, [&](std::size_t node) { return row.sources[node]->mNumMeshes; });
        if (!joint) continue;
        for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights))
            if (weight.mVertexId < mesh.mNumVertices && weight.mWeight > 0)
                skin.influences[weight.mVertexId].push_back({std::uint32_t(skin.binds.size()), weight.mWeight});
        skin.binds.push_back({*joint, valueOf(bone->mOffsetMatrix)});
    }
    return skin;
}

} // namespace

std::string textOf(const aiString& text) {
    return validUtf8({text.data, text.length});
}

RawScene rawSceneOf(const aiScene& scene) {
    NodeRow row(scene.mRootNode);
    RawScene raw;
    for (const aiAnimation* animation : std::span(scene.mAnimations, scene.mNumAnimations))
        raw.takes.push_back(takeOf(*animation, row));
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) raw.skins.push_back(skinOf(*mesh, row));
    raw.model.nodes = std::move(row.nodes);
    return raw;
}

} // namespace piton
