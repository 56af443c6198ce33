// From Assimp's scene to a Model.
#include "authoring/import/assimp_files.hpp"
#include "authoring/import/model.hpp"
#include "formats/json/reader.hpp"
#include "formats/json/writer.hpp"
#include "formats/text.hpp"

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <set>

namespace piton {
namespace {

std::string textOf(const aiString& text) {
    return validUtf8({text.data, text.length});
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
    default: return {};
    }
}

ModelMesh meshOf(const aiScene& scene, const aiMesh& in) {
    ModelMesh mesh{.name = textOf(in.mName)};
    if (aiString name; in.mMaterialIndex < scene.mNumMaterials &&
                       scene.mMaterials[in.mMaterialIndex]->Get(AI_MATKEY_NAME, name) == AI_SUCCESS)
        mesh.material = textOf(name);
    mesh.vertices.reserve(in.mNumVertices);
    for (const aiVector3D& v : std::span(in.mVertices, in.mNumVertices)) mesh.vertices.push_back({v.x, v.y, v.z});
    for (const aiFace& face : std::span(in.mFaces, in.mNumFaces)) {
        const std::span corners(face.mIndices, face.mNumIndices);
        if (corners.size() < 2 || corners.size() > 3 ||
            *std::max_element(corners.begin(), corners.end()) >= in.mNumVertices)
            continue;
        auto& indices = corners.size() == 3 ? mesh.triangles : mesh.lines;
        for (const unsigned corner : corners) indices.push_back(corner);
    }
    return mesh;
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

/// Exporters write keys for nodes that never move, so a channel counts only if it changes the place or the turn.
void animate(ModelNode& node, const aiNode& in, const aiNodeAnim& channel, double ticksPerSecond) {
    aiVector3D scale, position;
    aiQuaternion rotation;
    in.mTransformation.Decompose(scale, rotation, position);
    auto positions = keysOf(channel.mPositionKeys, channel.mNumPositionKeys, ticksPerSecond, valueOf(position));
    auto rotations = keysOf(channel.mRotationKeys, channel.mNumRotationKeys, ticksPerSecond, valueOf(rotation));
    const auto moves = [&](const Keyframe<Vec3>& key) {
        return distance(key.value, positions[0].value) > 1e-5 * (1 + length(key.value) / 10);
    };
    const auto turns = [&](const Keyframe<Quat>& key) {
        return std::abs((inverse(key.value) * rotations[0].value).w) < 1 - 1e-9;
    };
    if (std::none_of(positions.begin(), positions.end(), moves) &&
        std::none_of(rotations.begin(), rotations.end(), turns))
        return;
    node.positions = std::move(positions), node.rotations = std::move(rotations);
    node.scales = keysOf(channel.mScalingKeys, channel.mNumScalingKeys, ticksPerSecond, valueOf(scale));
    node.local = Affine::from(node.positions[0].value, node.rotations[0].value, node.scales[0].value);
}

ModelNode nodeOf(const aiNode& in, int parent) {
    const aiMatrix4x4& m = in.mTransformation;
    ModelNode node{textOf(in.mName),
                   parent,
                   {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}},
                   {in.mMeshes, in.mMeshes + in.mNumMeshes}};
    for (unsigned i = 0; in.mMetaData && i < in.mMetaData->mNumProperties; ++i) {
        const std::string key = textOf(in.mMetaData->mKeys[i]);
        const auto text = lowerCase(key).starts_with("piton_") ? propertyText(in.mMetaData->mValues[i]) : std::nullopt;
        if (text) node.properties.emplace_back(key.substr(6), *text);
    }
    std::sort(node.properties.begin(), node.properties.end());
    return node;
}

/// How far a node is from the nearest pose of a channel, in metres and turns.
double gapBetween(const aiNode& in, const aiNodeAnim& channel) {
    aiVector3D scale, position;
    aiQuaternion rotation;
    in.mTransformation.Decompose(scale, rotation, position);
    double apart = kFarthestPlace, turned = 1;
    for (const aiVectorKey& key : std::span(channel.mPositionKeys, channel.mNumPositionKeys))
        apart = std::min(apart, distance(valueOf(key.mValue), valueOf(position)));
    for (const aiQuatKey& key : std::span(channel.mRotationKeys, channel.mNumRotationKeys))
        turned = std::min(turned, 1 - std::abs((inverse(valueOf(key.mValue)) * valueOf(rotation)).w));
    return apart + turned;
}

/// Assimp tells a channel's node only by name. Where names repeat, it is the one that stands on the channel's path.
void animateAll(std::vector<ModelNode>& nodes, std::span<const aiNode* const> sources, const aiAnimation& animation,
                const std::multimap<std::string, std::size_t>& byName) {
    std::set<std::size_t> taken;
    for (const aiNodeAnim* channel : std::span(animation.mChannels, animation.mNumChannels)) {
        const auto rank = [&](const auto& named) {
            return std::pair(taken.contains(named.second), gapBetween(*sources[named.second], *channel));
        };
        const auto [first, end] = byName.equal_range(textOf(channel->mNodeName));
        const auto best = std::min_element(first, end, [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
        if (best == end) continue;
        taken.insert(best->second);
        if (!nodes[best->second].isAnimated())
            animate(nodes[best->second], *sources[best->second], *channel,
                    animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : 25);
    }
}

std::vector<ModelNode> nodesOf(const aiScene& scene) {
    std::vector<ModelNode> nodes;
    std::vector<const aiNode*> sources;
    std::multimap<std::string, std::size_t> byName;
    std::vector<std::pair<const aiNode*, int>> pending{{scene.mRootNode, -1}};
    while (!pending.empty()) {
        const auto [in, parent] = pending.back();
        pending.pop_back();
        nodes.push_back(nodeOf(*in, parent)), sources.push_back(in);
        byName.emplace(nodes.back().name, nodes.size() - 1);
        for (unsigned i = in->mNumChildren; i-- > 0;) pending.emplace_back(in->mChildren[i], int(nodes.size()) - 1);
    }
    for (const aiAnimation* animation : std::span(scene.mAnimations, scene.mNumAnimations))
        animateAll(nodes, sources, *animation, byName);
    return nodes;
}

/// Assimp splits a glTF mesh by material into "Kit-0", "Kit-1" and so on; edits and globs know it as "Kit".
void restoreMeshNames(Model& model, const aiScene& scene) {
    for (const ModelNode& node : model.nodes)
        for (std::size_t i = 0; i < node.meshes.size() && node.meshes.size() > 1; ++i) {
            const std::string name = textOf(scene.mMeshes[node.meshes[i]]->mName), suffix = "-" + std::to_string(i);
            if (name.ends_with(suffix)) model.meshes[node.meshes[i]].name = name.substr(0, name.size() - suffix.size());
        }
}

} // namespace

Model readWithAssimp(const Path& path) {
    Assimp::Importer importer;
    auto* files = new AssimpFiles(path);
    importer.SetIOHandler(files); // It takes ownership.
    if (!isLevelFile(path))
        throw FileError(path.string() + ": is not a level that Piton reads. Export it as " + levelExtensions() + ".");
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_TEXTURES, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* scene = importer.ReadFile(path.string(), aiProcess_Triangulate | aiProcess_GlobalScale);
    if (!scene || !scene->mRootNode) {
        const std::string cause = files->trouble().empty()
                                      ? validUtf8(std::string(importer.GetErrorString()).substr(0, 300))
                                      : files->trouble();
        throw FileError(path.string() + ": cannot be read as a level (" + cause +
                        "). Export it again, as GLB if you can.");
    }
    Model model{.nodes = nodesOf(*scene), .files = files->opened()};
    for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes))
        model.meshes.push_back(meshOf(*scene, *mesh));
    std::int32_t upAxis = 1;
    model.saysZUp = scene->mMetaData && scene->mMetaData->Get("UpAxis", upAxis) && upAxis == 2;

    const std::string extension = lowerCase(path.extension().string());
    if (extension.starts_with(".gl")) restoreMeshNames(model, *scene);
    // Assimp has turned a Collada file that says Z_UP. That is undone, so that --up z does not turn it a second time.
    if (Affine& root = model.nodes[0].local; extension == ".dae" && unit(root.z).y > 0.999)
        root = Affine{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}, {}} * root, model.saysZUp = true;
    // These formats have no root of their own. Assimp names one after the file, and a bake must not depend on that.
    if (extension == ".obj" || extension == ".ply" || extension == ".stl")
        for (ModelNode& node : model.nodes)
            if (node.parent < 0 || node.name == "defaultobject") node.name.clear();
    return model;
}

} // namespace piton
