#include "authoring/characters/cast.hpp"
#include "authoring/characters/recording.hpp"
#include "authoring/simulate/trace.hpp"
#include "cli/commands/commands.hpp"
#include "formats/text.hpp"
#include "runtime/profile/keys.hpp"

namespace piton {
namespace {

struct SimulateCall : Call {
    std::string graph, scenario, trace, character, record, physics;
    std::optional<double> rollback;
    std::vector<Path> with;

    void declare(CLI::App& parser) {
        addText(parser, "GRAPH", "", graph, "A graph, as JSON or cooked.")->required();
        addText(parser, "SCENARIO", "", scenario, "Where the character starts, and its input.")->required();
        addText(parser, "--trace", "FILE", trace, "Write a line of JSON for each step.");
        addNumber(parser, "--rollback", "N", rollback, 0, 1000,
                  "At every step, restore the state of N steps ago and replay.");
        addText(parser, "--character", "FILE", character,
                "Animate this character, scaled to the profile's body, and trace its joints.");
        addClips(parser);
        addBones(parser);
        addText(parser, "--record", "FILE", record, "Write the run as an animated GLB.");
        addText(parser, "--physics", "bullet|jolt", physics, "The engine; Bullet by default.");
        addList(parser, "--with", "GRAPH", with, "Another tile of the same world. Repeatable.");
        addMoves(parser);
        addLevel(parser);
    }
};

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

Avatar castFor(const SimulateCall& call, const Profile& profile) {
    Avatar avatar = scaledTo(characterOf(call, call.character), profile.body.height);
    if (!call.character.empty() || !call.clips.empty())
        requireAnimations(avatar, profile, call.character.empty() ? call.clips.back().string() : call.character);
    return avatar;
}

/// What a trace gains from --character.
JsonObject characterJson(const SimulateCall& call, const Moment& moment, bool isFirstLine) {
    JsonObject json;
    const std::string character = call.character;
    if (character.empty() && call.clips.empty()) return json;
    if (isFirstLine && !character.empty() && character != kMannequinName)
        json.add("character", relativeTo(call.trace, character));
    if (const Animation* playing = moment.animator->playing()) json.add("animation", playing->name);
    return json.add("joints", jointsJson(moment));
}

int runSimulate(const SimulateCall& call) {
    const Path scenarioFile = call.scenario;
    const Scenario scenario = readScenario(JsonFile(scenarioFile));
    std::vector<Tile> tiles;
    tiles.push_back(loadTile(call.graph, call.level, Reading::OrCooked));
    for (const Path& graph : call.with) tiles.push_back(loadTile(graph, {}, Reading::OrCooked));
    std::vector<Path> inputs = inputsOf(tiles[0], scenarioFile);
    inputs.insert(inputs.end(), call.clips.begin(), call.clips.end());
    inputs.insert(inputs.end(), {call.character, call.bones});
    const Path traceFile = outputOf(call.trace, "--trace", inputs);
    const Path recordFile = outputOf(call.record, "--record", inputs);
    if (!recordFile.empty() && lowerCase(recordFile.extension().string()) != ".glb")
        throw std::invalid_argument(recordFile.string() + ": a recording is a GLB. End the name in .glb.");
    const auto moves = useMoves(call.moves);
    const World world(tiles, call.physics == "jolt" ? PhysicsEngine::Jolt : PhysicsEngine::Bullet);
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
    const auto rollback = std::size_t(call.rollback.value_or(0));
    inScenario(scenarioFile, [&] { simulate(world, scenario, onStep, rollback, &avatar); });
    if (!state.empty()) call.out << "ends in " << state << " at " << spelled(last) << "\n";
    if (!traceFile.empty()) writeFile(traceFile, trace);
    if (!recordFile.empty()) writeFile(recordFile, recording.glb());
    return kFine;
}

} // namespace

Command simulateCommand() {
    return commandOf("simulate", "Run a scenario on the runtime and a physics engine, with no display.", runSimulate);
}

} // namespace piton
