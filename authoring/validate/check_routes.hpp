// The checks that need a character: routes, what can be reached from the starts, and the bot's play.
#pragma once
#include "authoring/routes/wayfinder.hpp"
#include "authoring/validate/validate.hpp"

namespace piton {

/// Whatever the bot plays in either is added to `played`.
std::vector<Finding> checkRoutes(Wayfinder& finder, const ValidateOptions& options, Played& played);
std::vector<Finding> checkByPlay(const World& world, const ValidateOptions& options, Played& played);

} // namespace piton
