// Finds and proves the edits that close a leak, or mend a route.
#pragma once

#include "authoring/routes/leaks.hpp"
#include "authoring/validate/finding.hpp"
#include "authoring/validate/trial.hpp"

namespace piton {

struct LeakCure {
    std::shared_ptr<const Cure> cure;
    std::string whyNone; ///< If there is no cure.
};

/// A route that must be reachable, and is.
struct HeldRoute {
    ExpectedRoute route;
    Way way;
    bool isFeat = false;
};

/// The leaks from the starts; none if there is no start.
std::vector<Leak> leaksOf(Wayfinder& finder, const std::set<AnchorRef>& kept = {});

/// One for each leak. With all of them applied, those leaks are gone and the routes that held still hold.
std::vector<LeakCure> closeLeaks(std::span<const Leak> leaks, const World& world, std::span<const HeldRoute> routes,
                                 Trials& trials);

/// What a change to a world has opened that must stay shut, for a message. Empty if nothing.
std::string whatOpens(Wayfinder& before, Wayfinder& after);

/// One or two holds, with which the bot arrives, and which open no leak and no route that must be unreachable. Null if
/// none were found. `earlier` has the entries of other cures, whose ids are taken.
std::shared_ptr<const Cure> mendRoute(const ExpectedRoute& route, const NearMiss& miss, Wayfinder& finder,
                                      Trials& trials, const Edits& earlier);

} // namespace piton
