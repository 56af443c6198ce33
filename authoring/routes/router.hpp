// Routes as an AI character finds them, each followed by the bot before it counts.
#pragma once
#include "authoring/parallel.hpp"
#include "authoring/routes/bounds.hpp"
#include "authoring/routes/level_walkways.hpp"
#include "authoring/routes/near_miss.hpp"
#include "authoring/routes/way.hpp"

namespace piton {

class Router {
public:
    /// Borrows the world.
    Router(const World& world, Progress progress);

    /// The ground at or just below this point, else an anchor near it.
    std::optional<RoutePlace> locate(Vec3 point);
    /// With the bodies in place if it can, and else without those that have no animation.
    std::optional<Way> follow(const RoutePlace& from, const RoutePlace& to);
    /// The same through several places, in order.
    std::optional<Way> follow(std::span<const RoutePlace> stops);
    /// From now on it looks for the easiest way, and not the quickest.
    void preferEasyWays();
    NearMiss missBetween(const RoutePlace& from, const RoutePlace& to);
    LevelWalkways& walkways() { return m_walkways; }

private:
    /// The world at the start of its clock, without these bodies.
    Context contextWithout(std::span<const BodyId> gone);
    std::optional<Scenario> follow(std::span<const RoutePlace> stops, WayMap& map, std::span<const BodyId> gone);
    std::optional<Way> followThroughDoors(std::span<const RoutePlace> stops);
    struct Plan;
    std::optional<Plan> plan(std::span<const RoutePlace> stops, WayMap& map, const Context& context);

    const World& m_world;
    Progress m_progress;
    Stage m_stage;
    LevelWalkways m_walkways;
    std::vector<ExploreGoal> m_hazards;
    RouteCosts m_costs;
    WayMap m_map, m_mapWithoutDoors;
};

} // namespace piton
