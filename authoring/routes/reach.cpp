#include "authoring/routes/reach.hpp"

#include <numeric>

namespace piton {
namespace {

/// Whether all that a place leads to is within a body's length of it.
bool isStuckAt(const Maze& maze, std::uint32_t first, const Exploration& exploration) {
    const double near = exploration.world.profile().body.height;
    std::vector<std::uint32_t> found{first};
    for (std::size_t i = 0; i < found.size(); ++i)
        for (const std::uint32_t link : maze.linksFrom(found[i])) {
            const std::uint32_t to = maze.links()[link].to;
            const ExploredPlace& place = maze.places()[to];
            const bool dies = place.kind == PlaceKind::Void ||
                              (place.kind == PlaceKind::Goal && exploration.goals[place.goal].isFatal);
            if (dies || length(flat(place.feet - maze.places()[first].feet)) > near) return false;
            if (std::ranges::count(found, to) == 0) found.push_back(to);
        }
    return true;
}

/// The first reached of each group of places that lie together.
std::vector<std::uint32_t> onePerSpot(const Maze& maze, const std::vector<std::uint32_t>& places) {
    std::vector<Site> sites;
    sites.reserve(places.size());
    for (const std::uint32_t place : places) sites.push_back({maze.places()[place].feet});
    std::vector<std::uint32_t> firsts;
    for (const std::vector<std::size_t>& cluster : clustersOf(sites)) firsts.push_back(places[cluster.front()]);
    return firsts;
}

/// The first ground of each group of these places that links join.
std::vector<std::uint32_t> onePerTrap(const Maze& maze, const std::vector<bool>& isCutOff) {
    constexpr int kFewestCells = 2; // Less ground than this, such as the top of a post, is not reported.
    std::vector<std::uint32_t> leaders(isCutOff.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leaderOf = [&](std::uint32_t place) {
        for (; leaders[place] != place; place = leaders[place]) leaders[place] = leaders[leaders[place]];
        return place;
    };
    for (const ExploredLink& link : maze.links())
        if (isCutOff[link.from] && isCutOff[link.to]) leaders[leaderOf(link.to)] = leaderOf(link.from);
    std::map<std::uint32_t, std::vector<std::uint32_t>> grounds;
    for (std::uint32_t i = 0; i < isCutOff.size(); ++i)
        if (isCutOff[i] && maze.places()[i].mode == Mode::Ground && !maze.places()[i].isFleeting)
            grounds[leaderOf(i)].push_back(i);
    std::vector<std::uint32_t> traps;
    for (const auto& [leader, cells] : grounds)
        if (cells.size() >= kFewestCells) traps.push_back(cells.front());
    std::sort(traps.begin(), traps.end());
    return traps;
}

} // namespace

Reach findReach(Exploration& exploration, std::size_t volumes) {
    Reach reach{exploration.explorer.findWaysBack()};
    const Maze maze(exploration);
    for (const ExploredLink& link : maze.links()) reach.anchors.insert(link.anchor);
    for (const AnchorRef anchor : exploration.explorer.crossed()) reach.anchors.insert(anchor);
    std::vector<bool> isCutOff(maze.places().size());
    for (std::uint32_t i = 0; i < maze.places().size(); ++i) {
        const ExploredPlace& place = maze.places()[i];
        reach.anchors.insert(place.anchor);
        reach.bodies.insert(place.body);
        if (isInAny(std::span(exploration.goals).first(volumes), place.feet)) continue;
        isCutOff[i] = place.kind == PlaceKind::Stay && !reach.leadsBack[i];
        if (place.kind == PlaceKind::Through) reach.through.push_back(i);
        if (place.kind == PlaceKind::Hanging || (isCutOff[i] && isStuckAt(maze, i, exploration))) {
            reach.stuck.push_back(i);
            isCutOff[i] = false;
        }
    }
    reach.traps = onePerTrap(maze, isCutOff);
    reach.stuck = onePerSpot(maze, reach.stuck);
    reach.through = onePerSpot(maze, reach.through);
    return reach;
}

} // namespace piton
