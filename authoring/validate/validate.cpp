#include "authoring/validate/validate.hpp"

#include "authoring/validate/check_routes.hpp"
#include "authoring/validate/checks.hpp"
#include "formats/hash.hpp"

namespace piton {
namespace {

/// With no start, nothing would be searched, and every leak would pass.
void checkBoundsHaveStart(Report& report, std::span<const Tile> tiles) {
    if (std::any_of(tiles.begin(), tiles.end(), [](const Tile& tile) { return !tile.recipe.edits.starts.empty(); }))
        return;
    for (const Tile& tile : tiles)
        for (const VolumeEdit& volume : tile.recipe.edits.volumes)
            if (marksBounds(volume.kind))
                report.findings.push_back({.code = Code::NoStart,
                                           .message = "the bounds '" + volume.box.id +
                                                      "' cannot be checked, since there is no start to search from",
                                           .file = tile.recipe.editsPath,
                                           .line = volume.line,
                                           .graph = tile.path});
}

/// The file is named by a hash of its content, so the same finding gets the same name in every run.
void saveScenario(Finding& finding, const Path& folder) try {
    if (folder.empty() || !finding.run || finding.severity == Severity::Note) return;
    const std::string text = writeScenario(*finding.run);
    const Path path = folder / (Hash().add(text).hex(8) + ".scenario.json");
    writeFile(path, text);
    finding.scenario = path;
} catch (const FileError& error) {
    // A checkout may be read-only, and the finding matters more than its replay.
    finding.message += std::string(". Its scenario is not saved; pass --failures for that: ") + error.what();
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
        for (const Finding& finding : findings) saveScenario(report.findings.emplace_back(finding), options.failures);
    };
    if (hasRoutes) {
        Wayfinder finder(world, {options.progress, options.effort, options.seed});
        add(checkRoutes(finder, options, played));
        if (const auto stats = finder.stats()) report.explored = together(report.explored, *stats);
    }
    if (options.play) {
        add(checkByPlay(world, options, played));
        report.played = played;
    }
}

} // namespace piton
