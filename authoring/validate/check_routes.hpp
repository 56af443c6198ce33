// The checks that need a character: routes, what can be reached from the starts, and the bot's play.
#pragma once
#include "authoring/routes/route.hpp"
#include "authoring/validate/validate.hpp"

namespace piton {

/// Whatever the bot plays in either is added to `played`.
std::vector<Finding> checkRoutes(const World& world, const ValidateOptions& options, Played& played);
std::vector<Finding> checkByPlay(const World& world, const ValidateOptions& options, Played& played);

/// A point of an edit, in level space; nothing where its node is gone.
std::optional<Vec3> pointInLevel(Vec3 point, const EditFrame& frame, const Level& level);

} // namespace piton
