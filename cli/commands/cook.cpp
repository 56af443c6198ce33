#include "formats/cook.hpp"

#include "cli/commands/commands.hpp"

namespace piton {
namespace {

int runCook(const Call& call) {
    const Path input = call.text("GRAPH");
    GraphDoc graph = loadGraphDoc(input);
    LevelRecord& level = graph.level;
    const Path source = call.text("--level", resolvedFrom(input, level.path).string());
    const Path output = outputOf(call, "--output",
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
    level.path = call.has("--level") ? relativeTo(output, call.text("--level")) : moved(level.path);
    level.edits = moved(level.edits);
    level.settings = level.settings.withPaths(moved);
    level.flags = level.flags.withPaths(moved);
    const std::vector<std::byte> bytes = cook(graph);
    writeFile(output, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    return kFine;
}

} // namespace

Command cookCommand() {
    return {"cook",
            "Write a graph in the binary form that a game loads.",
            {graphOption(), {"-o,--output", "FILE", "By habit NAME.piton.", true}, levelOption()},
            runCook};
}

} // namespace piton
