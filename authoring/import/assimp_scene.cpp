#include "authoring/import/assimp_scene.hpp"

#include "authoring/import/polygon.hpp"
#include "authoring/import/properties.hpp"
#include "formats/json/reader.hpp"
#include "formats/json/writer.hpp"
#include "formats/text.hpp"

#include <assimp/scene.h>

#include <map>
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
    case AI_AIVECTOR3D: {
        std::string text;
        appendJson(text, rounded(valueOf(*static_cast<const aiVector3D*>(entry.mData)), 1e6));
        return text;
    }
    default: return {};
    }
}

std::string deformationOf(const aiMesh& mesh) {
    if (mesh.mNumBones > 0)
        return "its skin is not honoured in this format, so it is baked as it was modelled. Export it as glTF, or "
               "apply the pose.";
    for (const aiAnimMesh* shape : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes))
        if (shape && shape->mWeight != 0)
            return "its blend shapes are not honoured in this format. Export it as glTF, or apply them.";
    return {};
}

/// Blender up to 3.4 ends only the first half of an FBX mesh's loose edges. The rest come as one last polygon, whose
/// corners are really pairs.
bool endsInRunOfEdges(const aiMesh& mesh) {
    const std::span faces(mesh.mFaces, mesh.mNumFaces);
    if (faces.empty() || faces.back().mNumIndices < 4 || faces.back().mNumIndices % 2 != 0) return false;
    std::size_t lines = 0;
    while (lines + 1 < faces.size() && faces[faces.size() - 2 - lines].mNumIndices == 2) ++lines;
    const std::size_t pairs = faces.back().mNumIndices / 2;
    if (pairs != lines + 1 && pairs != lines + 2) return false;
    // Just two edges look like a quad. They are told from one where they share a corner.
    const auto corner = [&](std::size_t i) {
        return mesh.mVertices[std::min(faces.back().mIndices[i], mesh.mNumVertices - 1)];
    };
    const auto isInSecondEdge = [&](std::size_t i) { return corner(i) == corner(2) || corner(i) == corner(3); };
    return lines > 0 || (faces.size() == 1 && (isInSecondEdge(0) || isInSecondEdge(1)));
}

ModelMesh meshOf(const aiScene& scene, const aiMesh& in, bool isFbx, std::string& trouble) {
    trouble = deformationOf(in);
    ModelMesh mesh{.name = textOf(in.mName)};
    if (aiString name; in.mMaterialIndex < scene.mNumMaterials &&
                       scene.mMaterials[in.mMaterialIndex]->Get(AI_MATKEY_NAME, name) == AI_SUCCESS)
        mesh.material = textOf(name);
    if (aiColor3D colour; in.mMaterialIndex < scene.mNumMaterials &&
                          scene.mMaterials[in.mMaterialIndex]->Get(AI_MATKEY_COLOR_DIFFUSE, colour) == AI_SUCCESS)
        mesh.colour = {colour.r, colour.g, colour.b};
    mesh.vertices.reserve(in.mNumVertices);
    for (const aiVector3D& v : std::span(in.mVertices, in.mNumVertices)) mesh.vertices.push_back({v.x, v.y, v.z});
    for (const aiFace& face : std::span(in.mFaces, in.mNumFaces)) {
        const std::span corners(face.mIndices, face.mNumIndices);
        if (corners.size() < 2) continue;
        if (*std::max_element(corners.begin(), corners.end()) >= in.mNumVertices)
            trouble = "a face names a vertex that the mesh lacks, and is left out. Export the level again.";
        else if (corners.size() == 2 || (isFbx && &face == &in.mFaces[in.mNumFaces - 1] && endsInRunOfEdges(in)))
            mesh.lines.insert(mesh.lines.end(), corners.begin(), corners.end());
        else if (!triangulate(mesh.vertices, corners, mesh.triangles))
            trouble = "the outline of a polygon crosses itself, so its triangles are a guess. Triangulate it in the "
                      "modeller.";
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

ModelNode nodeOf(const aiNode& in, int parent) {
    const aiMatrix4x4& m = in.mTransformation;
    ModelNode node{textOf(in.mName),
                   parent,
                   {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}},
                   {in.mMeshes, in.mMeshes + in.mNumMeshes}};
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

/// One animation's motion for one node.
struct Take {
    std::size_t node = 0;
    Motion motion;
    std::string name;
    bool startsElsewhere = false; ///< Than the node's own transform says.
};

/// Assimp tells a channel's node only by name. Where names repeat, it is the one that stands on the channel's path.
void addTakes(std::vector<Take>& takes, const Model& model, std::span<const aiNode* const> sources,
              const aiAnimation& animation, const std::multimap<std::string, std::size_t>& byName) {
    std::set<std::size_t> taken;
    for (const aiNodeAnim* channel : std::span(animation.mChannels, animation.mNumChannels)) {
        const auto rank = [&](const auto& named) {
            return std::pair(taken.contains(named.second), gapBetween(*sources[named.second], *channel));
        };
        const auto [first, end] = byName.equal_range(textOf(channel->mNodeName));
        const auto best = std::min_element(first, end, [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
        if (best == end) continue;
        taken.insert(best->second);
        constexpr double kUsualTicksPerSecond = 25;
        const double ticksPerSecond = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : kUsualTicksPerSecond;
        Motion motion = motionOf(*sources[best->second], *channel, ticksPerSecond);
        const Affine start = motion.at(0);
        const Affine& own = model.nodes[best->second].local;
        constexpr double kSamePose = 1e-3;
        const bool startsElsewhere = distance(start.origin, own.origin) + distance(unit(start.x), unit(own.x)) +
                                         distance(unit(start.y), unit(own.y)) >
                                     kSamePose;
        takes.push_back({best->second, std::move(motion), textOf(animation.mName), startsElsewhere});
    }
}

void addNodes(Model& model, const aiScene& scene) {
    std::vector<ModelNode>& nodes = model.nodes;
    std::vector<const aiNode*> sources;
    std::multimap<std::string, std::size_t> byName;
    std::vector<std::pair<const aiNode*, int>> pending{{scene.mRootNode, -1}};
    while (!pending.empty()) {
        const auto [in, parent] = pending.back();
        pending.pop_back();
        nodes.push_back(nodeOf(*in, parent));
        sources.push_back(in);
        byName.emplace(nodes.back().name, nodes.size() - 1);
        for (unsigned i = in->mNumChildren; i-- > 0;) pending.emplace_back(in->mChildren[i], int(nodes.size()) - 1);
    }
    std::vector<Take> takes;
    for (const aiAnimation* animation : std::span(scene.mAnimations, scene.mNumAnimations))
        addTakes(takes, model, sources, *animation, byName);
    // Blender writes each action for every object that it would fit. A node's own starts where the node stands.
    std::stable_partition(takes.begin(), takes.end(), [](const Take& take) { return !take.startsElsewhere; });
    for (Take& take : takes) offerMotion(model.nodes[take.node], std::move(take.motion), take.name, model.warnings);
}

} // namespace

Motion motionOf(const aiNode& in, const aiNodeAnim& channel, double ticksPerSecond) {
    aiVector3D scale;
    aiVector3D position;
    aiQuaternion rotation;
    in.mTransformation.Decompose(scale, rotation, position);
    return {.positions = keysOf(channel.mPositionKeys, channel.mNumPositionKeys, ticksPerSecond, valueOf(position)),
            .rotations = keysOf(channel.mRotationKeys, channel.mNumRotationKeys, ticksPerSecond, valueOf(rotation)),
            .scales = keysOf(channel.mScalingKeys, channel.mNumScalingKeys, ticksPerSecond, valueOf(scale))};
}

Model modelOf(const aiScene& scene, bool isFbx, std::vector<std::string>& troubles) {
    Model model;
    addNodes(model, scene);
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes))
        model.meshes.push_back(meshOf(scene, *mesh, isFbx, troubles.emplace_back()));
    return model;
}

Affine statedAxesOf(const aiScene& scene) {
    const auto direction = [&](const std::string& key, std::int32_t axis) {
        std::int32_t sign = 1;
        if (scene.mMetaData) {
            scene.mMetaData->Get(key, axis);
            scene.mMetaData->Get(key + "Sign", sign);
        }
        return Vec3{double(axis == 0), double(axis == 1), double(axis == 2)} * (sign < 0 ? -1 : 1);
    };
    const Affine toFile{direction("CoordAxis", 0), direction("UpAxis", 1), direction("FrontAxis", 2), {}};
    if (toFile.determinant() != 0) return toFile.inverted();
    // Some exporters state the up axis alone.
    return toFile.y.z > 0 ? kFromZUp : Affine{};
}

} // namespace piton
