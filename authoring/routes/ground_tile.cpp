#include "authoring/routes/ground_tile.hpp"

#include "runtime/rules/footing.hpp"

#include <Recast.h>

namespace piton {
namespace {

constexpr int kRadius = GroundGrid::kRadiusCells;
/// The voxels round a tile that Recast looks at, so that tiles agree where they meet.
constexpr int kBorder = kRadius + 3;
constexpr int kFieldCells = GroundGrid::kTileCells + 2 * kBorder;

template <class Thing>
using Owned = std::unique_ptr<Thing, void (*)(Thing*)>;

void require(bool recastSucceeded) {
    if (!recastSucceeded)
        throw FileError("Recast could not work out the walkable ground. Leave fine detail out with --exclude.");
}

/// Removes the ground on which a body would touch a wall. Recast's own erosion would also remove that beside a drop.
class WallClearance {
public:
    WallClearance(rcHeightfield& field, const GroundGrid& grid)
        : m_field(field), m_grid(grid), m_tops(std::size_t(kBlocks) * kBlocks) {
        for (int z = 0; z < kFieldCells; ++z)
            for (int x = 0; x < kFieldCells; ++x)
                for (const rcSpan* span = spansAt(x, z); span; span = span->next)
                    topOfBlock(x, z) = std::max(topOfBlock(x, z), int(span->smax));
    }

    void apply() {
        for (int z = 0; z < kFieldCells; ++z)
            for (int x = 0; x < kFieldCells; ++x)
                for (rcSpan* span = spansAt(x, z); span; span = span->next)
                    if (span->area != RC_NULL_AREA && isNearWall(x, z, int(span->smax))) span->area = RC_NULL_AREA;
    }

private:
    /// The highest top in each small block of columns is kept, to skip quickly the ground with nothing higher near it.
    static constexpr int kBlockCells = 2 * kRadius;
    static constexpr int kBlocks = kFieldCells / kBlockCells + 1;

    int& topOfBlock(int x, int z) {
        const auto block = [](int cell) { return std::size_t(std::clamp(cell, 0, kFieldCells - 1) / kBlockCells); };
        return m_tops[block(x) + block(z) * kBlocks];
    }

    rcSpan* spansAt(int x, int z) const {
        return x >= 0 && z >= 0 && x < kFieldCells && z < kFieldCells ? m_field.spans[x + z * kFieldCells] : nullptr;
    }

    /// On steep stairs the second step is not a wall, because the first leads up to it. The runtime has the same rule.
    bool hasStepBetween(int x, int z, int floor, int top) const {
        for (const rcSpan* span = spansAt(x, z); span; span = span->next)
            if (int(span->smax) <= floor + m_grid.climb && top <= int(span->smax) + m_grid.climb) return true;
        return false;
    }

    bool isWall(int x, int z, int dx, int dz, int floor) const {
        const int cellsAway = std::abs(dx) + std::abs(dz);
        // A slope rises about two voxels for each one across, and the capsule's round foot clears it.
        const int low = floor + std::max(m_grid.climb, 2 * cellsAway + 2);
        const int high = floor + m_grid.headroom - cellsAway;
        for (const rcSpan* span = spansAt(x + dx, z + dz); span && int(span->smin) < high; span = span->next)
            if (int(span->smax) > low && !hasStepBetween(x + dx / 2, z + dz / 2, floor, int(span->smax))) return true;
        return false;
    }

    bool isNearWall(int x, int z, int floor) {
        const int highest = std::max({topOfBlock(x - kRadius, z - kRadius), topOfBlock(x + kRadius, z - kRadius),
                                      topOfBlock(x - kRadius, z + kRadius), topOfBlock(x + kRadius, z + kRadius)});
        if (highest <= floor + m_grid.climb) return false;
        for (int dz = -kRadius; dz <= kRadius; ++dz)
            for (int dx = -kRadius; dx <= kRadius; ++dx)
                if ((dx || dz) && dx * dx + dz * dz <= kRadius * kRadius && isWall(x, z, dx, dz, floor)) return true;
        return false;
    }

    rcHeightfield& m_field;
    const GroundGrid& m_grid;
    std::vector<int> m_tops;
};

/// Each face with its Recast area type. They are relative to the box's lowest corner, since Recast uses floats and a
/// level may lie kilometres from the origin.
std::vector<std::pair<Face, unsigned char>> facesIn(std::span<const MeshWorld* const> worlds, const Tuning& tuning,
                                                    const Box& box) {
    const double leastNormalY = walkableNormalY(tuning);
    std::vector<std::pair<Face, unsigned char>> faces;
    for (const MeshWorld* world : worlds)
        world->tree().inBox(box, [&](const Face& face, std::uint32_t) {
            const Triangle t = face.triangle();
            // Either side of a face is ground, as it is to the runtime.
            const bool isGentle = std::abs(unit(t.areaNormal()).y) >= leastNormalY;
            faces.emplace_back(Face{{narrowed(t.a - box.low), narrowed(t.b - box.low), narrowed(t.c - box.low)}},
                               isGentle ? RC_WALKABLE_AREA : RC_NULL_AREA);
        });
    // Recast merges spans in the order that they come, and the tree's order depends on the CPU.
    std::sort(faces.begin(), faces.end(),
              [](const auto& a, const auto& b) { return a.first.corners < b.first.corners; });
    return faces;
}

/// Leaves the ground outside these heights to the tiles above and below.
void keepHeights(rcHeightfield& field, int lowest, int end) {
    for (int column = 0; column < kFieldCells * kFieldCells; ++column)
        for (rcSpan* span = field.spans[column]; span; span = span->next)
            if (int(span->smax) < lowest || int(span->smax) >= end) span->area = RC_NULL_AREA;
}

/// `rcBuildLayerRegions` has room for as many separate stretches of ground in a row as the row has voxels, and writes
/// past that without checking.
bool overflowsLayerRegions(const rcCompactHeightfield& field) {
    for (int z = 0; z < field.height; ++z) {
        int stretches = 0;
        for (int x = 0; x < field.width; ++x) {
            const rcCompactCell& cell = field.cells[x + z * field.width];
            for (unsigned i = cell.index; i < unsigned(cell.index + cell.count); ++i)
                stretches += x == kBorder || rcGetCon(field.spans[i], 0) == RC_NOT_CONNECTED;
        }
        if (stretches + 1 >= field.width) return true;
    }
    return false;
}

void partition(rcContext& context, rcCompactHeightfield& field) {
    if (overflowsLayerRegions(field)) {
        require(rcBuildDistanceField(&context, field));
        require(rcBuildRegions(&context, field, kBorder, 0, 0));
    } else {
        require(rcBuildLayerRegions(&context, field, kBorder, 0));
    }
}

GroundPolygon polygonOf(const rcPolyMesh& mesh, const rcPolyMeshDetail& detail, std::size_t index, const Vec3& origin) {
    constexpr unsigned short kLeadsOutOfTile = 0x8000;
    const auto most = std::size_t(mesh.nvp);
    const std::span<const unsigned short> record(mesh.polys + 2 * most * index, 2 * most);
    GroundPolygon polygon;
    for (std::size_t i = 0; i < most && record[i] != RC_MESH_NULL_IDX; ++i) {
        const unsigned short* voxel = mesh.verts + std::size_t(3) * record[i];
        const auto metres = [&](std::size_t axis, float cell) { return mesh.bmin[axis] + float(voxel[axis]) * cell; };
        polygon.corners.push_back(origin + Vec3{metres(0, mesh.cs), metres(1, mesh.ch), metres(2, mesh.cs)});
        polygon.across.push_back(record[most + i] & kLeadsOutOfTile ? -1 : record[most + i]);
    }
    const unsigned* part = detail.meshes + 4 * index; // Its first vertex and their count, then the same for triangles.
    for (std::size_t i = part[2]; i < part[2] + part[3]; ++i) {
        const auto corner = [&](std::size_t which) {
            const float* v = detail.verts + std::size_t(3) * (part[0] + detail.tris[4 * i + which]);
            // Recast lifts the detail by a voxel.
            return origin + Vec3{v[0], v[1] - mesh.ch, v[2]};
        };
        polygon.surface.push_back({corner(0), corner(1), corner(2)});
    }
    return polygon;
}

} // namespace

GroundGrid::GroundGrid(const Tuning& tuning) : cell(tuning.body.radius / kRadiusCells), rise(cell / 2) {
    // In voxels, so that a height of a whole number of voxels is not rounded to the next one.
    constexpr double kRounding = 0.01;
    // Both are well within Recast's limits; see GroundGrid.
    constexpr int kFloorsInTile = 16;
    constexpr int kMostRises = 4096;
    headroom = int(std::ceil(tuning.body.crouchHeight / rise - kRounding));
    climb = int(tuning.ground.stepHeight / rise + kRounding);
    tileRises = std::min(kFloorsInTile * headroom, kMostRises);
}

std::vector<GroundPolygon> buildGroundTile(std::span<const MeshWorld* const> worlds, const Tuning& tuning,
                                           const Vec3& corner) {
    const GroundGrid grid(tuning);
    // What lies a little above and below the tile decides whether its ground can be stood on.
    const int margin = grid.headroom + grid.climb + 2;
    const Vec3 border{kBorder * grid.cell, margin * grid.rise, kBorder * grid.cell};
    const Box box{corner - border, corner + grid.tileSize() + border};
    const auto faces = facesIn(worlds, tuning, box);
    if (std::all_of(faces.begin(), faces.end(), [](const auto& face) { return face.second == RC_NULL_AREA; }))
        return {};

    rcContext context(false);
    const Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
    require(rcCreateHeightfield(&context, *field, kFieldCells, kFieldCells, Float3{}.data(),
                                narrowed(box.size()).data(), float(grid.cell), float(grid.rise)));
    for (const auto& [face, area] : faces)
        require(rcRasterizeTriangle(&context, face.corners[0].data(), face.corners[1].data(), face.corners[2].data(),
                                    area, *field, grid.climb));
    rcFilterLowHangingWalkableObstacles(&context, grid.climb, *field);
    rcFilterWalkableLowHeightSpans(&context, grid.headroom, *field);
    keepHeights(*field, margin, margin + grid.tileRises);
    WallClearance(*field, grid).apply();

    // In voxels: how far an outline may stray, and how closely and how exactly the detail follows the ground.
    constexpr float kOutlineError = 0.9F;
    constexpr float kDetailSpacing = 8;
    constexpr float kDetailError = 2;
    constexpr int kMostCorners = 6;
    const Owned<rcCompactHeightfield> compact(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    const Owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    const Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    require(rcBuildCompactHeightfield(&context, grid.headroom, grid.climb, *field, *compact));
    partition(context, *compact);
    require(rcBuildContours(&context, *compact, kOutlineError, 0, *contours));
    require(rcBuildPolyMesh(&context, *contours, kMostCorners, *mesh));
    require(rcBuildPolyMeshDetail(&context, *mesh, *compact, kDetailSpacing * field->cs, kDetailError * field->ch,
                                  *detail));
    std::vector<GroundPolygon> polygons;
    for (std::size_t i = 0; i < std::size_t(mesh->npolys); ++i)
        polygons.push_back(polygonOf(*mesh, *detail, i, box.low));
    return polygons;
}

} // namespace piton
