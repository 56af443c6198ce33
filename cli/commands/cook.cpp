#include "formats/cook.hpp"

#include "authoring/characters/cast.hpp"
#include "authoring/import/character/read_avatar.hpp"
#include "cli/commands/commands.hpp"
#include "formats/text.hpp"

namespace piton {
namespace {

struct CookCall : Call {
    std::string graph, output;

    void declare(CLI::App& parser) {
        addText(parser, "GRAPH", "", graph, "A graph, as NAME.piton.json; or a character.")->required();
        addText(parser, "-o,--output", "FILE", output, "By habit NAME.piton, or NAME.avatar.")->required();
        addLevel(parser);
        addClips(parser);
        addBones(parser);
    }
};

int cookCharacter(const CookCall& call, const Path& input) {
    std::vector<Path> inputs = call.clips;
    inputs.insert(inputs.end(), {input, rigPathOf(input), call.bones});
    const Path output = outputOf(call.output, "--output", inputs);
    std::vector<std::byte> bytes;
    try {
        bytes = cookAvatar(characterOf(call, call.graph));
    } catch (const FileError& error) {
        throw FileError(error.what() + std::string("\nIf it is a level, bake it first, and cook the graph."));
    }
    writeFile(output, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    return kFine;
}

int runCook(const CookCall& call) {
    const Path input = call.graph;
    if (input == kMannequinName || isLevelFile(input) || lowerCase(input.extension().string()) == ".vrm" ||
        isMotionCapture(input) || isCookedAvatar(input))
        return cookCharacter(call, input);
    GraphDoc graph = loadGraphDoc(input);
    LevelRecord& level = graph.level;
    const Path source = orElse(call.level, resolvedFrom(input, level.path).string());
    const Path output = outputOf(call.output, "--output",
                                 std::vector{input, source, editsPathOf(source), resolvedFrom(input, level.edits),
                                             resolvedFrom(input, level.settings.profile)});
    for (const LinkDoc& link : graph.links)
        if ((!link.from.empty() && !graph.find(link.from)) || (!link.to.empty() && !graph.find(link.to)))
            throw FileError(input.string() + ": the " + link.label() +
                            " names an anchor that does not exist. Bake again.");
    // Paths are made relative to the cooked file, which may be in another folder: `simulate` follows them to the level.
    const auto moved = [&](const std::string& path) {
        return path.empty() ? path : relativeTo(output, resolvedFrom(input, path));
    };
    level.path = !call.level.empty() ? relativeTo(output, call.level) : moved(level.path);
    level.edits = moved(level.edits);
    level.settings = level.settings.withPaths(moved);
    level.flags = level.flags.withPaths(moved);
    const std::vector<std::byte> bytes = cook(graph);
    writeFile(output, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    return kFine;
}

} // namespace

Command cookCommand() {
    return commandOf("cook", "Write a graph or a character in the binary form that a game loads.", runCook);
}

} // namespace piton
