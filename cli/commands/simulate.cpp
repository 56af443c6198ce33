#include "authoring/characters/cast.hpp"
#include "authoring/characters/recording.hpp"
#include "authoring/simulate/trace.hpp"
#include "cli/commands/commands.hpp"
#include "formats/text.hpp"
#include "runtime/profile/keys.hpp"

namespace piton {
namespace {

/// Prints a line for each change of mode and each event that has a reason.
void narrate(std::ostream& out, const Moment& moment, std::string_view& last) {
    const std::string time = formatNumber(rounded(moment.seconds, 100)) + " s";
    const std::string margin(9 - std::min<std::size_t>(8, time.size()), ' ');
    for (const Event& event : moment.events)
        if (hasReason(event)) out << time << margin << nameOf(event.kind) << ": " << describe(event.refusal) << "\n";
    if (last == stateNameOf(moment.status)) return;
    last = stateNameOf(moment.status);
    const std::string anchor(moment.scene->anchor(moment.status.anchor).id);
    out << time << margin << last << (anchor.empty() ? "" : " '" + anchor + "'") << " at "
        << spelled(moment.status.pose.position) << "\n";
}

/// Puts the scenario's name in front of any error of `work`.
template <class Work>
auto inScenario(const Path& file, const Work& work) try {
    return work();
} catch (const FileError& error) {
    throw FileError(file.string() + ": " + error.what());
}

Avatar castFor(const Call& call, const Profile& profile) {
    Avatar avatar = scaledTo(characterOf(call, "--character"), profile.body.height);
    if (call.has("--character") || call.has("--clips"))
        requireAnimations(avatar, profile, call.text("--character", call.text("--clips")));
    return avatar;
}

/// What a trace gains from --character.
JsonObject characterJson(const Call& call, const Moment& moment, bool isFirstLine) {
    JsonObject json;
    const std::string character = call.text("--character");
    if (character.empty() && !call.has("--clips")) return json;
    if (isFirstLine && !character.empty() && character != kMannequinName)
        json.add("character", relativeTo(call.text("--trace"), character));
    if (const Animation* playing = moment.animator->playing()) json.add("animation", playing->name);
    return json.add("joints", jointsJson(moment));
}

int runSimulate(const Call& call) {
    const Path scenarioFile = call.text("SCENARIO");
    const Scenario scenario = readScenario(JsonFile(scenarioFile));
    std::vector<Tile> tiles;
    tiles.push_back(loadTile(call.text("GRAPH"), call.text("--level"), Reading::OrCooked));
    for (const Path& graph : call.paths("--with")) tiles.push_back(loadTile(graph, {}, Reading::OrCooked));
    std::vector<Path> inputs = inputsOf(tiles[0], scenarioFile);
    for (const char* key : {"--character", "--clips", "--bones"})
        for (const Path& path : call.paths(key)) inputs.push_back(path);
    const Path traceFile = outputOf(call, "--trace", inputs);
    const Path recordFile = outputOf(call, "--record", inputs);
    if (!recordFile.empty() && lowerCase(recordFile.extension().string()) != ".glb")
        throw std::invalid_argument(recordFile.string() + ": a recording is a GLB. End the name in .glb.");
    const auto moves = useMoves(call.paths("--moves"));
    const World world(tiles, call.text("--physics") == "jolt" ? PhysicsEngine::Jolt : PhysicsEngine::Bullet);
    const Avatar avatar = castFor(call, inScenario(scenarioFile, [&] { return profileOf(world, scenario); }));
    Recording recording(avatar, &tiles[0].terrain->level);
    std::string trace;
    std::string_view state;
    Vec3 last = scenario.start.position;
    const auto onStep = [&](const Moment& moment) {
        if (!traceFile.empty()) trace += traceLine(moment, characterJson(call, moment, trace.empty()));
        if (!recordFile.empty())
            recording.addFrame(moment.seconds, moment.status.pose, moment.animator->locals(), moment.collision);
        narrate(call.out, moment, state);
        last = moment.status.pose.position;
    };
    const auto rollback = std::size_t(call.number("--rollback", 0, 1000).value_or(0));
    inScenario(scenarioFile, [&] { simulate(world, scenario, onStep, rollback, &avatar); });
    if (!state.empty()) call.out << "ends in " << state << " at " << spelled(last) << "\n";
    if (!traceFile.empty()) writeFile(traceFile, trace);
    if (!recordFile.empty()) writeFile(recordFile, recording.glb());
    return kFine;
}

} // namespace

Command simulateCommand() {
    return {"simulate",
            "Run a scenario on the runtime and a physics engine, with no display.",
            {{"GRAPH", "", "A graph, as JSON or cooked.", true},
             {"SCENARIO", "", "Where the character starts, and its input.", true},
             {"--trace", "FILE", "Write a line of JSON for each step."},
             {"--rollback", "N", "At every step, restore the state of N steps ago and replay."},
             {"--character", "FILE", "Animate this character, scaled to the profile's body, and trace its joints."},
             clipsOption(),
             bonesOption(),
             {"--record", "FILE", "Write the run as an animated GLB."},
             {"--physics", "bullet|jolt", "The engine; Bullet by default."},
             {"--with", "GRAPH", "Another tile of the same world. Repeatable."},
             movesOption(),
             levelOption()},
            runSimulate};
}

} // namespace piton
