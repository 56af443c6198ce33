// What can be reached, as paint for the floors: by one profile, or by one and not another.
#pragma once

#include "authoring/render/figure.hpp"
#include "authoring/routes/wayfinder.hpp"

namespace piton {

struct LegendEntry {
    std::string label;
    Colour colour;
};

struct Paint {
    FigureMesh floors;
    FigureMesh dressing{}; ///< Solid and lit, unlike the floors.
    std::vector<LegendEntry> legend;
    std::map<std::string, Colour> anchors; ///< By id. One that is not listed keeps its colour.
    std::string summary;
};

/// From `start`, or else from the world's starts. Throws std::invalid_argument if there is none.
Paint paintReach(Wayfinder& finder, std::optional<Vec3> start = {});

/// Bakes the tiles again for the `other` profile, and paints where the two differ.
Paint paintDifference(std::span<const Tile> tiles, const Profile& other, const std::string& otherName,
                      const Progress& progress);

} // namespace piton
