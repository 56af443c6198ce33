// Finds and proves the edits that close a leak, or mend a route.
#pragma once

#include "authoring/validate/expectations.hpp"
#include "authoring/validate/finding.hpp"
#include "authoring/validate/trial.hpp"

namespace piton {

struct LeakCure {
    std::shared_ptr<const Cure> cure;
    std::string whyNone; ///< If there is no cure.
};

/// One for each leak. With all of them applied, those leaks are gone and the routes that held still hold.
std::vector<LeakCure> closeLeaks(std::span<const Leak> leaks, RouteMap& map, const Expectations& expected,
                                 Trials& trials);

/// One or two holds, with which the bot arrives, and which open no leak and no route that must be unreachable. Null if
/// none were found. `broken` is the route's way as it is. `earlier` has the entries of other cures, whose ids are
/// taken.
std::shared_ptr<const Cure> mendRoute(const Way& broken, RouteMap& map, const Expectations& expected, Trials& trials,
                                      const Edits& earlier);

} // namespace piton
