#include "authoring/routes/wayfinder.hpp"
#include "authoring/simulate/trace.hpp"
#include "cli/commands/commands.hpp"
#include "formats/text.hpp"

namespace piton {
namespace {

std::string wayAsJson(const Way& way, bool tellsArrival) {
    JsonObject json(1);
    json.add("reachable", true).add("steps", orEmptyList(jsonLines(way.steps, [](const WayStep& step) {
                                        return toJson(step);
                                    })));
    if (tellsArrival) json.add("arrived", true);
    return json.addAny("gone", way.gone).text() + "\n";
}

std::string missAsJson(const NearMiss& miss, const Scene& scene, bool tellsArrival) {
    constexpr double kMillimetresPerMetre = 1e3; // Places are printed to the millimetre.
    JsonObject json(1);
    json.add("reachable", false).add("steps", RawJson{"[]"});
    if (tellsArrival) json.add("arrived", false);
    json.add("nearestMiss", JsonObject()
                                .add("start", rounded(miss.from, kMillimetresPerMetre))
                                .addAny("from", scene.anchor(miss.fromAnchor).id)
                                .addAny("to", scene.anchor(miss.toAnchor).id)
                                .addMembers(toJson(miss.refusal)));
    return json.text() + "\n";
}

std::string wayAsText(const Way& way, bool tellsArrival) {
    constexpr std::size_t kMoveColumnWidth = 9;
    std::string text = way.gone.empty() ? "" : describeGone(way) + ":\n";
    for (const WayStep& step : way.steps) {
        text += step.move;
        text.append(kMoveColumnWidth - std::min(kMoveColumnWidth, step.move.size()), ' ');
        text += " to " + spelled(step.to) + (step.anchor.empty() ? "" : " '" + step.anchor + "'") + "\n";
    }
    return text + (tellsArrival ? "the bot arrived\n" : "");
}

int runRoute(const Call& call) {
    const auto moves = useMoves(call.paths("--moves"));
    const auto threads = limitThreads(call);
    const Vec3 from = call.point("--from").value_or(Vec3{});
    const Vec3 to = call.point("--to").value_or(Vec3{});
    std::vector<Tile> tiles;
    for (const Path& graph : call.paths("GRAPH"))
        tiles.push_back(loadTile(graph, tiles.empty() ? call.text("--level") : ""));
    const World world(tiles);
    std::optional<ProgressBar> bar(std::in_place, call, tiles[0].path.filename().string());
    Wayfinder finder(world, {bar->progress, effortOf(call), seedOf(call)});
    const std::optional<Way> way = finder.findWay(from, to);
    const NearMiss miss = way ? NearMiss{} : finder.missBetween(from, to);
    bar.reset();

    const bool tellsArrival = call.has("--play") || call.has("--scenario");
    if (!way) {
        call.out << (wantsJson(call) ? missAsJson(miss, world.scene(), tellsArrival)
                                     : "no route: " + describe(miss, world.scene()) + "\n");
        return kAnswerIsNo;
    }
    if (call.has("--scenario"))
        writeFile(outputOf(call, "--scenario", inputsOf(tiles[0])), writeScenario(way->scenario));
    call.out << (wantsJson(call) ? wayAsJson(*way, tellsArrival) : wayAsText(*way, tellsArrival));
    return kFine;
}

} // namespace

Command routeCommand() {
    return {"route",
            "Find the walks and moves from one place to another, or the nearest miss.",
            {{"GRAPH", "", "A graph, or several as the tiles of one world.", true, true},
             {"--from", "X,Y,Z", "On the ground or an anchor.", true},
             {"--to", "X,Y,Z", "Likewise.", true},
             {"--play", "", "Say that the bot arrived. A route is always played."},
             {"--scenario", "FILE", "Save the bot's input as a scenario."},
             effortOption(),
             seedOption(),
             movesOption(),
             jsonOption(),
             levelOption(),
             jobsOption()},
            runRoute};
}

} // namespace piton
