// The explorer, and a crowd's routes.
#include "authoring/routes/reach.hpp"
#include "authoring/routes/wayfinder.hpp"
#include "tests/benchmarks/bench.hpp"
#include "tests/support/crowd.hpp"

#include <ctime>

namespace piton::bench {
namespace {

/// Below an anchor, a third of the way up the level.
RoutePlace lowGroundOf(Wayfinder& finder) {
    std::vector<RoutePlace> places;
    for (const LinkDoc& link : finder.world.tiles()[0].doc.links)
        if (const auto place = link.ground && link.from.empty() ? finder.router.locate(*link.ground) : std::nullopt)
            places.push_back(*place);
    std::ranges::stable_sort(places, {}, [](const RoutePlace& place) { return place.point.y; });
    return places.at(places.size() / 3);
}

void exploreOnce(const World& world, unsigned threads) {
    const auto limit = limitThreads(threads);
    Wayfinder finder(world);
    benchmark::DoNotOptimize(findReach(finder.exploreFrom(lowGroundOf(finder)), 0));
}

void exploreLevels(benchmark::State& state) {
    while (state.KeepRunning())
        for (const RealLevel& level : realLevels()) {
            const Tile tile = bakeTile(level);
            const World world({&tile, 1});
            const std::clock_t before = std::clock();
            race(state, {{"one", [&] { exploreOnce(world, 1); }}}, 1);
            double& slowest = state.counters["slowest"].value;
            slowest = std::max(slowest, double(std::clock() - before) / CLOCKS_PER_SEC);
            race(state, {{"two", [&] { exploreOnce(world, 2); }}}, 1);
        }
}
BENCHMARK(exploreLevels)->Iterations(1)->Unit(benchmark::kSecond);

/// The agents start on the cells nearest to low ground. Their goal is the highest open ground with a route, up to
/// the argument's metres above them.
void crowdToRoof(benchmark::State& state) {
    constexpr std::size_t kAgents = 200;
    const Tile tile = bakeTile(largestLevel());
    const World world({&tile, 1});
    Wayfinder finder(world, {.effort = 0.3});
    const RoutePlace start = lowGroundOf(finder);
    const Explorer& explorer = finder.exploreFrom(start).explorer;
    std::vector<Vec3> open;
    for (const ExploredPlace& place : explorer.places()) {
        const auto isGround = [&](double turn) {
            return explorer.placeAt(place.feet + yawed(kForward, turn)).has_value();
        };
        if (place.kind == PlaceKind::Stay && place.mode == Mode::Ground &&
            std::ranges::all_of(std::array{0, 90, 180, 270}, isGround))
            open.push_back(place.feet);
    }
    std::ranges::stable_sort(open, {}, [](const Vec3& feet) { return -feet.y; });
    const auto hasRoute = [&](const Vec3& to) {
        return to.y < start.point.y + double(state.range(0)) && finder.router.follow(start, {.point = to});
    };
    const Vec3 roof = *std::ranges::find_if(open, hasRoute);
    std::ranges::stable_sort(open, {}, [&](const Vec3& feet) {
        return distance(feet, start.point) + 10 * std::abs(feet.y - start.point.y);
    });
    const Stage stage(world);
    RouteFinder search;
    search.shareGoal(roof);
    std::vector<Vec3> starts;
    for (const Vec3& feet : open)
        if (starts.size() < kAgents &&
            search.find(stage.context(world.profile()), feet, roof, &finder.router.walkways()))
            starts.push_back(feet);
    while (state.KeepRunning())
        state.counters["seconds"] =
            test::secondsForCrowd(stage.context(world.profile()), starts, roof, finder.router.walkways(), {}, 120);
    state.counters["rise"] = roof.y - start.point.y;
}
BENCHMARK(crowdToRoof)->Arg(3)->Arg(100)->Iterations(1)->Unit(benchmark::kSecond);

} // namespace
} // namespace piton::bench
