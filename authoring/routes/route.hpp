// Questions to a route map: the way from one place to another, and what can be reached at all.
#pragma once
#include "authoring/routes/route_map.hpp"

namespace piton {

struct NearMiss {
    Vec3 from;
    AnchorRef fromAnchor, toAnchor;
    Refusal refusal;
};

struct Way {
    RestingPlace start, goal;
    std::vector<Hop> hops; ///< As the bot needs them; `stepsOf` gives them as a person does.
    double seconds = 0;
    bool reachable = false;
    std::optional<NearMiss> miss;
};

/// Throws where an end is on no ground or anchor.
Way findWay(RouteMap& map, Vec3 from, Vec3 to);
std::vector<Hop> stepsOf(const Way& way);
/// "from 'a' to 'b', the leap needs 1.7 m; climb.leapUp is 1.5".
std::string describe(const NearMiss& miss, const Scene& scene);
/// "walk, jump 'a', reach 'b', mantle 'b'".
std::string describe(const Way& way, const Scene& scene);

/// Whether the bot gets there.
bool playWay(Bot& bot, RouteMap& map, const Way& way);

struct Reach {
    std::vector<bool> reached;      ///< For each node.
    std::vector<AnchorRef> anchors; ///< That can be held or crossed; sorted.
    std::vector<Vec3> traps;        ///< One point in each patch of ground from which no start can be reached.
};
Reach findReach(RouteMap& map, std::span<const NodeId> starts);

} // namespace piton
