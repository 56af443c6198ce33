// The checks of one graph. Each gives findings that point to a line of the graph or of its edits.
#pragma once
#include "authoring/tile.hpp"
#include "authoring/validate/finding.hpp"

namespace piton {

/// Checks the graph against itself: malformed entries, ids and bodies.
std::vector<Finding> checkStructure(const Tile& tile);
/// Checks whether the files that the graph was baked from have changed since.
std::vector<Finding> checkFreshness(const Tile& tile);
/// Reports the hand edits that are wrong, or that no longer fit the level.
std::vector<Finding> checkEdits(const Tile& tile);
/// Checks the anchors against the level's geometry. With `onlyPlaced`, only those that a designer made or changed.
std::vector<Finding> checkAnchors(const Tile& tile, bool onlyPlaced = false);
/// The same for one anchor, with its curve in level space.
std::vector<Finding> checkAnchor(const AnchorDoc& anchor, const MeshWorld& world, const Profile& profile);

/// Whether the level has no lip or rod where a designer has placed this anchor.
bool isUnseen(const Tile& tile, const AnchorDoc& anchor);

/// Adds to a finding about a node or mesh that is gone what that is probably called now.
void suggestRenaming(Finding& finding, const EditFrame& lost, const Tile& tile);

/// Points the finding at the line of the edit that made the anchor, or else at the anchor's line in the graph.
Finding locatedAt(Finding finding, const Tile& tile, const AnchorDoc& anchor);

} // namespace piton
