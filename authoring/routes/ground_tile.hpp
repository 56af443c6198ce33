// The walkable ground in one block of space, from Recast.
#pragma once
#include "authoring/collision/terrain.hpp"

namespace piton {

/// Recast's voxels, and the blocks that space is cut into. Blocks are stacked as well as side by side, because Recast
/// copes with neither more than 63 floors above each other nor more than 8,191 voxels of height.
struct GroundGrid {
    explicit GroundGrid(const Tuning& tuning);

    static constexpr int kTileCells = 192;
    static constexpr int kRadiusCells = 3;
    double cell;   ///< The width of a voxel, in metres.
    double rise;   ///< Its height.
    int headroom;  ///< The height of a crouched body, in voxels.
    int climb;     ///< The height of a step, in voxels.
    int tileRises; ///< The height of a block, in voxels.

    Vec3 tileSize() const { return {kTileCells * cell, tileRises * rise, kTileCells * cell}; }
};

/// A convex piece of ground.
struct GroundPolygon {
    std::vector<Vec3> corners;
    std::vector<int> across; ///< For the edge that starts at each corner: the polygon beyond it in this tile, or -1.
    std::vector<Triangle> surface; ///< It follows the ground's height more closely than the corners do.
};

/// The walkable ground inside one block. `corner` is the block's lowest corner.
std::vector<GroundPolygon> buildGroundTile(std::span<const MeshWorld* const> worlds, const Tuning& tuning,
                                           const Vec3& corner);

} // namespace piton
