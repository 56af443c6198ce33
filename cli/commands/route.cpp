#include "authoring/routes/route.hpp"

#include "authoring/routes/way_step.hpp"
#include "authoring/simulate/trace.hpp"
#include "cli/commands/commands.hpp"
#include "formats/text.hpp"

namespace piton {
namespace {

std::string wayAsJson(const Way& way, RouteMap& map, std::optional<bool> arrived) {
    constexpr double kMillimetresPerMetre = 1e3; // Places are printed to the millimetre.
    const Scene& scene = map.world().scene();
    const RawJson steps = jsonLines(reportedSteps(way, map), [](const WayStep& step) { return toJson(step); });
    JsonObject json(1);
    json.add("reachable", way.reachable).add("steps", orEmptyList(steps)).addAny("arrived", arrived);
    if (way.miss)
        json.add("nearestMiss", JsonObject()
                                    .add("start", rounded(way.miss->from, kMillimetresPerMetre))
                                    .addAny("from", scene.anchor(way.miss->fromAnchor).id)
                                    .addAny("to", scene.anchor(way.miss->toAnchor).id)
                                    .addMembers(toJson(way.miss->refusal)));
    return json.text() + "\n";
}

std::string wayAsText(const Way& way, const Scene& scene) {
    if (!way.reachable) return "no route" + (way.miss ? ": " + describe(*way.miss, scene) : "") + "\n";
    constexpr std::size_t kMoveColumnWidth = 10;
    std::string text;
    for (const Hop& hop : stepsOf(way)) {
        text += hop.move;
        text.append(kMoveColumnWidth - hop.move.size(), ' ');
        text += "to " + spelled(hop.to.point);
        if (hop.anchor) text += " '" + std::string(scene.anchor(hop.anchor).id) + "'";
        text += "\n";
    }
    return text;
}

int runRoute(const Call& call) {
    const auto threads = limitThreads(call);
    const Vec3 from = call.point("--from").value_or(Vec3{});
    const Vec3 to = call.point("--to").value_or(Vec3{});
    std::vector<Tile> tiles;
    for (const Path& graph : call.paths("GRAPH"))
        tiles.push_back(loadTile(graph, tiles.empty() ? call.text("--level") : ""));
    const World world(tiles);
    std::optional<ProgressBar> bar(std::in_place, call, tiles[0].path.filename().string());
    RouteMap map(world, bar->progress);
    const Way way = findWay(map, from, to);
    bar.reset();

    Stage stage(world);
    Bot bot(stage, world);
    std::optional<bool> arrived;
    if (call.has("--play") || call.has("--scenario")) arrived = playWay(bot, map, way);
    if (call.has("--scenario") && way.reachable)
        writeFile(outputOf(call, "--scenario", inputsOf(tiles[0])), writeScenario(bot.scenario()));
    call.out << (wantsJson(call) ? wayAsJson(way, map, arrived) : wayAsText(way, world.scene()));
    if (arrived && way.reachable && !wantsJson(call))
        call.out << (*arrived ? "the bot arrived" : "the bot did not arrive: " + bot.trouble()) << "\n";
    return way.reachable && arrived.value_or(true) ? kFine : kAnswerIsNo;
}

} // namespace

Command routeCommand() {
    return {"route",
            "Find the walks and moves from one place to another, or the nearest miss.",
            {{"GRAPH", "", "A graph, or several as the tiles of one world.", true, true},
             {"--from", "X,Y,Z", "On the ground or an anchor.", true},
             {"--to", "X,Y,Z", "Likewise.", true},
             {"--play", "", "Have the bot follow it on the real runtime."},
             {"--scenario", "FILE", "Play it, and save the bot's input as a scenario."},
             jsonOption(),
             levelOption(),
             jobsOption()},
            runRoute};
}

} // namespace piton
