// Searches of a route map: the way from one place to another, and what can be reached at all.
#pragma once
#include "authoring/routes/route_map.hpp"

namespace piton {

/// The move that comes closest to joining a start to a goal that it cannot reach, and why it is refused.
struct NearMiss {
    Vec3 from;
    AnchorRef fromAnchor; ///< Empty if the move starts on the ground.
    AnchorRef toAnchor;   ///< Empty if no move comes close; `from` is then the reachable point nearest to the goal.
    Refusal refusal;
};

struct Way {
    RestingPlace start;
    RestingPlace goal;
    std::vector<Hop> hops; ///< In the detail that the bot needs. `stepsOf` gives a shorter list.
    double seconds = 0;
    bool reachable = false;
    std::optional<NearMiss> miss; ///< Only if it is not reachable.
};

/// The quickest way. Throws std::invalid_argument if either end is on no ground or anchor.
Way findWay(RouteMap& map, Vec3 from, Vec3 to);
/// The way that takes these hops of the map, one after the other.
Way wayAlong(const std::vector<Hop>& hops, const RestingPlace& start, const RestingPlace& goal);

/// The hops for a person to read: consecutive walks, shimmies or climbs are merged, and those that go nowhere left out.
std::vector<Hop> stepsOf(const Way& way);
/// "from 'a' to 'b', the leap needs 1.7 m; climb.leapUp is 1.5".
std::string describe(const NearMiss& miss, const Scene& scene);
/// "walk, jump 'a', reach 'b', mantle 'b'".
std::string describe(const Way& way, const Scene& scene);

/// Has the bot follow the way. False if it does not arrive.
bool playWay(Bot& bot, RouteMap& map, const Way& way);

/// Everything that can be reached from a set of starts.
struct Reach {
    std::vector<bool> reached;      ///< For each node.
    std::vector<bool> leadsBack;    ///< For each node: whether a start can be reached from it.
    std::vector<AnchorRef> anchors; ///< Those that a character gets to hold or cross, sorted.
    std::vector<Vec3> traps;        ///< One point in each patch of ground from which no start can be reached.
};
Reach findReach(RouteMap& map, std::span<const NodeId> starts);

} // namespace piton
