#include "authoring/edits/store.hpp"

#include "authoring/edits/select.hpp"
#include "runtime/geometry/queries.hpp"

#include <unordered_set>

namespace piton {

StoredFrame storedFrameAt(const Terrain& terrain, Vec3 point, bool everyInstance) {
    const Level& level = terrain.level;
    StoredFrame frame;
    double nearest = 2 * kEditReach;
    for (const MeshWorld& world : terrain.worlds) {
        const auto face = world.nearestFace(point, nearest);
        const Part* part = face ? &level.parts[world.group().partOf[*face]] : nullptr;
        if (!face || part->isContext || level.nodes[part->node].id.empty() ||
            !level.nodes[part->node].world.isInvertible())
            continue;
        nearest = distanceToTriangle(point, world.group().faces[*face].triangle());
        const bool onMesh = everyInstance && !level.nodesOf({.mesh = part->mesh}).empty();
        frame = {onMesh ? EditFrame{.mesh = part->mesh} : EditFrame{.node = level.nodes[part->node].id},
                 level.nodes[part->node].world.inverted()};
        if (level.groups[level.nodes[part->node].group].body != world.group().body) frame.body = world.group().body;
    }
    return frame;
}

StoredFrame frameUnder(const Terrain& terrain, const AnchorPoint& lip, bool everyInstance) {
    // Metres. Looking just inside the ledge finds its own mesh, and not another that touches the lip.
    constexpr double kInsideLedge = 0.01;
    return storedFrameAt(terrain, lip.point - lip.normal * kInsideLedge - up(kInsideLedge), everyInstance);
}

Curve storedCurve(Curve inLevel, const Affine& fromLevel) {
    for (Vec3& point : inLevel.points) point = storedPoint(point, fromLevel);
    for (Vec3& normal : inLevel.normals) normal = storedNormal(normal, fromLevel);
    return inLevel;
}

Selector selectorAlong(const Terrain& terrain, const Line& line, bool everyInstance) {
    const AnchorPoint middle = line.at(line.length() / 2);
    const StoredFrame frame = frameUnder(terrain, middle, everyInstance);
    Selector selector{.normal = storedNormal(middle.normal, frame.fromLevel), .frame = frame.name};
    std::vector<Vec3> points;
    for (const cooked::Knot& knot : line.knots) points.push_back(knot.point);
    // A span still matches after a later bake splits or joins the ledge. A point anchor has only its position.
    if (points.size() == 1)
        selector.at = storedPoint(middle.point, frame.fromLevel);
    else
        for (const std::size_t kept : simplify(points, kEditReach / 8))
            selector.span.push_back(storedPoint(points[kept], frame.fromLevel));
    return selector;
}

std::string unusedId(const std::string& stem, const GraphDoc& graph, const Edits& edits) {
    std::unordered_set<std::string_view> taken;
    for (const AnchorDoc& anchor : graph.anchors) taken.insert(anchor.id);
    for (const AddEdit& add : edits.add) taken.insert(add.id);
    for (const RouteEdit& route : edits.routes) taken.insert(route.id);
    for (const StartEdit& start : edits.starts) taken.insert(start.id);
    for (const VolumeEdit& volume : edits.volumes) taken.insert(volume.box.id);
    for (const ChangeEdit& change : edits.change)
        if (change.set.id) taken.insert(*change.set.id);
    for (int number = 1;; ++number)
        if (std::string id = stem + "-" + std::to_string(number); !taken.contains(id)) return id;
}

} // namespace piton
