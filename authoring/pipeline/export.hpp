// A graph for other tools. Everything is in level space: metres, Y up, with the bodies at rest.
#pragma once
#include "authoring/tile.hpp"

namespace piton {

/// A node for each anchor, as a line or an empty, with the anchor's data in its extras.
std::string anchorsAsGlb(const GraphDoc& graph);
/// The triangles that were baked: a node for the still level, and one for each body.
std::string collisionAsGlb(const Level& level);
/// JSON, in the terms of dtNavMeshCreateParams: a connection for each vault, mantle and climb from ground to ground.
std::string offMeshLinks(const Tile& tile);

} // namespace piton
