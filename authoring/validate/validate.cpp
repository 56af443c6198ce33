#include "authoring/validate/validate.hpp"

#include "authoring/validate/check_routes.hpp"
#include "authoring/validate/checks.hpp"

namespace piton {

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
