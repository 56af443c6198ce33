// The ground, by whether a player can get to it: for painting, and for telling where it is out of bounds.
#pragma once

#include "authoring/routes/route.hpp"

namespace piton {

/// The part of a flat, convex piece of ground on which a body stands inside a volume. Empty if there is none.
std::vector<Vec3> standingInside(std::vector<Vec3> ground, const NoClimbBox& volume, const Tuning& tuning);

enum class FloorState : std::uint8_t { Reached, NoWayBack, Unreachable, OutOfBounds };

struct Floor {
    FloorState state = FloorState::Reached;
    std::vector<Vec3> corners; ///< Flat and convex.
};

/// All ground of the still level. Ground that is out of bounds is `OutOfBounds` only if it is reached.
std::vector<Floor> floorsOf(RouteMap& map, const Reach& reach, std::span<const NoClimbBox> outOfBounds);

} // namespace piton
