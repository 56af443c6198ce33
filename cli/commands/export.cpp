#include "authoring/pipeline/export.hpp"

#include "cli/commands/commands.hpp"

namespace piton {
namespace {

std::vector<Dressing> paintAskedFor(const Call& call, const Tile& tile) {
    const World world({&tile, 1});
    const ProgressBar bar(call, tile.path.filename().string());
    Wayfinder finder(world, {bar.progress});
    if (!call.has("--route")) return paintOn(world, anchorsInReach(finder));
    finder.router.preferEasyWays();
    const ExpectedRoute route = routeNamed(world.tiles(), call.text("--route"));
    const std::optional<Way> way = finder.wayOf(route);
    if (!way)
        throw std::invalid_argument("The route '" + route.id +
                                    "' is broken: " + describe(finder.missOf(route), world.scene()));
    return paintOn(world, anchorsOn(*way));
}

std::string exported(const Call& call, const std::string& what, const GraphDoc& graph) {
    const Path input = call.text("GRAPH");
    const auto fromLevel = [&] {
        const Path level = call.text("--level", resolvedFrom(input, graph.level.path).string());
        return call.has("--metres") ? Affine{} : toModellerSpace(level, graph.level.settings);
    };
    if (what == "anchors") return anchorsAsGlb(graph, fromLevel());
    const Tile tile = loadTile(input, call.text("--level"));
    if (what == "paint") return paintAsGlb(paintAskedFor(call, tile), fromLevel());
    if (what == "holds") return holdsAsGlb(tile, fromLevel(), call.text("--prop"));
    if (what == "volumes") return volumesAsGlb(tile, fromLevel());
    return what == "collision" ? collisionAsGlb(tile.terrain->level) : offMeshLinks(tile);
}

int runExport(const Call& call) {
    const auto moves = useMoves(call.paths("--moves"));
    const Path input = call.text("GRAPH");
    const std::string what = call.text("--what", "anchors");
    for (const auto& [flag, user] : {std::pair{"--route", "paint"}, {"--prop", "holds"}})
        if (call.has(flag) && what != user)
            throw std::invalid_argument(std::string(flag) + " is for --what " + user + ".");
    const GraphDoc graph = loadGraphDoc(input);
    const Path output = outputOf(
        call, "--output",
        std::vector<Path>{input, resolvedFrom(input, graph.level.path), call.text("--level"), call.text("--prop")});
    writeFile(output, exported(call, what, graph));
    return kFine;
}

} // namespace

Command exportCommand() {
    return {"export",
            "Write the anchors, paint, holds, volumes or collision as GLB, or off-mesh links for Detour.",
            {graphOption(),
             {"-o,--output", "FILE", "The file to write.", true},
             {"--what", "anchors|paint|holds|volumes|collision|offmesh", "The anchors by default."},
             {"--route", "ID", "Paint only along this route of the edits."},
             {"--prop", "FILE", "A mesh of your own for the holds."},
             {"--metres", "", "Write in metres with Y up, as the game has it, rather than on the level's file."},
             movesOption(),
             levelOption()},
            runExport};
}

} // namespace piton
