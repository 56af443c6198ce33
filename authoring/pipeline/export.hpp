// Exports a graph for other tools. Moving bodies are in their rest poses. Everything is in level space (metres, Y up)
// unless a function says otherwise.
#pragma once
#include "authoring/pipeline/dressing.hpp"

namespace piton {

struct Exported {
    std::string bytes;
    bool isEmpty = false; ///< The level has none of what was asked for.
};

class GlbWriter;
Exported exportedFrom(GlbWriter& glb);

/// A node for each anchor, as a line or an empty, with the anchor's data in its extras. `fromLevel` moves them all.
Exported anchorsAsGlb(const GraphDoc& graph, const Affine& fromLevel = {});
/// The transform that makes an exported GLB line up with the level's own file in a modelling tool, by undoing `--scale`
/// and `--up`. The level is read only if its format can state its own axes.
Affine toModellerSpace(const Path& level, const ImportSettings& settings);
/// The triangles that were baked: a node for the still level, and one for each body.
Exported collisionAsGlb(const Level& level);
Exported paintAsGlb(std::span<const Dressing> strips, const Affine& fromLevel = {});
/// With a `prop`, each hold and ledge gets instances of that file's mesh. Its origin goes on the lip, and +Z points
/// out.
Exported holdsAsGlb(const Tile& tile, const Affine& fromLevel = {}, const Path& prop = {});
/// A node for each volume of the edits, with its kind in its extras.
Exported volumesAsGlb(const Tile& tile, const Affine& fromLevel = {});
/// JSON, in the terms of dtNavMeshCreateParams: a connection for each vault, mantle and climb from ground to ground.
std::string offMeshLinks(const Tile& tile);

} // namespace piton
