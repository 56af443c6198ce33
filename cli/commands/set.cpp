#include "authoring/pipeline/apply_cures.hpp"
#include "authoring/set/set_route.hpp"
#include "cli/commands/commands.hpp"

namespace piton {
namespace {

int runSet(const Call& call) {
    const auto moves = useMoves(call.paths("--moves"));
    const auto threads = limitThreads(call);
    const Tile tile = loadTile(call.text("GRAPH"), call.text("--level"));
    const auto grade = Grade(std::ranges::find(kGradeNames, call.text("--grade", "medium")) - kGradeNames.begin());
    std::optional<ProgressBar> bar(std::in_place, call, tile.path.filename().string());
    const Survey survey = surveyLevel(*tile.terrain, tile.doc.profile, onAllCores(bar->progress));
    const Setting setting =
        setRoute(tile, survey, call.text("--route"), grade, {.progress = bar->progress, .seed = seedOf(call)});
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
    return {"set",
            "Place holds, ledges and pipes for a route of the edits, and bake again.",
            {graphOption(),
             {"--route", "ID", "The route to set. What was set for it before is replaced, unless it is pinned.", true},
             {"--grade", "easy|medium|hard", "Medium by default."},
             {"--seed", "N", "Each seed gives another route. The default is 1."},
             movesOption(),
             levelOption(),
             jobsOption()},
            runSet};
}

} // namespace piton
