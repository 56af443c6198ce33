// Why there is no route: the move that comes closest to joining a start to its goal.
#pragma once
#include "runtime/ai/route_query.hpp"

#include <string>

namespace piton {

struct NearMiss {
    Vec3 from;
    AnchorRef fromAnchor; ///< Empty if the move starts on the ground.
    AnchorRef toAnchor;   ///< Empty if no move comes close; `from` is then the reachable point nearest to the goal.
    Refusal refusal;
};

/// Searches from both ends of a route that has none.
NearMiss findNearMiss(const Context& context, WayMap& map, const RouteWish& wish);

/// "from 'a' to 'b', the leap needs 1.7 m; climb.leapUp is 1.5".
std::string describe(const NearMiss& miss, const Scene& scene);

} // namespace piton
