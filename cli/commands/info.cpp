#include "authoring/characters/coverage.hpp"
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

void listUncovered(std::ostream& out, const GraphDoc& graph, std::size_t most) {
    const std::vector<std::string> lines = findUncoveredMoves(graph);
    out << (lines.empty() ? "  every move has a clip of the profile's own\n" : "  moves that no clip covers\n");
    for (std::size_t i = 0; i < std::min(most, lines.size()); ++i) out << "    " << lines[i] << "\n";
    if (lines.size() > most) out << "    and " << lines.size() - most << " more, which --uncovered lists\n";
}

void describeGraph(std::ostream& out, const Path& path, const GraphDoc& graph) {
    constexpr std::size_t kMostUncovered = 8;
    out << path.string() << "\n  level    " << graph.level.path << "\n" << summarise(graph);
    if (hasOwnClips(graph.profile)) listUncovered(out, graph, kMostUncovered);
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
    if (isLevelFile(path) && (wantsJson(call) || call.has("--transitions") || call.has("--uncovered")))
        throw std::invalid_argument("--format json, --transitions and --uncovered are for a graph. Bake " +
                                    path.string() + " first.");
    if (isLevelFile(path)) return describeLevel(call, path);
    const GraphDoc graph = loadGraphDoc(path);
    if (wantsJson(call))
        call.out << summariseAsJson(graph);
    else if (call.has("--transitions"))
        listTransitions(call.out, graph);
    else if (call.has("--uncovered"))
        listUncovered(call.out, graph, std::string::npos);
    else
        describeGraph(call.out, path, graph);
    return kFine;
}

} // namespace

Command infoCommand() {
    return {"info", "Say what a graph holds, or list a level's nodes.",
            withImportOptions({{"FILE", "", "A graph, or a level.", true},
                               {"--transitions", "", "List the transitions that the graph uses, most used first."},
                               {"--uncovered", "", "List the moves that none of the profile's own clips covers."},
                               jsonOption()}),
            runInfo};
}

} // namespace piton
