#include "authoring/routes/expectations.hpp"

#include "authoring/edits/select.hpp"
#include "formats/text.hpp"

namespace piton {

std::optional<Vec3> pointInLevel(Vec3 point, const EditFrame& frame, const Level& level) {
    const std::vector<Instance> instances = instancesOf(frame, level);
    return instances.empty() ? std::nullopt : std::optional(instances.front().toLevel.point(point));
}

std::vector<Vec3> ExpectedRoute::stops() const {
    std::vector<Vec3> all{from};
    all.insert(all.end(), via.begin(), via.end());
    all.push_back(to);
    return all;
}

std::optional<ExpectedRoute> routeInLevel(const RouteEdit& route, const Level& level) {
    const std::vector<Instance> instances = instancesOf(route.frame, level);
    if (instances.empty()) return {};
    const Affine& toLevel = instances.front().toLevel;
    ExpectedRoute placed{route.id,       toLevel.point(route.from), toLevel.point(route.to), route.reachable, route.via,
                         route.isOnlyWay};
    for (Vec3& point : placed.via) point = toLevel.point(point);
    return placed;
}

Expectations::Expectations(std::span<const Tile> tiles) : outOfBounds(boundsOf(tiles)) {
    for (const Tile& tile : tiles) {
        const Level& level = tile.terrain->level;
        for (const StartEdit& start : tile.recipe.edits.starts)
            if (const auto point = pointInLevel(start.position, start.frame, level)) starts.push_back(*point);
        for (const RouteEdit& edit : tile.recipe.edits.routes)
            if (const auto route = routeInLevel(edit, level)) routes.push_back(*route);
    }
}

ExpectedRoute routeNamed(std::span<const Tile> tiles, const std::string& id) {
    const std::vector<ExpectedRoute> routes = Expectations(tiles).routes;
    std::vector<std::string_view> ids;
    for (const ExpectedRoute& route : routes) {
        if (route.id == id) return route;
        ids.push_back(route.id);
    }
    throw std::invalid_argument(tiles[0].recipe.editsPath.string() + ": has no route '" + id + "'. " +
                                (ids.empty() ? "Add one to \"routes\"." : "Use " + listed(ids) + "."));
}

GraphKey tileAt(std::span<const Tile> tiles, Vec3 point) {
    for (GraphKey key = 0; key < tiles.size(); ++key)
        if (tiles[key].terrain->level.bounds.meets(Box::around(point, 1))) return key;
    return 0;
}

} // namespace piton
