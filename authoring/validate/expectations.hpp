// The starts, routes and bounds of a world's edits, in level space.
#pragma once

#include "authoring/routes/leaks.hpp"

namespace piton {

/// A point of an edit, in level space; nothing where its node is gone.
std::optional<Vec3> pointInLevel(Vec3 point, const EditFrame& frame, const Level& level);

struct ExpectedRoute {
    std::string id;
    Vec3 from, to;
    bool reachable = true;
};

/// An entry whose node is gone is left out.
struct Expectations {
    explicit Expectations(std::span<const Tile> tiles);

    /// Those of the starts that are on ground or an anchor.
    std::vector<std::pair<NodeId, RestingPlace>> startsOn(RouteMap& map) const;
    /// The routes that are as expected, each with its way.
    std::vector<std::pair<const ExpectedRoute*, Way>> routesMetOn(RouteMap& map) const;
    std::vector<Leak> leaksOn(RouteMap& map, const std::set<AnchorRef>& kept = {}) const;

    std::vector<Vec3> starts;
    std::vector<ExpectedRoute> routes;
    std::vector<NoClimbBox> outOfBounds;
    std::vector<std::pair<GraphKey, int>> outOfBoundsLines; ///< For each of those: its tile, and its line in the edits.
};

/// The first tile whose level is at this point, or else the first of all.
GraphKey tileAt(std::span<const Tile> tiles, Vec3 point);

} // namespace piton
