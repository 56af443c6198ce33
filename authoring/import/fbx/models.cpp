// What an FBX says of its models, beside their animation.
#include "authoring/import/fbx/fbx.hpp"
#include "formats/text.hpp"

namespace piton {
namespace {

bool isHiddenModel(const FbxObjects& objects, const FbxRecord& model) {
    const FbxRecord* displayLayer = objects.ownerOf(model, "CollectionExclusive").record;
    return numberOf(model, "Visibility", 1) == 0 || numberOf(model, "Show", 1) == 0 ||
           (displayLayer && numberOf(*displayLayer, "Show", 1) == 0);
}

/// The parts of a model's deformers of one kind: the clusters of a "Skin", or the channels of a "BlendShape".
std::vector<const FbxRecord*> subDeformersOf(const FbxObjects& objects, const FbxRecord& model, std::string_view kind) {
    std::vector<const FbxRecord*> all;
    for (const FbxRecord* geometry : objects.partsOf(&model, "Geometry"))
        for (const FbxRecord* deformer : objects.partsOf(geometry, "Deformer"))
            if (deformer->value(2) == kind)
                for (const FbxRecord* part : objects.partsOf(deformer, "Deformer")) all.push_back(part);
    return all;
}

/// A channel may have in-between shapes. Each counts in full at its own percentage, and fades towards its neighbours'.
void appendWeights(std::vector<double>& weights, const FbxRecord& channel, std::size_t shapeCount) {
    constexpr double kFull = 100;
    const double percent = numberOf(channel, "DeformPercent", channel.child("DeformPercent").number(0));
    std::vector<double> full = channel.child("FullWeights").array;
    // Blender writes a number for each vertex there.
    if (shapeCount == 1 || full.size() != shapeCount) full.assign(shapeCount, kFull);
    const std::size_t first = weights.size();
    weights.resize(first + shapeCount);
    if (shapeCount == 0) return;
    const auto next = std::size_t(std::find_if(full.begin(), full.end() - 1, [&](double at) { return at >= percent; }) -
                                  full.begin());
    const double before = next == 0 ? 0 : full[next - 1];
    const double share = full[next] > before ? (percent - before) / (full[next] - before) : 0;
    weights[first + next] = share;
    if (next > 0) weights[first + next - 1] = 1 - share;
}

} // namespace

FbxModels matchModels(const FbxObjects& objects, std::span<ModelNode> nodes) {
    FbxModels models(nodes.size());
    // Siblings with one name come in the same order in the file and from Assimp.
    std::multimap<std::pair<int, std::string>, std::pair<const FbxRecord*, int>> waiting;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        ModelNode& node = nodes[i];
        if (const auto [first, end] = waiting.equal_range({node.parent, node.name}); first != end) {
            const auto [model, place] = first->second;
            models[i] = model;
            node.isHidden = isHiddenModel(objects, *model);
            if (const FbxRecord* parent = models[std::size_t(node.parent)]; parent && parent->value(2) == "LodGroup") {
                node.detailGroup = node.parent;
                node.detail = place;
            }
            waiting.erase(first);
        }
        if (!models[i] && node.parent >= 0) continue;
        int place = 0;
        for (const FbxRecord* child : objects.partsOf(models[i], "Model"))
            waiting.emplace(std::pair(int(i), validUtf8(child->value(1))), std::pair(child, place++));
    }
    return models;
}

std::map<std::string, Affine> unbindsOf(const FbxObjects& objects, const FbxRecord& model) {
    std::map<std::string, Affine> unbinds;
    for (const FbxRecord* cluster : subDeformersOf(objects, model, "Skin")) {
        const std::vector<double>& m = cluster->child("Transform").array;
        if (m.size() != 16) continue;
        const Affine meshToBone{{m[0], m[1], m[2]},
                                {m[4], m[5], m[6]},
                                {m[8], m[9], m[10]},
                                Vec3{m[12], m[13], m[14]} * objects.metresPerUnit()};
        for (const FbxRecord* bone : objects.partsOf(cluster, "Model"))
            unbinds[validUtf8(bone->value(1))] =
                geometricTransformOf(objects, bone).inverted() * meshToBone * geometricTransformOf(objects, &model);
    }
    return unbinds;
}

std::vector<double> blendWeightsOf(const FbxObjects& objects, const FbxRecord& model) {
    std::vector<double> weights;
    for (const FbxRecord* channel : subDeformersOf(objects, model, "BlendShape"))
        appendWeights(weights, *channel, objects.partsOf(channel, "Geometry").size());
    return weights;
}

Quat rotationOfAngles(const Vec3& degrees, double order) {
    // The axes in the order in which they are turned about.
    constexpr std::string_view kOrders[] = {"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};
    Quat rotation;
    for (const char letter : kOrders[order >= 0 && order < std::size(kOrders) ? std::size_t(order) : 0]) {
        const Vec3 axis{double(letter == 'X'), double(letter == 'Y'), double(letter == 'Z')};
        rotation = rotationAbout(axis, dot(degrees, axis)) * rotation;
    }
    return rotation;
}

Affine geometricTransformOf(const FbxObjects& objects, const FbxRecord* model) {
    if (!model) return {};
    return Affine::from(vectorOf(*model, "GeometricTranslation") * objects.metresPerUnit(),
                        rotationOfAngles(vectorOf(*model, "GeometricRotation"), numberOf(*model, "RotationOrder", 0)),
                        vectorOf(*model, "GeometricScaling", {1, 1, 1}));
}

} // namespace piton
