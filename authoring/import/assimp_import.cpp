#include "authoring/import/assimp_import.hpp"

#include "authoring/import/properties.hpp"
#include "formats/json/writer.hpp"
#include "formats/text.hpp"
#include "runtime/document/rounding.hpp"

#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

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

std::optional<std::string> propertyText(const aiMetadataEntry& entry) {
    const auto number = [](double value) {
        std::string text;
        appendJson(text, rounded(value, 1e6));
        return text;
    };
    switch (entry.mType) {
    case AI_BOOL: return *static_cast<const bool*>(entry.mData) ? "true" : "false";
    case AI_INT32: return number(*static_cast<const std::int32_t*>(entry.mData));
    case AI_UINT64: return number(double(*static_cast<const std::uint64_t*>(entry.mData)));
    case AI_FLOAT: return number(*static_cast<const float*>(entry.mData));
    case AI_DOUBLE: return number(*static_cast<const double*>(entry.mData));
    case AI_AISTRING: return textOf(*static_cast<const aiString*>(entry.mData));
    case AI_AIVECTOR3D: {
        std::string text;
        appendJson(text, rounded(valueOf(*static_cast<const aiVector3D*>(entry.mData)), 1e6));
        return text;
    }
    default: return {};
    }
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

ModelNode nodeOf(const aiNode& in, int parent, const Affine& local) {
    ModelNode node{textOf(in.mName), parent, local, {in.mMeshes, in.mMeshes + in.mNumMeshes}};
    for (unsigned i = 0; in.mMetaData && i < in.mMetaData->mNumProperties; ++i) {
        const std::string key = textOf(in.mMetaData->mKeys[i]);
        const auto text = propertyText(in.mMetaData->mValues[i]);
        if (text) addProperty(node.properties, key, *text);
        if (text && (key == "UserProperties" || key == "UDP3DSMAX")) addPropertiesInText(node.properties, *text);
    }
    std::sort(node.properties.begin(), node.properties.end());
    return node;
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

/// Assimp's Collada reader stops at white space before some values, though XML allows it round any.
void trimXmlValues(std::string& xml) {
    const auto isSpace = [](char letter) {
        return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
    };
    std::size_t size = 0;
    for (const char letter : xml) {
        while (letter == '<' && size > 0 && isSpace(xml[size - 1])) --size;
        if (!isSpace(letter) || size == 0 || xml[size - 1] != '>') xml[size++] = letter;
    }
    xml.resize(size);
}

} // namespace

std::string textOf(const aiString& text) {
    return validUtf8({text.data, text.length});
}

AssimpImport::AssimpImport(const Path& path, std::string bytes, AssimpFiles& files, unsigned steps, Detail detail) {
    const std::string extension = lowerCase(path.extension().string());
    if (extension == ".fbx") m_fbx = std::make_unique<FbxObjects>(bytes);
    if (extension == ".dae") trimXmlValues(bytes);
    // Assimp's own way of folding pivots into their nodes gets post-rotation and children wrong.
    m_importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, true);
    m_importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    m_importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_TEXTURES, detail == Detail::Looks);
    m_importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    m_importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    files.provide(path.string(), std::move(bytes));
    m_importer.SetIOHandler(&files);
    const aiScene* read = m_importer.ReadFile(path.string(), aiProcess_GlobalScale | steps);
    m_importer.SetIOHandler(nullptr); // Or the importer would delete it.
    if (!read || !read->mRootNode) {
        constexpr std::size_t kLongestCause = 300;
        const std::string cause = files.trouble().empty()
                                      ? validUtf8(std::string(m_importer.GetErrorString()).substr(0, kLongestCause))
                                      : files.trouble();
        throw FileError(path.string() + ": cannot be read as a level (" + cause +
                        "). Export it again, as GLB if you can.");
    }
    addNodes();
    if (!m_fbx) {
        addTakes();
        return;
    }
    m_models = matchModels(*m_fbx, nodes);
    takes = readFbxTakes(*m_fbx, m_models);
}

/// Assimp gives each pivot, offset and geometric transform of an FBX a helper node. Those are folded into the artist's.
void AssimpImport::addNodes() {
    std::vector<std::tuple<const aiNode*, int, Affine>> pending{{scene().mRootNode, -1, {}}};
    while (!pending.empty()) {
        const auto [in, parent, helpers] = pending.back();
        pending.pop_back();
        const Affine local = helpers * valueOf(in->mTransformation);
        const bool isHelper = parent >= 0 && textOf(in->mName).find("_$AssimpFbx$_") != std::string::npos;
        if (!isHelper) {
            nodes.push_back(nodeOf(*in, parent, local));
            m_sources.push_back(in);
            m_byName.emplace(nodes.back().name, nodes.size() - 1);
        }
        for (unsigned i = in->mNumChildren; i-- > 0;)
            pending.emplace_back(in->mChildren[i], isHelper ? parent : int(nodes.size()) - 1,
                                 isHelper ? local : Affine{});
    }
}

/// Assimp tells a channel's node only by name. Where names repeat, it is the one that stands on the channel's path.
void AssimpImport::addTakes() {
    constexpr double kUsualTicksPerSecond = 25;
    for (const aiAnimation* animation : std::span(scene().mAnimations, scene().mNumAnimations)) {
        Take& take = takes.emplace_back(Take{textOf(animation->mName)});
        const double ticksPerSecond =
            animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : kUsualTicksPerSecond;
        for (const aiNodeAnim* channel : std::span(animation->mChannels, animation->mNumChannels)) {
            const auto rank = [&](const auto& named) {
                return std::pair(take.motions.contains(named.second), gapBetween(*m_sources[named.second], *channel));
            };
            const auto [first, end] = m_byName.equal_range(textOf(channel->mNodeName));
            const auto best =
                std::min_element(first, end, [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
            if (best != end) take.motions[best->second] = motionOf(*m_sources[best->second], *channel, ticksPerSecond);
        }
    }
}

Skin AssimpImport::skinOf(std::size_t node, const aiMesh& mesh) const {
    Skin skin;
    if (mesh.mNumBones == 0) return skin;
    skin.influences.resize(mesh.mNumVertices);
    const auto unbinds = m_fbx && m_models[node] ? unbindsOf(*m_fbx, *m_models[node]) : std::map<std::string, Affine>{};
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        // A bone knows its node only by name, which a mesh may share.
        const std::string name = textOf(bone->mName);
        const auto [first, end] = m_byName.equal_range(name);
        const auto joint = std::min_element(first, end, [&](const auto& a, const auto& b) {
            return m_sources[a.second]->mNumMeshes < m_sources[b.second]->mNumMeshes;
        });
        if (joint == end) continue;
        for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights))
            if (weight.mVertexId < mesh.mNumVertices && weight.mWeight > 0)
                skin.influences[weight.mVertexId].push_back({std::uint32_t(skin.binds.size()), weight.mWeight});
        skin.binds.push_back({joint->second, unbinds.contains(name) ? unbinds.at(name) : valueOf(bone->mOffsetMatrix)});
    }
    return skin;
}

std::optional<std::vector<double>> AssimpImport::blendWeightsOf(std::size_t node, const aiMesh& mesh) const {
    std::vector<double> weights;
    if (mesh.mNumAnimMeshes > 0 && m_fbx && m_models[node]) weights = piton::blendWeightsOf(*m_fbx, *m_models[node]);
    return weights.size() == mesh.mNumAnimMeshes ? std::optional(weights) : std::nullopt;
}

} // namespace piton
