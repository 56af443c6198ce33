#include "authoring/routes/expectations.hpp"

#include "authoring/edits/select.hpp"

namespace piton {

std::optional<Vec3> pointInLevel(Vec3 point, const EditFrame& frame, const Level& level) {
    const std::vector<Instance> instances = instancesOf(frame, level);
    return instances.empty() ? std::nullopt : std::optional(instances.front().toLevel.point(point));
}

Expectations::Expectations(std::span<const Tile> tiles) {
    for (GraphKey key = 0; key < tiles.size(); ++key) {
        const Edits& edits = tiles[key].recipe.edits;
        const Level& level = tiles[key].terrain->level;
        for (const StartEdit& start : edits.starts)
            if (const auto point = pointInLevel(start.position, start.frame, level)) starts.push_back(*point);
        for (const RouteEdit& route : edits.routes) {
            const auto from = pointInLevel(route.from, route.frame, level);
            const auto to = pointInLevel(route.to, route.frame, level);
            if (from && to) routes.push_back({route.id, *from, *to, route.reachable});
        }
        for (const VolumeEdit& volume : edits.volumes) {
            if (volume.kind != VolumeKind::OutOfBounds) continue;
            for (const Instance& instance : instancesOf(volume.frame, level)) {
                outOfBounds.push_back(transformed(volume.box, instance.toLevel));
                outOfBoundsLines.emplace_back(key, volume.line);
            }
        }
    }
}

GraphKey tileAt(std::span<const Tile> tiles, Vec3 point) {
    for (GraphKey key = 0; key < tiles.size(); ++key)
        if (tiles[key].terrain->level.bounds.meets(Box::around(point, 1))) return key;
    return 0;
}

} // namespace piton
