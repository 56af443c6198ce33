#include "authoring/routes/navmesh.hpp"

#include "authoring/parallel.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <bit>
#include <numeric>

namespace piton {
namespace {

constexpr int kTileCells = 192, kMostTiles = 8192, kLongestPath = 4096;

template <class Thing>
using Owned = std::unique_ptr<Thing, void (*)(Thing*)>;

/// In Recast's cells, a third of the body's radius wide.
struct Grid {
    float cell, rise;
    int radius = 3, border = radius + 3, height, climb;

    explicit Grid(const Tuning& t)
        : cell(float(t.body.radius / 3)), rise(cell / 2), height(int(std::ceil(t.body.crouchHeight / rise - 0.01))),
          climb(int(t.ground.stepHeight / rise + 0.01)) {}
};

void keepClearOfWalls(rcHeightfield& field, const Grid& grid) {
    const auto spansAt = [&](int x, int z) {
        return x >= 0 && z >= 0 && x < field.width && z < field.height ? field.spans[x + z * field.width] : nullptr;
    };
    // As for the runtime, the second step of steep stairs is no wall where the first lies halfway to it.
    const auto hasStepBetween = [&](int x, int z, int floor, int top) {
        for (const rcSpan* span = spansAt(x, z); span; span = span->next)
            if (int(span->smax) <= floor + grid.climb && top <= int(span->smax) + grid.climb) return true;
        return false;
    };
    const auto isWall = [&](int x, int z, int dx, int dz, int floor) {
        const int cellsAway = std::abs(dx) + std::abs(dz);
        // A slope rises about two cells for each one across, and the capsule's round foot clears it.
        const int low = floor + std::max(grid.climb, 2 * cellsAway + 2), high = floor + grid.height - cellsAway;
        for (const rcSpan* span = spansAt(x + dx, z + dz); span; span = span->next)
            if (int(span->smax) > low && int(span->smin) < high &&
                !hasStepBetween(x + dx / 2, z + dz / 2, floor, int(span->smax)))
                return true;
        return false;
    };
    for (int column = 0; column < field.width * field.height; ++column)
        for (rcSpan* span = field.spans[column]; span; span = span->next)
            for (int dz = -grid.radius; dz <= grid.radius && span->area != RC_NULL_AREA; ++dz)
                for (int dx = -grid.radius; dx <= grid.radius; ++dx)
                    if ((dx || dz) && dx * dx + dz * dz <= grid.radius * grid.radius &&
                        isWall(column % field.width, column / field.width, dx, dz, int(span->smax)))
                        span->area = RC_NULL_AREA;
}

struct TileData {
    Owned<unsigned char> bytes{nullptr, [](unsigned char* data) { dtFree(data); }};
    int size = 0;
};

TileData detourTile(const rcPolyMesh& polygons, const rcPolyMeshDetail& detail, const Grid& grid, int x, int z) {
    std::fill_n(polygons.flags, polygons.npolys, 1);
    dtNavMeshCreateParams params{};
    params.verts = polygons.verts, params.vertCount = polygons.nverts, params.polys = polygons.polys,
    params.polyCount = polygons.npolys, params.nvp = polygons.nvp;
    params.polyAreas = polygons.areas, params.polyFlags = polygons.flags;
    params.detailMeshes = detail.meshes, params.detailVerts = detail.verts, params.detailVertsCount = detail.nverts,
    params.detailTris = detail.tris, params.detailTriCount = detail.ntris;
    params.walkableHeight = float(grid.height) * grid.rise, params.walkableRadius = float(grid.radius) * grid.cell,
    params.walkableClimb = float(grid.climb) * grid.rise;
    params.tileX = x, params.tileY = z, params.cs = grid.cell, params.ch = grid.rise;
    rcVcopy(params.bmin, polygons.bmin), rcVcopy(params.bmax, polygons.bmax);
    TileData tile;
    unsigned char* bytes = nullptr;
    if (polygons.npolys > 0 && dtCreateNavMeshData(&params, &bytes, &tile.size)) tile.bytes.reset(bytes);
    return tile;
}

TileData buildTile(std::span<const MeshWorld* const> worlds, const Tuning& tuning, Vec3 origin, int x, int z) {
    const Grid grid(tuning);
    const int cells = kTileCells + 2 * grid.border;
    const Vec3 corner = Vec3{double(x * kTileCells - grid.border), 0, double(z * kTileCells - grid.border)} * grid.cell,
               across = Vec3{1, 0, 1} * (cells * double(grid.cell));
    std::vector<std::pair<Face, unsigned char>> faces;
    Box heights;
    for (const MeshWorld* world : worlds)
        world->tree().inBox(
            {origin + corner - up(kFarthestPlace), origin + corner + across + up(kFarthestPlace)},
            [&](const Face& face, std::uint32_t) {
                const Triangle t = face.triangle();
                // Either side of a face is ground, as it is to the runtime.
                const bool isGentle = std::abs(unit(t.areaNormal()).y) >= cosDegrees(tuning.ground.maxSlope + 0.5);
                faces.emplace_back(Face{{narrowed(t.a - origin), narrowed(t.b - origin), narrowed(t.c - origin)}},
                                   isGentle ? RC_WALKABLE_AREA : RC_NULL_AREA);
                heights.add(t.bounds());
            });
    if (faces.empty()) return {};
    // Recast merges spans in the order that they come, and the tree's order depends on the CPU.
    std::sort(faces.begin(), faces.end(),
              [](const auto& a, const auto& b) { return a.first.corners < b.first.corners; });
    const Float3 low = narrowed(atHeight(corner, std::floor(heights.low.y - origin.y) - 0.4 * grid.rise)),
                 high = narrowed(atHeight(corner + across, heights.high.y - origin.y + 1));

    rcContext context(false);
    const Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
    const Owned<rcCompactHeightfield> compact(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    const Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    const Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    bool ok = rcCreateHeightfield(&context, *field, cells, cells, low.data(), high.data(), grid.cell, grid.rise);
    for (const auto& [face, area] : faces)
        ok = ok && rcRasterizeTriangle(&context, face.corners[0].data(), face.corners[1].data(), face.corners[2].data(),
                                       area, *field, grid.climb);
    if (ok)
        rcFilterLowHangingWalkableObstacles(&context, grid.climb, *field),
            rcFilterWalkableLowHeightSpans(&context, grid.height, *field), keepClearOfWalls(*field, grid);
    ok = ok && rcBuildCompactHeightfield(&context, grid.height, grid.climb, *field, *compact) &&
         rcBuildLayerRegions(&context, *compact, grid.border, 0) &&
         rcBuildContours(&context, *compact, 0.9F, 0, *contours) &&
         rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons) &&
         rcBuildPolyMeshDetail(&context, *polygons, *compact, 8 * grid.cell, 2 * grid.rise, *detail);
    if (!ok) throw FileError("Recast could not work out the walkable ground. Leave fine detail out with --exclude.");
    return detourTile(*polygons, *detail, grid, x, z);
}

Vec3 vertexOf(const dtMeshTile& tile, const dtPoly& polygon, int corner) {
    const float* v = tile.verts + std::ptrdiff_t(3) * polygon.verts[corner % polygon.vertCount];
    return {v[0], v[1], v[2]};
}

} // namespace

NavMesh::NavMesh(std::span<const MeshWorld* const> worlds, const Tuning& tuning)
    : m_radius(tuning.body.radius), m_step(tuning.ground.stepHeight), m_mesh(dtAllocNavMesh(), dtFreeNavMesh),
      m_query(dtAllocNavMeshQuery(), dtFreeNavMeshQuery) {
    Box bounds;
    for (const MeshWorld* world : worlds)
        for (const Face& face : world->group().faces) bounds.add(face.triangle().bounds());
    if (bounds.empty()) bounds.add(Vec3{});
    const float tileSize = kTileCells * Grid(tuning).cell;
    m_origin = bounds.low - Vec3{0.55, 0, 0.55};
    const double columns = std::floor((bounds.size().x + 1) / tileSize) + 1,
                 rows = std::floor((bounds.size().z + 1) / tileSize) + 1;
    if (columns * rows > kMostTiles)
        throw FileError("the level is too large for routes: over " +
                        std::to_string(int(kMostTiles * tileSize * tileSize / 1e4)) +
                        " hectares. Validate its tiles a few at a time.");
    std::vector<TileData> tiles(std::size_t(columns * rows));
    parallelFor(tiles.size(), [&](std::size_t i) {
        tiles[i] = buildTile(worlds, tuning, m_origin, int(i) % int(columns), int(i) / int(columns));
    });
    // A polygon's reference has 22 bits for its tile and itself.
    const dtNavMeshParams params{
        {0, 0, 0}, tileSize, tileSize, int(std::bit_ceil(tiles.size())), int((1U << 22) / std::bit_ceil(tiles.size()))};
    bool ok = dtStatusSucceed(m_mesh->init(&params));
    for (TileData& tile : tiles) {
        if (!ok || !tile.bytes) continue;
        ok = reinterpret_cast<const dtMeshHeader*>(tile.bytes.get())->polyCount <= params.maxPolys &&
             dtStatusSucceed(m_mesh->addTile(tile.bytes.get(), tile.size, DT_TILE_FREE_DATA, 0, nullptr));
        if (ok) static_cast<void>(tile.bytes.release());
    }
    if (!ok || dtStatusFailed(m_query->init(m_mesh.get(), 65535)))
        throw FileError("the level has too much walkable detail for routes. Validate its tiles a few at a time.");
    listPolygons();
}

void NavMesh::listPolygons() {
    const dtNavMesh& mesh = *m_mesh;
    const auto forEachPolygon = [&](const auto& visit) {
        for (int t = 0; t < mesh.getMaxTiles(); ++t)
            for (int p = 0; mesh.getTile(t)->header && p < mesh.getTile(t)->header->polyCount; ++p)
                visit(*mesh.getTile(t), mesh.getTile(t)->polys[p], mesh.getPolyRefBase(mesh.getTile(t)) | dtPolyRef(p));
    };
    forEachPolygon([&](const dtMeshTile&, const dtPoly&, dtPolyRef ref) {
        m_polygonOfRef.emplace(ref, std::uint32_t(m_polygonOfRef.size()));
    });
    forEachPolygon([&](const dtMeshTile& tile, const dtPoly& in, dtPolyRef) {
        Polygon& polygon = m_polygons.emplace_back();
        for (int edge = 0; edge < in.vertCount; ++edge) {
            const Vec3 a = vertexOf(tile, in, edge) + m_origin, b = vertexOf(tile, in, edge + 1) + m_origin,
                       first = vertexOf(tile, in, 0) + m_origin;
            const std::size_t known = polygon.neighbours.size();
            for (unsigned link = in.firstLink; link != DT_NULL_LINK; link = tile.links[link].next)
                if (tile.links[link].edge == edge)
                    polygon.neighbours.emplace_back(m_polygonOfRef.at(tile.links[link].ref), mix(a, b, 0.5));
            if (polygon.neighbours.size() == known) polygon.borders.emplace_back(a, b);
            polygon.centre += a / in.vertCount;
            polygon.area += std::abs(cross(a - first, b - first).y) / 2;
        }
    });
}

std::optional<NavMesh::Nearest> NavMesh::nearest(Vec3 feet, double aside, double above) const {
    const dtQueryFilter filter;
    const Float3 centre = narrowed(feet - m_origin), reach = narrowed({aside, above, aside});
    Float3 point{};
    dtPolyRef ref = 0;
    if (dtStatusFailed(m_query->findNearestPoly(centre.data(), reach.data(), &filter, &ref, point.data())) || !ref)
        return {};
    const Vec3 found = widened(point) + m_origin;
    if (length(flat(found - feet)) > aside || std::abs(found.y - feet.y) > above) return {};
    return Nearest{m_polygonOfRef.at(ref), found};
}

std::vector<Vec3> NavMesh::path(Vec3 from, Vec3 to) const {
    const dtQueryFilter filter;
    const Float3 start = narrowed(from - m_origin), end = narrowed(to - m_origin),
                 reach = narrowed({2 * m_radius, 2 * m_step, 2 * m_radius});
    dtPolyRef first = 0, last = 0;
    m_query->findNearestPoly(start.data(), reach.data(), &filter, &first, nullptr);
    m_query->findNearestPoly(end.data(), reach.data(), &filter, &last, nullptr);
    std::vector<dtPolyRef> corridor(kLongestPath);
    std::vector<Float3> corners(kLongestPath);
    int polygons = 0, count = 0;
    if (first && last)
        m_query->findPath(first, last, start.data(), end.data(), &filter, corridor.data(), &polygons, kLongestPath);
    if (polygons > 0)
        m_query->findStraightPath(start.data(), end.data(), corridor.data(), polygons, corners[0].data(), nullptr,
                                  nullptr, &count, kLongestPath);
    std::vector<Vec3> way;
    for (int i = 1; i + 1 < count; ++i) way.push_back(widened(corners[std::size_t(i)]) + m_origin);
    way.push_back(to);
    return way;
}

} // namespace piton
