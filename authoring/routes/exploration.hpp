// The runtime's explorer, on a world in Bullet.
#pragma once
#include "authoring/parallel.hpp"
#include "authoring/routes/bot.hpp"
#include "authoring/routes/bounds.hpp"
#include "authoring/routes/way.hpp"

namespace piton {

struct ExploreOptions {
    Progress progress;
    double effort = 1;
    std::uint64_t seed = 1;
};

ExploreGoal goalAt(const RoutePlace& place, const World& world);
/// A fatal goal that every way which passes this place goes through.
ExploreGoal goalPassing(const RoutePlace& place, const World& world);

struct Exploration {
    /// Explores at once. It borrows the world.
    Exploration(const World& in, std::vector<RoutePlace> from, std::vector<ExploreGoal> aims,
                const ExploreOptions& options);

    Way wayOf(const PlayedWay& played) const;
    /// The place at which a goal was entered soonest, with no body gone if that can be.
    std::optional<std::uint32_t> entryInto(std::size_t goal) const;
    /// A link's `at`, with its body at rest.
    Vec3 inLevel(const ExploredLink& link) const;

    const World& world;
    std::vector<RoutePlace> starts;
    std::vector<ExploreGoal> goals;
    Explorer explorer;
};

/// The sums, and the shorter of the times since anything new.
ExploreStats together(const std::optional<ExploreStats>& a, const ExploreStats& b);

/// The bodies with no animation, which the game may take away.
std::vector<BodyId> doorsOf(const World& world);

} // namespace piton
