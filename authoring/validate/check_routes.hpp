// The checks that need a character: routes, reach, and proof by play.
#pragma once
#include "authoring/routes/route.hpp"
#include "authoring/validate/validate.hpp"

namespace piton {

/// Both add to `played` where the options ask for play.
std::vector<Finding> checkRoutes(const World& world, const ValidateOptions& options, Played& played);
std::vector<Finding> checkByPlay(const World& world, const ValidateOptions& options, Played& played);

/// A point of an edit, in level space; nothing where its node is gone.
std::optional<Vec3> pointInLevel(Vec3 point, const EditFrame& frame, const Level& level);

} // namespace piton
