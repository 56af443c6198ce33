// The checks of one graph. Each gives findings that point to a line of the graph or of its edits.
#pragma once
#include "authoring/tile.hpp"
#include "authoring/validate/finding.hpp"

namespace piton {

/// Against itself: malformed entries, ids and bodies.
std::vector<Finding> checkStructure(const Tile& tile);
/// Against the files that it was baked from.
std::vector<Finding> checkFreshness(const Tile& tile);
/// The hand edits that are wrong, or that no longer fit the level.
std::vector<Finding> checkEdits(const Tile& tile);
/// Against the level's geometry. `onlyPlaced` keeps to the anchors that a designer made or changed.
std::vector<Finding> checkAnchors(const Tile& tile, bool onlyPlaced = false);
/// The same for one anchor, with its curve in level space.
std::vector<Finding> checkAnchor(const AnchorDoc& anchor, const MeshWorld& world, const Profile& profile);

/// At the line of the edit that made the anchor, else at the anchor's own.
Finding locatedAt(Finding finding, const Tile& tile, const AnchorDoc& anchor);

} // namespace piton
