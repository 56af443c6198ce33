#include "authoring/validate/validate.hpp"

#include "authoring/pipeline/apply_cures.hpp"
#include "authoring/pipeline/batch.hpp"
#include "cli/commands/commands.hpp"
#include "formats/text.hpp"

namespace piton {
namespace {

struct ValidateCall : Call {
    std::vector<Path> graphs;
    bool play = false, world = false, fix = false, noFixes = false, werror = false;
    std::vector<std::string> severity;
    std::string baseline, writeBaseline, failures;

    void declare(CLI::App& parser) {
        addList(parser, "GRAPH", "", graphs, "Graphs, as NAME.piton.json, or folders of them.")->required();
        parser.add_flag("--play", play, "Also have a bot play every link and ledge action.");
        addText(parser, "--format", "text|json|sarif|junit", format, "How to print the findings.");
        parser.add_flag("--world", world, "Take the graphs as tiles of one world, so that routes may cross them.");
        addList(parser, "--severity", "CODE=LEVEL", severity,
                "Make a code an error, warning or note, or turn it off. Repeatable.");
        parser.add_flag(
            "--fix", fix,
            "First move the edits of renamed nodes, append the fixes of errors and warnings, and bake again.");
        parser.add_flag("--no-fixes", noFixes, "Do not look for fixes, which takes a bake and a search for each.");
        parser.add_flag("--werror", werror, "Count warnings as errors.");
        addText(parser, "--baseline", "FILE", baseline, "Leave out the findings that this file accepts.");
        addText(parser, "--write-baseline", "FILE", writeBaseline, "Accept the present findings.");
        addText(parser, "--failures", "DIR", failures,
                "Where the findings leave their scenarios; by default NAME.piton.failures.");
        addEffort(parser);
        addSeed(parser);
        addMoves(parser);
        addLevel(parser);
        addJobs(parser);
    }
};

Policy policyOf(const ValidateCall& call) {
    std::vector<std::string_view> codes;
    for (const CodeInfo& info : findingCatalogue()) codes.push_back(info.name);
    Policy policy{.warningsAreErrors = call.werror};
    for (const std::string& rule : call.severity) {
        const std::size_t sign = std::min(rule.find('='), rule.size());
        const auto code = std::find(codes.begin(), codes.end(), lowerCase(rule.substr(0, sign)));
        const auto* const severity = std::find(kSeverityNames.begin(), kSeverityNames.end(),
                                               lowerCase(rule.substr(std::min(sign + 1, rule.size()))));
        if (code == codes.end())
            throw std::invalid_argument("--severity: '" + rule.substr(0, sign) + "' is no code. Use " + listed(codes) +
                                        ".");
        if (severity == kSeverityNames.end())
            throw std::invalid_argument("--severity: '" + rule + "' should end in = and " + listed(kSeverityNames) +
                                        ".");
        policy.severities[Code(code - codes.begin())] = Severity(severity - kSeverityNames.begin());
    }
    return policy;
}

std::string formatted(const Report& report, const std::string& format) {
    if (format == "json") return reportAsJson(report);
    if (format == "sarif") return reportAsSarif(report);
    return format == "junit" ? reportAsJunit(report) : reportAsText(report);
}

std::vector<Tile> loadTiles(const ValidateCall& call, std::span<const Path> graphs) {
    std::vector<Tile> tiles;
    for (const Path& graph : graphs) tiles.push_back(loadTile(graph, call.level, Reading::Lenient));
    return tiles;
}

/// Applies `fix` to each tile, and says what it did. If that was anything, it loads the tiles again and returns true.
bool fixEach(const ValidateCall& call, std::span<const Path> graphs, std::vector<Tile>& tiles,
             const std::function<std::vector<std::string>(const Tile&)>& fix) {
    bool hasFixed = false;
    for (const Tile& tile : tiles)
        for (const std::string& summary : fix(tile)) {
            call.err << tile.recipe.editsPath.string() << ": fixed: " << summary << "\n";
            hasFixed = true;
        }
    if (hasFixed) tiles = loadTiles(call, graphs);
    return hasFixed;
}

/// Applies the fixes of the errors and warnings that would be reported. Returns whether there were any.
bool applyFixes(const ValidateCall& call, std::span<const Path> graphs, std::vector<Tile>& tiles, Report report) {
    applyPolicy(report, policyOf(call));
    if (!call.baseline.empty()) applyBaseline(report, call.baseline);
    std::erase_if(report.findings, [](const Finding& finding) { return finding.severity == Severity::Note; });
    return fixEach(call, graphs, tiles, [&](const Tile& tile) { return applyCures(tile, report.findings); });
}

/// Adds one world's findings to the report; with `--fix`, those that are left.
void checkWorld(const ValidateCall& call, std::span<const Path> graphs, std::vector<Tile>& tiles, Report& report) {
    // A search of the cured level may find a leak that the searches before it did not.
    constexpr int kMostFixes = 3;
    // First, or a route that has lost its placed ledge would be given a new one.
    if (call.fix) fixEach(call, graphs, tiles, [](const Tile& tile) { return moveEditsOfRenamedNodes(tile); });
    const Report before = report;
    for (int fixes = call.fix ? kMostFixes : 0;; --fixes) {
        report = before;
        validateWorld(report, tiles,
                      {.play = call.play,
                       .failures = orElse(call.failures, Path(graphs[0]).replace_extension(".failures").string()),
                       .progress = ProgressBar(call, graphs[0].filename().string()).progress,
                       .findsCures = fixes > 0 || !call.noFixes,
                       .effort = effortOf(call),
                       .seed = seedOf(call)});
        if (fixes == 0 || !applyFixes(call, graphs, tiles, report)) return;
    }
}

int runValidate(const ValidateCall& call) {
    const auto moves = useMoves(call.moves);
    const auto threads = limitThreads(call);
    const Policy policy = policyOf(call);
    const std::vector<Path> graphs = graphsAmong(call.graphs);
    if (!call.level.empty() && graphs.size() > 1) throw std::invalid_argument("--level is for one graph at a time.");
    std::vector<Path> inputs = graphs;
    Report report;
    bool anyUnreadable = false;
    // With --world, all the graphs are checked as one world. Without it, each is a world of its own.
    const std::size_t together = call.world ? graphs.size() : 1;
    for (std::size_t first = 0; first < graphs.size(); first += together) {
        try {
            const auto own = std::span(graphs).subspan(first, together);
            std::vector<Tile> tiles = loadTiles(call, own);
            for (const Tile& tile : tiles)
                for (const Path& input : tile.recipe.inputs()) inputs.push_back(input);
            checkWorld(call, own, tiles, report);
        } catch (const FileError& error) {
            call.err << "piton: " << error.what() << "\n";
            anyUnreadable = true;
        }
    }
    if (report.graphs.empty()) return kCannotRun;
    applyPolicy(report, policy);
    if (!call.writeBaseline.empty() && !anyUnreadable)
        writeFile(outputOf(call.writeBaseline, "--write-baseline", inputs), writeBaseline(report, call.writeBaseline));
    if (const std::string baseline = orElse(call.writeBaseline, call.baseline); !baseline.empty())
        applyBaseline(report, baseline);
    call.out << formatted(report, call.format);
    if (anyUnreadable) return kCannotRun;
    return countOf(report.findings, Severity::Error) > 0 ? kAnswerIsNo : kFine;
}

} // namespace

Command validateCommand() {
    return commandOf("validate", "Check graphs against themselves, their levels and their edits.", runValidate);
}

} // namespace piton
