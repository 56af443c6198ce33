// The starts, routes and bounds of a world's edits, in level space.
#pragma once

#include "authoring/tile.hpp"
#include "piton/scene.hpp"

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

    std::vector<Vec3> starts;
    std::vector<ExpectedRoute> routes;
    std::vector<NoClimbBox> outOfBounds;
    std::vector<std::pair<GraphKey, int>> outOfBoundsLines; ///< For each of those: its tile, and its line in the edits.
};

/// The first tile whose level is at this point, or else the first of all.
GraphKey tileAt(std::span<const Tile> tiles, Vec3 point);

} // namespace piton
