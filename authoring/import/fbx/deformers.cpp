// The blend shapes and the skins of an FBX's geometries.
#include "authoring/import/fbx/parts.hpp"
#include "authoring/import/fbx/pivots.hpp"

namespace piton {
namespace {

/// The parts of a geometry's deformers of one kind: the clusters of a "Skin", or the channels of a "BlendShape".
std::vector<const FbxRecord*> subDeformersOf(const FbxObjects& objects, const FbxRecord& geometry,
                                             std::string_view kind) {
    std::vector<const FbxRecord*> all;
    for (const FbxRecord* deformer : objects.partsOf(&geometry, "Deformer"))
        if (deformer->text(2) == kind)
            for (const FbxRecord* part : objects.partsOf(deformer, "Deformer")) all.push_back(part);
    return all;
}

/// A channel may have in-between shapes. Each counts in full at its own percentage, and fades towards its neighbours'.
std::vector<double> weightsOfShapes(const FbxRecord& channel, std::size_t shapeCount) {
    constexpr double kFull = 100;
    std::vector<double> weights(shapeCount);
    if (shapeCount == 0) return weights;
    const double percent = numberOf(channel, "DeformPercent", channel.child("DeformPercent").number(0));
    std::vector<double> full = channel.child("FullWeights").array();
    // Blender writes a number for each vertex there.
    if (shapeCount == 1 || full.size() != shapeCount) full.assign(shapeCount, kFull);
    const auto next = std::size_t(std::find_if(full.begin(), full.end() - 1, [&](double at) { return at >= percent; }) -
                                  full.begin());
    const double before = next == 0 ? 0 : full[next - 1];
    weights[next] = full[next] > before ? (percent - before) / (full[next] - before) : 0;
    if (next > 0) weights[next - 1] = 1 - weights[next];
    return weights;
}

/// A shape has an offset for each of some positions.
void addShape(std::vector<double>& coordinates, const FbxRecord& shape, double weight) {
    const std::vector<double> indices = shape.child("Indexes").array();
    const std::vector<double> offsets = shape.child("Vertices").array();
    for (std::size_t i = 0; i < std::min(indices.size(), offsets.size() / 3); ++i) {
        const std::size_t position = asIndex(indices[i]);
        for (std::size_t axis = 0; axis < 3 && position < coordinates.size() / 3; ++axis)
            coordinates[3 * position + axis] += weight * offsets[3 * i + axis];
    }
}

/// From the space of the mesh's node to that of the bone's, as they were when the skin was bound.
Affine unbindOf(const FbxObjects& objects, const FbxRecord& cluster, const FbxRecord& bone, const FbxRecord& model) {
    const std::vector<double> m = cluster.child("Transform").array();
    if (m.size() != 16) throw FbxFault("the bone '" + bone.objectName() + "' lacks the pose in which it was bound");
    const Affine meshToBone{{m[0], m[1], m[2]},
                            {m[4], m[5], m[6]},
                            {m[8], m[9], m[10]},
                            Vec3{m[12], m[13], m[14]} * objects.metresPerUnit()};
    return geometricTransformOf(objects, bone).inverted() * meshToBone * geometricTransformOf(objects, model);
}

} // namespace

std::vector<Float3> blendedPositionsOf(const FbxObjects& objects, const FbxRecord& geometry) {
    std::vector<double> coordinates = geometry.child(geometry.text(2) == "Line" ? "Points" : "Vertices").array();
    for (const FbxRecord* channel : subDeformersOf(objects, geometry, "BlendShape")) {
        const std::vector<const FbxRecord*> shapes = objects.partsOf(channel, "Geometry");
        const std::vector<double> weights = weightsOfShapes(*channel, shapes.size());
        for (std::size_t i = 0; i < shapes.size(); ++i)
            if (weights[i] != 0) addShape(coordinates, *shapes[i], weights[i]);
    }
    std::vector<Float3> positions;
    positions.reserve(coordinates.size() / 3);
    for (std::size_t i = 0; i + 2 < coordinates.size(); i += 3)
        positions.push_back(
            narrowed(Vec3{coordinates[i], coordinates[i + 1], coordinates[i + 2]} * objects.metresPerUnit()));
    return positions;
}

Skin skinOf(const FbxObjects& objects, const FbxNodeIndices& nodes, const FbxRecord& model, const FbxRecord& geometry,
            std::size_t positions) {
    Skin skin;
    for (const FbxRecord* cluster : subDeformersOf(objects, geometry, "Skin")) {
        const std::vector<const FbxRecord*> bones = objects.partsOf(cluster, "Model");
        const std::vector<double> indices = cluster->child("Indexes").array();
        const std::vector<double> weights = cluster->child("Weights").array();
        if (bones.empty() || !nodes.contains(bones[0])) continue;
        skin.influences.resize(positions);
        for (std::size_t i = 0; i < std::min(indices.size(), weights.size()); ++i)
            if (asIndex(indices[i]) < positions && weights[i] > 0)
                skin.influences[asIndex(indices[i])].push_back({std::uint32_t(skin.binds.size()), float(weights[i])});
        skin.binds.push_back({nodes.at(bones[0]), unbindOf(objects, *cluster, *bones[0], model)});
    }
    return skin;
}

} // namespace piton
