#include "authoring/routes/rating.hpp"
#include "authoring/routes/wayfinder.hpp"
#include "authoring/simulate/trace.hpp"
#include "cli/commands/commands.hpp"
#include "formats/text.hpp"
#include "runtime/profile/keys.hpp"

namespace piton {
namespace {

struct RouteCall : Call {
    std::vector<Path> graphs;
    std::optional<Vec3> from, to;
    std::string route, scenario;
    bool play = false;

    void declare(CLI::App& parser) {
        addList(parser, "GRAPH", "", graphs, "A graph, or several as the tiles of one world.")->required();
        addPoint(parser, "--from", from, "On the ground or an anchor.");
        addPoint(parser, "--to", to, "Likewise.");
        addText(parser, "--route", "ID", route, "A route of the edits, in place of those two.");
        parser.add_flag("--play", play, "Say that the bot arrived. A route is always played.");
        addText(parser, "--scenario", "FILE", scenario, "Save the bot's input as a scenario.");
        addEffort(parser);
        addSeed(parser);
        addMoves(parser);
        addFormat(parser);
        addLevel(parser);
        addJobs(parser);
    }
};

JsonObject stepAsJson(const WayStep& step, const Effort& effort) {
    JsonObject json =
        toJson(step).add("seconds", rounded(step.seconds, 100)).add("difficulty", rounded(effort.difficulty, 100));
    if (!effort.setting.empty()) json.add("setting", effort.setting).add("margin", rounded(effort.margin(), 100));
    return json.addAny("rest", effort.isRest);
}

std::string wayAsJson(const Way& way, const Rating& rating, bool tellsArrival) {
    std::vector<JsonObject> steps;
    for (std::size_t i = 0; i < way.steps.size(); ++i) steps.push_back(stepAsJson(way.steps[i], rating.efforts[i]));
    JsonObject json(1);
    json.add("reachable", true)
        .add("grade", kGradeNames[std::size_t(rating.grade)])
        .add("seconds", rounded(rating.seconds, 100));
    json.add("rests", rating.rests())
        .addAny("crux", rating.crux)
        .add("steps", orEmptyList(jsonLines(steps, std::identity())));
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

std::string wayAsText(const Way& way, const Rating& rating, bool tellsArrival) {
    constexpr std::size_t kMoveColumnWidth = 9;
    std::string text = way.gone.empty() ? "" : describeGone(way) + ":\n";
    for (std::size_t i = 0; i < way.steps.size(); ++i) {
        const WayStep& step = way.steps[i];
        const Effort& effort = rating.efforts[i];
        text += step.move;
        text.append(kMoveColumnWidth - std::min(kMoveColumnWidth, step.move.size()), ' ');
        text += " to " + spelled(step.to) + (step.anchor.empty() ? "" : " '" + step.anchor + "'");
        text += effort.setting.empty() ? "\n" : ", " + formatNumber(rounded(effort.margin(), 100)) + " m to spare\n";
    }
    return text + describe(rating, way) + "\n" + (tellsArrival ? "the bot arrived\n" : "");
}

ExpectedRoute routeAskedFor(const RouteCall& call, std::span<const Tile> tiles) {
    const auto from = call.from;
    const auto to = call.to;
    if (!call.route.empty() && !from && !to) return routeNamed(tiles, call.route);
    if (!call.route.empty() || !from || !to) throw std::invalid_argument("Give both --from and --to, or else --route.");
    return {.from = *from, .to = *to};
}

int runRoute(const RouteCall& call) {
    const auto moves = useMoves(call.moves);
    const auto threads = limitThreads(call);
    std::vector<Tile> tiles;
    for (const Path& graph : call.graphs) tiles.push_back(loadTile(graph, tiles.empty() ? call.level : ""));
    const World world(tiles);
    std::optional<ProgressBar> bar(std::in_place, call, tiles[0].path.filename().string());
    Wayfinder finder(world, {bar->progress, effortOf(call), seedOf(call)});
    finder.router.preferEasyWays();
    const ExpectedRoute route = routeAskedFor(call, tiles);
    const std::optional<Way> way = route.via.empty() ? finder.findWay(route.from, route.to) : finder.wayOf(route);
    const NearMiss miss = way ? NearMiss{} : finder.missOf(route);
    bar.reset();

    const bool tellsArrival = call.play || !call.scenario.empty();
    if (!way) {
        call.out << (call.wantsJson() ? missAsJson(miss, world.scene(), tellsArrival)
                                      : "no route: " + describe(miss, world.scene()) + "\n");
        return kAnswerIsNo;
    }
    if (!call.scenario.empty())
        writeFile(outputOf(call.scenario, "--scenario", inputsOf(tiles[0])), writeScenario(way->scenario));
    const Rating rating = rate(world, *way);
    call.out << (call.wantsJson() ? wayAsJson(*way, rating, tellsArrival) : wayAsText(*way, rating, tellsArrival));
    return kFine;
}

} // namespace

Command routeCommand() {
    return commandOf("route", "Find the easiest way from one place to another and grade it, or give the nearest miss.",
                     runRoute);
}

} // namespace piton
