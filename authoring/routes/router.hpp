// Routes as an AI character finds them, each followed by the bot before it counts.
#pragma once
#include "authoring/parallel.hpp"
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
    NearMiss missBetween(const RoutePlace& from, const RoutePlace& to);
    LevelWalkways& walkways() { return m_walkways; }

private:
    /// The world at the start of its clock, without these bodies.
    Context contextWithout(std::span<const BodyId> gone);
    std::optional<Scenario> follow(const RouteWish& wish, WayMap& map, std::span<const BodyId> gone);
    std::optional<Way> followThroughDoors(const RouteWish& wish);

    const World& m_world;
    Progress m_progress;
    Stage m_stage;
    LevelWalkways m_walkways;
    WayMap m_map, m_mapWithoutDoors;
};

} // namespace piton
