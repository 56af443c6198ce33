#include "authoring/pipeline/apply_cures.hpp"
#include "authoring/set/set_route.hpp"
#include "cli/commands/commands.hpp"

namespace piton {
namespace {

struct SetCall : Call {
    std::string graph, route, grade = "medium";

    void declare(CLI::App& parser) {
        addText(parser, "GRAPH", "", graph, kGraphHelp)->required();
        addText(parser, "--route", "ID", route,
                "The route to set. What was set for it before is replaced, unless it is pinned.")
            ->required();
        addText(parser, "--grade", "easy|medium|hard", grade, "Medium by default.");
        addSeed(parser)->description("Each seed gives another route. The default is 1.");
        addMoves(parser);
        addLevel(parser);
        addJobs(parser);
    }
};

int runSet(const SetCall& call) {
    const auto moves = useMoves(call.moves);
    const auto threads = limitThreads(call);
    const Tile tile = loadTile(call.graph, call.level);
    const auto grade = Grade(std::ranges::find(kGradeNames, call.grade) - kGradeNames.begin());
    std::optional<ProgressBar> bar(std::in_place, call, tile.path.filename().string());
    const Survey survey = surveyLevel(*tile.terrain, tile.doc.profile, onAllCores(bar->progress));
    const Setting setting =
        setRoute(tile, survey, call.route, grade, {.progress = bar->progress, .seed = seedOf(call)});
    bar.reset();
    if (!setting.whyNot.empty()) {
        call.err << tile.recipe.editsPath.string() << ": the route '" << setting.route
                 << "' was not set: " << setting.whyNot << ".\n";
        return kAnswerIsNo;
    }
    changeEdits(tile, [&](Edits& edits) { setting.applyTo(edits); });
    call.out << tile.recipe.editsPath.string() << ": set '" << setting.route << "': " << setting.summary << "\n";
    return kFine;
}

} // namespace

Command setCommand() {
    return commandOf("set", "Place holds, ledges and pipes for a route of the edits, and bake again.", runSet);
}

} // namespace piton
