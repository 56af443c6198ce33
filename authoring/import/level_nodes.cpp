// The first half of assembling a level: its nodes get their ids and places.
#include "authoring/import/level.hpp"

namespace piton {
namespace {

constexpr std::size_t kMostFaces = 50'000'000;

void requireWithinLimits(const Model& model, const std::string& name) {
    std::vector<std::size_t> depths;
    std::size_t faces = 0;
    for (const ModelNode& node : model.nodes) {
        depths.push_back(node.parent < 0 ? 0 : depths[std::size_t(node.parent)] + 1);
        for (const std::uint32_t mesh : node.meshes) faces += model.meshes.at(mesh).triangles.size() / 3;
        if (depths.back() > kDeepestNode)
            throw FileError(name + ": its nodes are nested more than 1000 deep. Flatten the hierarchy.");
    }
    if (faces > kMostFaces) throw FileError(name + ": has more than 50 million triangles. Split it into tiles.");
}

void nameNodes(Level& level, const Model& model) {
    std::unordered_map<std::string, int> names;
    std::unordered_map<std::string, int> ids;
    for (const ModelNode& node : model.nodes) ++names[node.name];
    for (const ModelNode& node : model.nodes) {
        std::string id = node.name;
        for (int above = node.parent; model.idsArePaths && names[node.name] > 1 && above > 0;
             above = model.nodes[std::size_t(above)].parent)
            id.insert(0, model.nodes[std::size_t(above)].name + "/");
        if (const int count = ++ids[id]; count > 1) id += "#" + std::to_string(count);
        level.nodes.push_back(
            {std::move(id), (node.parent < 0 ? level.root : level.nodes[std::size_t(node.parent)].world) * node.local});
    }
}

void indexNodes(Level& level, const Model& model) {
    for (std::uint32_t i = 0; i < model.nodes.size(); ++i) {
        level.nodesById.emplace(level.nodes[i].id, i);
        for (const std::uint32_t mesh : model.nodes[i].meshes) level.nodesByMesh.emplace(model.meshes[mesh].name, i);
    }
    std::unordered_map<std::string, int> counts;
    for (std::uint32_t i = 0; i < model.nodes.size(); ++i) {
        const std::string& former = model.nodes[i].formerName;
        if (former.empty()) continue;
        const int count = ++counts[former];
        const std::string id = count == 1 ? former : former + "#" + std::to_string(count);
        if (!level.nodesById.contains(id)) level.nodesById.emplace(id, i);
        level.nodesByMesh.emplace(former, i);
    }
}

Box boundsOfMesh(const ModelMesh& mesh, const Affine& world) {
    // Meshes may share their vertices, so only the triangles tell which are this one's.
    std::vector<std::uint8_t> isUsed(mesh.vertices.size());
    for (const std::uint32_t corner : mesh.triangles) isUsed[corner] = 1;
    Box bounds;
    for (std::size_t i = 0; i < isUsed.size(); ++i)
        if (const Vec3 point = world.point(widened(mesh.vertices[i]));
            isUsed[i] && dot(point, point) < squared(kFarthestPlace))
            bounds.add(point);
    return bounds;
}

void measureNodes(Level& level, const Model& model) {
    std::vector<Box> below(model.nodes.size());
    for (std::size_t i = model.nodes.size(); i-- > 0;) {
        LevelNode& node = level.nodes[i];
        for (const std::uint32_t mesh : model.nodes[i].meshes)
            node.bounds.add(boundsOfMesh(model.meshes[mesh], node.world));
        below[i].add(node.bounds);
        if (node.bounds.empty()) node.bounds = below[i];
        if (node.bounds.empty())
            node.bounds = Box::around(length(node.world.origin) < kFarthestPlace ? node.world.origin : Vec3{}, 0);
        if (const int parent = model.nodes[i].parent; parent >= 0) below[std::size_t(parent)].add(below[i]);
    }
}

} // namespace

Affine rootOf(const Model& model, const ImportSettings& settings) {
    const double s = settings.scale.value_or(1);
    const Affine scale{{s, 0, 0}, {0, s, 0}, {0, 0, s}, {}};
    const bool turnsByFlag = settings.up == UpAxis::Z && !model.statesOtherUp();
    return turnsByFlag ? scale * kFromZUp * model.axes : scale * model.axes;
}

Level placeNodes(std::shared_ptr<const Model> model, const ImportSettings& settings, const std::string& name) {
    requireWithinLimits(*model, name);
    Level level;
    level.warnings = model->warnings;
    level.root = rootOf(*model, settings);
    nameNodes(level, *model);
    indexNodes(level, *model);
    measureNodes(level, *model);
    level.model = std::move(model);
    return level;
}

} // namespace piton
