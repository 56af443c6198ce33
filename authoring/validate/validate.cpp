#include "authoring/validate/validate.hpp"

#include "authoring/validate/checks.hpp"

namespace piton {

void validateWorld(Report& report, std::span<const Tile> tiles, const ValidateOptions& /*options*/) {
    const auto add = [&](const Tile& tile, std::vector<Finding> findings) {
        for (Finding& finding : findings) finding.graph = tile.path, report.findings.push_back(std::move(finding));
    };
    for (const Tile& tile : tiles) {
        report.graphs.push_back(tile.path);
        add(tile, checkFreshness(tile)), add(tile, checkStructure(tile)), add(tile, checkOrphans(tile)),
            add(tile, checkAnchors(tile));
    }
}

} // namespace piton
