// What shows a player where to climb: paint on the lips, and meshes for the anchors that were placed on bare walls.
// The export writes them, and the editor previews them. All is in level space, with the bodies at rest.
#pragma once
#include "authoring/routes/wayfinder.hpp"

#include <set>

namespace piton {

inline constexpr Vec3 kPaintColour{0.95, 0.8, 0.15}, kHoldColour{0.85, 0.8, 0.7};

struct Dressing {
    struct Corner {
        Vec3 point;
        double u = 0; ///< In metres along the anchor.
        double v = 0; ///< From 0 to 1 across it.
    };
    std::string anchor, body;
    std::vector<Corner> corners; ///< Three for each triangle.

    Triangle triangle(std::size_t first) const {
        return {corners[first].point, corners[first + 1].point, corners[first + 2].point};
    }
};

/// The first tile's anchors that a player gets to from the starts. Throws std::invalid_argument if there is no start.
std::set<AnchorRef> anchorsInReach(Wayfinder& finder);
std::set<AnchorRef> anchorsOn(const Way& way);

/// A strip over each of these lips that the level's own meshes have.
std::vector<Dressing> paintOn(const World& world, const std::set<AnchorRef>& anchors);
/// A mesh for each placed anchor that has nothing to grip.
std::vector<Dressing> holdsFor(const Tile& tile);

} // namespace piton
