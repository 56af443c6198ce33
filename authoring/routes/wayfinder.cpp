#include "authoring/routes/wayfinder.hpp"

#include "formats/text.hpp"

namespace piton {
namespace {

bool isSamePlace(const RoutePlace& a, const RoutePlace& b) {
    return a.mode == b.mode && distance(a.point, b.point) < kSamePlace;
}

/// Whether it went on until its tries were spent.
bool isWhole(const Exploration& exploration) {
    const std::vector<ExploreGoal>& goals = exploration.goals;
    for (std::size_t i = 0; i < goals.size(); ++i)
        if (goals[i].isAwaited && !exploration.entryInto(i)) return true;
    return std::ranges::none_of(goals, &ExploreGoal::isAwaited);
}

} // namespace

Wayfinder::Wayfinder(const World& in, ExploreOptions given)
    : world(in), options(std::move(given)), expected(world.tiles()), router(world, options.progress) {
    for (const Vec3& start : expected.starts)
        if (const auto place = router.locate(start)) m_starts.push_back(*place);
    for (const Bound& bound : expected.outOfBounds) m_goals.push_back(bound.goal);
    for (const ExploreGoal& hazard : hazardsOf(world.tiles())) m_goals.push_back(hazard);
    for (const ExpectedRoute& route : expected.routes)
        if (const auto end = router.locate(route.to)) goalFor(*end);
}

std::size_t Wayfinder::goalFor(const RoutePlace& end) {
    const ExploreGoal goal = goalAt(end, world);
    const auto isSame = [&](const ExploreGoal& other) { return other.mustStay && other.frame == goal.frame; };
    const auto index = std::size_t(std::ranges::find_if(m_goals, isSame) - m_goals.begin());
    if (index == m_goals.size()) m_goals.push_back(goal);
    return index;
}

std::pair<RoutePlace, RoutePlace> Wayfinder::locateEnds(Vec3 from, Vec3 to) {
    const auto start = router.locate(from);
    const auto end = router.locate(to);
    if (!start || !end)
        throw std::invalid_argument("the " + std::string(start ? "end" : "start") + ", " + spelled(start ? to : from) +
                                    ", is on no ground or anchor");
    return {*start, *end};
}

std::optional<Way> Wayfinder::follow(const RoutePlace& from, const RoutePlace& to) {
    for (const auto& [start, end, way] : m_followed)
        if (start == from.point && end == to.point) return way;
    return std::get<2>(m_followed.emplace_back(from.point, to.point, router.follow(from, to)));
}

std::optional<Way> Wayfinder::findWay(Vec3 from, Vec3 to) {
    const auto [start, end] = locateEnds(from, to);
    const std::optional<Way> way = follow(start, end);
    return way ? way : exploreWay(from, to);
}

/// One exploration serves all the routes from a place that will need one.
std::vector<ExploreGoal> Wayfinder::goalsAwaitedFrom(const RoutePlace& start, std::size_t goal) {
    std::vector<ExploreGoal> goals = m_goals;
    goals[goal].isAwaited = true;
    for (const ExpectedRoute& route : m_checksRoutes ? std::span(expected.routes) : std::span<const ExpectedRoute>()) {
        const auto from = router.locate(route.from);
        const auto to = from && isSamePlace(*from, start) ? router.locate(route.to) : std::nullopt;
        if (to && !(route.reachable && follow(start, *to))) goals[goalFor(*to)].isAwaited = true;
    }
    return goals;
}

std::optional<Way> Wayfinder::exploreWay(Vec3 from, Vec3 to) {
    const auto [start, end] = locateEnds(from, to);
    const std::size_t goal = goalFor(end);
    for (const Exploration& earlier : m_explorations) {
        if (goal >= earlier.goals.size()) continue;
        const bool startsThere = std::ranges::any_of(
            earlier.starts, [&, &there = start](const RoutePlace& place) { return isSamePlace(place, there); });
        const auto entry = earlier.entryInto(goal);
        // What has been to this start has been to all that it leads to.
        const bool hasBeenThere = startsThere || (start.mode == Mode::Ground && earlier.explorer.placeAt(start.point));
        if (!entry && hasBeenThere && isWhole(earlier)) return {};
        if (!entry || !startsThere) continue;
        const PlayedWay played = earlier.explorer.wayTo(*entry);
        if (isSamePlace(earlier.starts[played.start], start)) return earlier.wayOf(played);
    }
    const Exploration& own =
        m_explorations.emplace_back(world, std::vector{start}, goalsAwaitedFrom(start, goal), options);
    const auto entry = own.entryInto(goal);
    return entry ? std::optional(own.wayOf(own.explorer.wayTo(*entry))) : std::nullopt;
}

NearMiss Wayfinder::missBetween(Vec3 from, Vec3 to) {
    const auto [start, end] = locateEnds(from, to);
    return router.missBetween(start, end);
}

std::optional<Way> Wayfinder::wayOf(const ExpectedRoute& route) {
    m_checksRoutes = true;
    if (!route.reachable) return exploreWay(route.from, route.to);
    if (route.via.empty()) return findWay(route.from, route.to);
    if (std::optional<Way> way = follow(route)) return way;
    // Each leg is then played by itself. The scenario is that of the last leg which the bot cannot do.
    const std::vector<Vec3> stops = route.stops();
    Way whole;
    for (std::size_t i = 1; i < stops.size(); ++i) {
        const std::optional<Way> leg = findWay(stops[i - 1], stops[i]);
        if (!leg) return {};
        const auto [from, to] = locateEnds(stops[i - 1], stops[i]);
        if (i == 1 || !follow(from, to)) whole.scenario = leg->scenario;
        whole.steps.insert(whole.steps.end(), leg->steps.begin(), leg->steps.end());
        whole.gone.insert(whole.gone.end(), leg->gone.begin(), leg->gone.end());
        whole.seconds += leg->seconds;
    }
    return whole;
}

bool Wayfinder::hasAllStops(const ExpectedRoute& route) {
    return std::ranges::all_of(route.stops(), [&](const Vec3& stop) { return router.locate(stop).has_value(); });
}

std::optional<Way> Wayfinder::follow(const ExpectedRoute& route) {
    std::vector<RoutePlace> places;
    for (const Vec3& stop : route.stops()) places.push_back(locateEnds(stop, stop).first);
    return places.size() == 2 ? follow(places[0], places[1]) : router.follow(places);
}

NearMiss Wayfinder::missOf(const ExpectedRoute& route) {
    const std::vector<Vec3> stops = route.stops();
    std::size_t leg = 1;
    while (leg + 1 < stops.size() && follow({.from = stops[leg - 1], .to = stops[leg]})) ++leg;
    return missBetween(stops[leg - 1], stops[leg]);
}

std::optional<Way> Wayfinder::wayRound(const ExpectedRoute& route, const Vec3& via) {
    const auto [start, end] = locateEnds(route.from, route.to);
    const ExploreGoal passing = goalPassing(locateEnds(via, via).first, world);
    const auto passes = [&](const WayStep& step) {
        constexpr double kSpacing = 0.25; // In metres.
        for (std::size_t i = 1; i < step.points.size(); ++i) {
            const double metres = distance(step.points[i - 1], step.points[i]);
            for (const double along : evenlyAlong(0, metres, kSpacing))
                if (holds(passing, step.points[i - 1] + unit(step.points[i] - step.points[i - 1]) * along)) return true;
        }
        return false;
    };
    if (std::optional<Way> plain = follow(start, end); plain && std::ranges::none_of(plain->steps, passes))
        return plain;
    if (holds(passing, goalAt(start, world).frame.position) || holds(passing, goalAt(end, world).frame.position))
        return {};
    std::vector<ExploreGoal> goals = hazardsOf(world.tiles());
    goals.push_back(passing);
    goals.emplace_back(goalAt(end, world)).isAwaited = true;
    const Exploration round(world, {start}, goals, options);
    m_statsOfOthers = together(m_statsOfOthers, round.explorer.stats());
    const auto entry = round.entryInto(goals.size() - 1);
    return entry ? std::optional(round.wayOf(round.explorer.wayTo(*entry))) : std::nullopt;
}

bool Wayfinder::isFeat(const ExpectedRoute& route, const Way& way) {
    const auto [start, end] = locateEnds(route.from, route.to);
    if (follow(route) || world.animationOf(start.body).first > 0 || world.animationOf(end.body).first > 0) return false;
    const auto lastTimed =
        std::find_if(way.steps.rbegin(), way.steps.rend(), [](const WayStep& step) { return step.clock.has_value(); });
    if (lastTimed == way.steps.rend()) return way.gone.empty();
    // A way may cross a body that it has no need of.
    const auto beyond = router.locate(lastTimed->to);
    return beyond && beyond->body == kStillBody && follow(start, *beyond);
}

Exploration* Wayfinder::fromStarts() {
    if (!m_fromStarts && !m_starts.empty())
        m_fromStarts = &m_explorations.emplace_back(world, m_starts, m_goals, options);
    return m_fromStarts;
}

Exploration& Wayfinder::exploreFrom(const RoutePlace& start) {
    return m_explorations.emplace_back(world, std::vector{start}, m_goals, options);
}

std::optional<ExploreStats> Wayfinder::stats() const {
    std::optional<ExploreStats> all = m_statsOfOthers;
    for (const Exploration& exploration : m_explorations) all = together(all, exploration.explorer.stats());
    return all;
}

} // namespace piton
