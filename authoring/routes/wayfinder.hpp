// All questions about the ways in one world. It keeps its explorations, so that no question pays for one twice.
#pragma once
#include "authoring/routes/expectations.hpp"
#include "authoring/routes/exploration.hpp"
#include "authoring/routes/router.hpp"

#include <deque>

namespace piton {

class Wayfinder {
public:
    /// Borrows the world.
    explicit Wayfinder(const World& in, ExploreOptions given = {});

    /// Throws std::invalid_argument if either is on no ground or anchor.
    std::pair<RoutePlace, RoutePlace> locateEnds(Vec3 from, Vec3 to);
    /// The route that the bot follows or, if it has none, any way that the explorer finds. Throws as `locateEnds`.
    std::optional<Way> findWay(Vec3 from, Vec3 to);
    /// The explorer's way alone.
    std::optional<Way> exploreWay(Vec3 from, Vec3 to);
    /// Why there is none.
    NearMiss missBetween(Vec3 from, Vec3 to);
    /// The way of a route that must be reachable, or that spoils one which must not be.
    std::optional<Way> wayOf(const ExpectedRoute& route);

    /// Whether a route's ends and its `via` are all on ground or anchors.
    bool hasAllStops(const ExpectedRoute& route);
    /// The bot's way through all of them.
    std::optional<Way> follow(const ExpectedRoute& route);
    /// Why the bot has none.
    NearMiss missOf(const ExpectedRoute& route);
    /// A way between a route's ends that misses this point of its `via`.
    std::optional<Way> wayRound(const ExpectedRoute& route, const Vec3& via);

    /// Whether a route's way is one that only the explorer finds, and not just because a body has to be waited for.
    bool isFeat(const ExpectedRoute& route, const Way& way);

    /// From the world's starts; null if none is on ground or an anchor. Its first goals are `expected.outOfBounds`.
    Exploration* fromStarts();
    /// From one place, with the same goals.
    Exploration& exploreFrom(const RoutePlace& start);
    /// Of all explorations so far; nothing if there were none.
    std::optional<ExploreStats> stats() const;

    const World& world;
    const ExploreOptions options;
    const Expectations expected;
    Router router;

private:
    std::size_t goalFor(const RoutePlace& end);
    std::optional<Way> follow(const RoutePlace& from, const RoutePlace& to);
    std::vector<ExploreGoal> goalsAwaitedFrom(const RoutePlace& start, std::size_t goal);

    std::vector<RoutePlace> m_starts;
    std::vector<ExploreGoal> m_goals;
    std::deque<Exploration> m_explorations;
    std::optional<ExploreStats> m_statsOfOthers; ///< Of those that served one question, and were not kept.
    Exploration* m_fromStarts = nullptr;
    bool m_checksRoutes = false; ///< One expected route has been asked for, so the others will be.
    std::vector<std::tuple<Vec3, Vec3, std::optional<Way>>> m_followed;
};

} // namespace piton
