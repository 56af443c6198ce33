#include "authoring/validate/validate.hpp"

#include "authoring/validate/check_routes.hpp"
#include "authoring/validate/checks.hpp"

namespace piton {
namespace {

/// With no start, nothing would be searched, and every leak would pass.
void checkBoundsHaveStart(Report& report, std::span<const Tile> tiles) {
    if (std::any_of(tiles.begin(), tiles.end(), [](const Tile& tile) { return !tile.recipe.edits.starts.empty(); }))
        return;
    for (const Tile& tile : tiles)
        for (const VolumeEdit& volume : tile.recipe.edits.volumes)
            if (volume.kind == VolumeKind::OutOfBounds)
                report.findings.push_back({.code = Code::NoStart,
                                           .message = "the out-of-bounds volume '" + volume.box.id +
                                                      "' cannot be checked, since there is no start to search from",
                                           .file = tile.recipe.editsPath,
                                           .line = volume.line,
                                           .graph = tile.path});
}

} // namespace

void validateWorld(Report& report, std::span<const Tile> tiles, const ValidateOptions& options) {
    bool hasRoutes = false;
    for (const Tile& tile : tiles) {
        report.graphs.push_back(tile.path);
        for (const auto& findings : {checkFreshness(tile), checkStructure(tile), checkEdits(tile), checkAnchors(tile)})
            for (Finding finding : findings) {
                finding.graph = tile.path;
                report.findings.push_back(std::move(finding));
            }
        hasRoutes = hasRoutes || !tile.recipe.edits.routes.empty() || !tile.recipe.edits.starts.empty();
    }
    checkBoundsHaveStart(report, tiles);
    if (!hasRoutes && !options.play) return;
    const World world(tiles);
    Played played = report.played.value_or(Played{});
    const auto add = [&](const std::vector<Finding>& findings) {
        report.findings.insert(report.findings.end(), findings.begin(), findings.end());
    };
    if (hasRoutes) {
        RouteMap map(world, options.progress);
        add(checkRoutes(map, options, played));
    }
    if (options.play) {
        add(checkByPlay(world, options, played));
        report.played = played;
    }
}

} // namespace piton
