#include "authoring/pipeline/export.hpp"

#include "cli/commands/commands.hpp"

namespace piton {
namespace {

int runExport(const Call& call) {
    const Path input = call.text("GRAPH");
    const std::string what = call.text("--what", "anchors");
    const GraphDoc graph = loadGraphDoc(input);
    const Path output = outputOf(call, "--output",
                                 std::vector<Path>{input, resolvedFrom(input, graph.level.path), call.text("--level")});
    if (what == "anchors") {
        const Path level = call.text("--level", resolvedFrom(input, graph.level.path).string());
        const bool inMetres = call.has("--metres");
        writeFile(output, anchorsAsGlb(graph, inMetres ? Affine{} : toModellerSpace(level, graph.level.settings)));
        return kFine;
    }
    const Tile tile = loadTile(input, call.text("--level"));
    writeFile(output, what == "collision" ? collisionAsGlb(tile.terrain->level) : offMeshLinks(tile));
    return kFine;
}

} // namespace

Command exportCommand() {
    return {"export",
            "Write the anchors or the baked collision as GLB, or off-mesh links for Detour.",
            {graphOption(),
             {"-o,--output", "FILE", "The file to write.", true},
             {"--what", "anchors|collision|offmesh", "The anchors by default."},
             {"--metres", "",
              "Leave the anchors in metres with Y up, as the game has them, rather than on the level's file."},
             levelOption()},
            runExport};
}

} // namespace piton
