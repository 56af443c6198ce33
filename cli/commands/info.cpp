#include "authoring/characters/coverage.hpp"
#include "authoring/pipeline/summary.hpp"
#include "cli/commands/commands.hpp"

#include <iomanip>

namespace piton {
namespace {

struct InfoCall : Call {
    std::string file;
    bool transitions = false, uncovered = false;

    void declare(CLI::App& parser) {
        addText(parser, "FILE", "", file, "A graph, or a level.")->required();
        parser.add_flag("--transitions", transitions, "List the transitions that the graph uses, most used first.");
        parser.add_flag("--uncovered", uncovered, "List the moves that none of the profile's own clips covers.");
        addFormat(parser);
        addImportFlags(parser);
    }
};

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

int describeLevel(const InfoCall& call, const Path& path) {
    Recipe recipe = loadRecipe(path, call.edits, call.importFlags());
    const Level level = loadLevel(recipe, recipe.loadProfile());
    for (const std::string& warning : level.warnings) call.err << path.string() << ": warning: " << warning << "\n";
    call.out << path.string() << "\n" << summarise(level);
    return kFine;
}

int runInfo(const InfoCall& call) {
    const Path path = call.file;
    if (isLevelFile(path) && (call.wantsJson() || call.transitions || call.uncovered))
        throw std::invalid_argument("--format json, --transitions and --uncovered are for a graph. Bake " +
                                    path.string() + " first.");
    if (isLevelFile(path)) return describeLevel(call, path);
    const GraphDoc graph = loadGraphDoc(path);
    if (call.wantsJson())
        call.out << summariseAsJson(graph);
    else if (call.transitions)
        listTransitions(call.out, graph);
    else if (call.uncovered)
        listUncovered(call.out, graph, std::string::npos);
    else
        describeGraph(call.out, path, graph);
    return kFine;
}

} // namespace

Command infoCommand() {
    return commandOf("info", "Say what a graph holds, or list a level's nodes.", runInfo);
}

} // namespace piton
