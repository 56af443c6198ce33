#include "authoring/simulate/trace.hpp"
#include "cli/commands/commands.hpp"
#include "formats/text.hpp"
#include "runtime/profile/keys.hpp"

namespace piton {
namespace {

/// Prints a line for each change of mode and each event that has a reason.
void narrate(std::ostream& out, const Moment& moment, std::optional<Mode>& last) {
    const std::string time = formatNumber(rounded(moment.seconds, 100)) + " s";
    const std::string margin(9 - std::min<std::size_t>(8, time.size()), ' ');
    for (const Event& event : moment.events)
        if (hasReason(event)) out << time << margin << nameOf(event.kind) << ": " << describe(event.refusal) << "\n";
    if (last == moment.status.mode) return;
    last = moment.status.mode;
    const std::string anchor(moment.scene->anchor(moment.status.anchor).id);
    out << time << margin << nameOf(moment.status.mode) << (anchor.empty() ? "" : " '" + anchor + "'") << " at "
        << spelled(moment.status.pose.position) << "\n";
}

int runSimulate(const Call& call) {
    const Path scenarioFile = call.text("SCENARIO");
    const Scenario scenario = readScenario(JsonFile(scenarioFile));
    std::vector<Tile> tiles;
    tiles.push_back(loadTile(call.text("GRAPH"), call.text("--level"), Reading::OrCooked));
    for (const Path& graph : call.paths("--with")) tiles.push_back(loadTile(graph, {}, Reading::OrCooked));
    const Path traceFile = outputOf(call, "--trace", inputsOf(tiles[0], scenarioFile));
    const World world(tiles);
    std::string trace;
    std::optional<Mode> mode;
    Vec3 last = scenario.start.position;
    const auto onStep = [&](const Moment& moment) {
        if (!traceFile.empty()) trace += traceLine(moment);
        narrate(call.out, moment, mode);
        last = moment.status.pose.position;
    };
    try {
        simulate(world, scenario, onStep, std::size_t(call.number("--rollback", 0, 1000).value_or(0)));
    } catch (const FileError& error) {
        throw FileError(scenarioFile.string() + ": " + error.what());
    }
    if (mode) call.out << "ends in " << nameOf(*mode) << " at " << spelled(last) << "\n";
    if (!traceFile.empty()) writeFile(traceFile, trace);
    return kFine;
}

} // namespace

Command simulateCommand() {
    return {"simulate",
            "Run a scenario on the runtime and Bullet, with no display.",
            {{"GRAPH", "", "A graph, as JSON or cooked.", true},
             {"SCENARIO", "", "Where the character starts, and its input.", true},
             {"--trace", "FILE", "Write a line of JSON for each step."},
             {"--rollback", "N", "At every step, restore the state of N steps ago and replay."},
             {"--with", "GRAPH", "Another tile of the same world. Repeatable."},
             levelOption()},
            runSimulate};
}

} // namespace piton
