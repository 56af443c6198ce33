// A graph for other tools. The bodies are at rest. Unless it says otherwise, all is in level space: metres, Y up.
#pragma once
#include "authoring/tile.hpp"

namespace piton {

/// A node for each anchor, as a line or an empty, with the anchor's data in its extras. `fromLevel` moves them all.
std::string anchorsAsGlb(const GraphDoc& graph, const Affine& fromLevel = {});
/// From level space to where a GLB must have something, for a modeller to show it on the level's own file. That undoes
/// `--scale` and `--up`. The file is read only where it may state its own axes.
Affine toModellerSpace(const Path& level, const ImportSettings& settings);
/// The triangles that were baked: a node for the still level, and one for each body.
std::string collisionAsGlb(const Level& level);
/// JSON, in the terms of dtNavMeshCreateParams: a connection for each vault, mantle and climb from ground to ground.
std::string offMeshLinks(const Tile& tile);

} // namespace piton
