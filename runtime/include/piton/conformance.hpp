// A test for a CollisionWorld of your own. Build the scene in your physics, with nothing else in it, and check it.
#pragma once

#include "piton/collision.hpp"

#include <string>

namespace piton {

struct ConformanceMesh {
    std::vector<float> positions;       ///< X, Y and Z of each vertex, in the space of `state.pose`.
    std::vector<std::uint32_t> indices; ///< Three for each triangle, anticlockwise as seen from outside.
    BodyId body = kStillBody;
    BodyState state; ///< Give a body this velocity and spin, but do not step the physics.
};

/// The first mesh is the still level, and the second a moving body.
std::vector<ConformanceMesh> conformanceScene();

struct BrokenAssumption {
    std::string_view name; ///< Such as "ray-normal". docs/physics.md lists them.
    std::string message;   ///< What Piton assumes, and the query whose answer was otherwise.
};

/// Empty if the world conforms. A game with no moving bodies leaves the second mesh out, and `hasBody` off.
std::vector<BrokenAssumption> checkConformance(const CollisionWorld& world, bool hasBody = true);

} // namespace piton
