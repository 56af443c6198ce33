#include "authoring/pipeline/summary.hpp"
#include "cli/commands/commands.hpp"

#include <iomanip>

namespace piton {
namespace {

void listTransitions(std::ostream& out, const GraphDoc& graph) {
    const auto row = [&](std::string_view links, std::string_view from, std::string_view to, std::string_view move,
                         std::string_view direction, const std::string& clip) {
        out << std::right << std::setw(7) << links << "  " << std::left << std::setw(9) << from << ' ' << std::setw(9)
            << to << ' ' << std::setw(7) << move << std::setw(11) << direction << clip << "\n";
    };
    row("links", "from", "to", "move", "direction", "clip");
    for (const TransitionUse& use : transitionsIn(graph)) {
        const bool isExactMatch =
            !use.clip->from.empty() && !use.clip->to.empty() && use.clip->direction != Direction::Any;
        row(std::to_string(use.links), use.from, use.to, nameOf(use.move), nameOf(use.direction),
            use.clip->name + (isExactMatch ? "" : " (fallback)"));
    }
}

int describeLevel(const Call& call, const Path& path) {
    Recipe recipe = loadRecipe(path, call.text("--edits"), importFlags(call));
    const Level level = loadLevel(recipe, recipe.loadProfile());
    for (const std::string& warning : level.warnings) call.err << path.string() << ": warning: " << warning << "\n";
    call.out << path.string() << "\n" << summarise(level);
    return kFine;
}

int runInfo(const Call& call) {
    const Path path = call.text("FILE");
    if (isLevelFile(path) && (wantsJson(call) || call.has("--transitions")))
        throw std::invalid_argument("--format json and --transitions are for a graph. Bake " + path.string() +
                                    " first.");
    if (isLevelFile(path)) return describeLevel(call, path);
    const GraphDoc graph = loadGraphDoc(path);
    if (wantsJson(call))
        call.out << summariseAsJson(graph);
    else if (call.has("--transitions"))
        listTransitions(call.out, graph);
    else
        call.out << path.string() << "\n  level    " << graph.level.path << "\n" << summarise(graph);
    return kFine;
}

} // namespace

Command infoCommand() {
    return {"info", "Say what a graph holds, or list a level's nodes.",
            withImportOptions({{"FILE", "", "A graph, or a level.", true},
                               {"--transitions", "", "List the transitions that the graph uses, most used first."},
                               jsonOption()}),
            runInfo};
}

} // namespace piton
