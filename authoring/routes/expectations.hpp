// The starts, routes and bounds of a world's edits, in level space.
#pragma once

#include "authoring/routes/bounds.hpp"
#include "piton/scene.hpp"

namespace piton {

/// A point of an edit, in level space; nothing where its node is gone.
std::optional<Vec3> pointInLevel(Vec3 point, const EditFrame& frame, const Level& level);

struct ExpectedRoute {
    std::string id;
    Vec3 from, to;
    bool reachable = true;
    std::vector<Vec3> via{};
    bool isOnlyWay = false;

    /// Its start, its `via`, and its end.
    std::vector<Vec3> stops() const;
};

/// Nothing where its node is gone.
std::optional<ExpectedRoute> routeInLevel(const RouteEdit& route, const Level& level);

/// An entry whose node is gone is left out.
struct Expectations {
    explicit Expectations(std::span<const Tile> tiles);

    std::vector<Vec3> starts;
    std::vector<ExpectedRoute> routes;
    std::vector<Bound> outOfBounds;
};

/// Throws std::invalid_argument, with the ids that there are, if the edits have no such route.
ExpectedRoute routeNamed(std::span<const Tile> tiles, const std::string& id);

/// The first tile whose level is at this point, or else the first of all.
GraphKey tileAt(std::span<const Tile> tiles, Vec3 point);

} // namespace piton
