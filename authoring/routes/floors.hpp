// The ground, by whether a player can get to it: for painting, and for telling where it is out of bounds.
#pragma once

#include "authoring/routes/reach.hpp"
#include "authoring/routes/wayfinder.hpp"

namespace piton {

enum class FloorState : std::uint8_t { Reached, NoWayBack, Unreachable, OutOfBounds };

struct Floor {
    FloorState state = FloorState::Reached;
    std::vector<Vec3> corners; ///< Flat and convex.
};

/// The state of each polygon of the navmesh that is reached.
std::map<std::uint32_t, FloorState> reachedPolygons(LevelWalkways& walkways, const Exploration& exploration,
                                                    const Reach& reach);

/// All ground of the still level. Ground that is out of bounds is `OutOfBounds` only if it is reached.
std::vector<Floor> floorsOf(Wayfinder& finder, const Exploration& exploration, const Reach& reach);

} // namespace piton
