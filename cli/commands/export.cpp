#include "authoring/pipeline/export.hpp"

#include "cli/commands/commands.hpp"

namespace piton {
namespace {

struct ExportCall : Call {
    std::string graph, output, what = "anchors", route, prop;
    bool metres = false;

    void declare(CLI::App& parser) {
        addText(parser, "GRAPH", "", graph, kGraphHelp)->required();
        addText(parser, "-o,--output", "FILE", output, "The file to write.")->required();
        addText(parser, "--what", "anchors|paint|holds|volumes|collision|offmesh", what, "The anchors by default.");
        addText(parser, "--route", "ID", route, "Paint only along this route of the edits.");
        addText(parser, "--prop", "FILE", prop, "A mesh of your own for the holds.");
        parser.add_flag("--metres", metres,
                        "Write in metres with Y up, as the game has it, rather than on the level's file.");
        addMoves(parser);
        addLevel(parser);
    }
};

std::vector<Dressing> paintAskedFor(const ExportCall& call, const Tile& tile) {
    const World world({&tile, 1});
    const ProgressBar bar(call, tile.path.filename().string());
    Wayfinder finder(world, {bar.progress});
    if (call.route.empty()) return paintOn(world, anchorsInReach(finder));
    finder.router.preferEasyWays();
    const ExpectedRoute route = routeNamed(world.tiles(), call.route);
    const std::optional<Way> way = finder.wayOf(route);
    if (!way)
        throw std::invalid_argument("The route '" + route.id +
                                    "' is broken: " + describe(finder.missOf(route), world.scene()));
    return paintOn(world, anchorsOn(*way));
}

Exported exported(const ExportCall& call, const std::string& what, const GraphDoc& graph) {
    const Path input = call.graph;
    const auto fromLevel = [&] {
        const Path level = orElse(call.level, resolvedFrom(input, graph.level.path).string());
        return call.metres ? Affine{} : toModellerSpace(level, graph.level.settings);
    };
    if (what == "anchors") return anchorsAsGlb(graph, fromLevel());
    const Tile tile = loadTile(input, call.level);
    if (what == "paint") return paintAsGlb(paintAskedFor(call, tile), fromLevel());
    if (what == "holds") return holdsAsGlb(tile, fromLevel(), call.prop);
    if (what == "volumes") return volumesAsGlb(tile, fromLevel());
    return what == "collision" ? collisionAsGlb(tile.terrain->level) : Exported{offMeshLinks(tile)};
}

int runExport(const ExportCall& call) {
    const auto moves = useMoves(call.moves);
    const Path input = call.graph;
    const std::string what = call.what;
    if (!call.route.empty() && what != "paint") throw std::invalid_argument("--route is for --what paint.");
    if (!call.prop.empty() && what != "holds") throw std::invalid_argument("--prop is for --what holds.");
    const GraphDoc graph = loadGraphDoc(input);
    const Path output =
        outputOf(call.output, "--output",
                 std::vector<Path>{input, resolvedFrom(input, graph.level.path), call.level, call.prop});
    const auto [bytes, isEmpty] = exported(call, what, graph);
    writeFile(output, bytes);
    if (isEmpty)
        call.err << output.string() << ": warning: it is empty, since the level has no " << what << " to export.\n";
    return kFine;
}

} // namespace

Command exportCommand() {
    return commandOf("export",
                     "Write the anchors, paint, holds, volumes or collision as GLB, or off-mesh links for Detour.",
                     runExport);
}

} // namespace piton
