#include "authoring/pipeline/export.hpp"

#include "authoring/edits/edited_bake.hpp"
#include "authoring/pipeline/glb_writer.hpp"
#include "authoring/render/sketch.hpp"
#include "formats/text.hpp"

namespace piton {
namespace {

std::string joined(std::span<const std::string> words) {
    std::string text;
    for (const std::string& word : words) {
        if (!text.empty()) text += ",";
        text += word;
    }
    return text;
}

/// A property for each key, as an artist would write them. Data that is not a JSON object is added whole, as text.
void addData(GltfExtras& extras, const std::string& data) {
    if (data.empty()) return;
    const JsonFile file(data, "data");
    if (!file.root().isObject()) {
        extras.emplace("data", data);
        return;
    }
    for (const auto& [key, value] : file.root().members())
        extras.emplace("piton_data_" + std::string(key), value.isText() ? value.text() : value.dump());
}

} // namespace

Affine toModellerSpace(const Path& level, const ImportSettings& settings) {
    const std::string extension = lowerCase(level.extension().string());
    const bool mayStateAxes = extension == ".fbx" || extension == ".dae";
    const Model model = mayStateAxes && settings.up == UpAxis::Z ? readModel(level) : Model{};
    const Affine toFile = rootOf(model, settings).inverted();
    // A modelling tool imports PLY and STL unchanged, with Z up. It rotates the other formats just as it does a GLB.
    return extension == ".ply" || extension == ".stl" ? kFromZUp * toFile : model.axes * toFile;
}

Exported exportedFrom(GlbWriter& glb) {
    return {glb.bytes(), glb.model.nodes.empty()};
}

Exported anchorsAsGlb(const GraphDoc& graph, const Affine& fromLevel) {
    GlbWriter glb;
    for (const AnchorDoc& anchor : graph.anchors) {
        const Curve curve = curveInLevel(graph, anchor);
        const Transform pose{
            fromLevel.point(curve.points.front()),
            lookRotation(unit(fromLevel.direction(-heading(curve.normals.front()))), unit(fromLevel.y))};
        const auto inNode = [&](const Vec3& point) { return narrowed(pose.toLocal(fromLevel.point(point))); };
        const std::vector<cooked::Knot> knots = flatten(curve);
        std::vector<Float3> ends;
        for (std::size_t i = 1; i < knots.size(); ++i)
            ends.insert(ends.end(), {inNode(knots[i - 1].point), inNode(knots[i].point)});
        const std::vector<std::string_view> actions = actionNames(anchor.actions);
        // Lists are joined with commas, since Blender shows a list of strings badly as a custom property. The names are
        // those that the importer reads.
        GltfExtras extras;
        extras.emplace("piton_type", anchor.type);
        extras.emplace("piton_actions", joined(std::vector<std::string>(actions.begin(), actions.end())));
        extras.emplace("piton_tags", joined(anchor.tags));
        extras.emplace("body", anchor.body);
        for (const auto& [name, size] : {std::pair{"height", anchor.height}, {"depth", anchor.depth}})
            if (size != 0) extras.emplace(name, size);
        const Vec3 colour = anchorStyles()[styleOf(anchor, graph.profile)].colour;
        using Value = tinygltf::Value;
        extras.emplace("colour", Value::Array{Value(colour.x), Value(colour.y), Value(colour.z)});
        addData(extras, anchor.data);
        const int mesh = ends.empty() ? -1 : glb.addMesh(anchor.id, {glb.primitiveOf(ends, TINYGLTF_MODE_LINE)});
        glb.addRoot(gltfNode(anchor.id, pose, mesh, extras));
    }
    return exportedFrom(glb);
}

Exported collisionAsGlb(const Level& level) {
    GlbWriter glb;
    for (const Group& group : level.groups) glb.addGroup(level, group);
    return exportedFrom(glb);
}

} // namespace piton
