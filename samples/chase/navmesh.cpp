#include "navmesh.hpp"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <stdexcept>

namespace {

constexpr float kCell = 0.15F; // In metres.
constexpr float kCellHeight = 0.1F;
constexpr int kMostCorners = 128;
constexpr int kCornersOfPolygon = 6;

void require(bool holds) {
    if (!holds) throw std::runtime_error("the navmesh could not be built");
}

void buildPolygons(const TownMesh& mesh, const piton::Tuning& tuning, rcPolyMesh& polygons) {
    constexpr float kOutlineError = 1.3F; // In cells.
    constexpr int kSmallestRegion = 16;
    const int height = int(tuning.body.height / kCellHeight);
    const int step = int(tuning.ground.stepHeight / kCellHeight);
    const std::vector<int> indices(mesh.indices.begin(), mesh.indices.end());
    const int vertices = int(mesh.positions.size() / 3);
    const int triangles = int(indices.size() / 3);
    float low[3];
    float high[3];
    rcCalcBounds(mesh.positions.data(), vertices, low, high);
    int width = 0;
    int depth = 0;
    rcCalcGridSize(low, high, kCell, &width, &depth);

    rcContext context(false);
    rcHeightfield field;
    require(rcCreateHeightfield(&context, field, width, depth, low, high, kCell, kCellHeight));
    std::vector<unsigned char> areas(indices.size() / 3);
    rcMarkWalkableTriangles(&context, float(tuning.ground.maxSlope), mesh.positions.data(), vertices, indices.data(),
                            triangles, areas.data());
    require(rcRasterizeTriangles(&context, mesh.positions.data(), vertices, indices.data(), areas.data(), triangles,
                                 field, step));
    rcFilterWalkableLowHeightSpans(&context, height, field);
    rcCompactHeightfield compact;
    require(rcBuildCompactHeightfield(&context, height, step, field, compact));
    require(rcErodeWalkableArea(&context, int(std::ceil(tuning.body.radius / kCell)), compact));
    require(rcBuildRegionsMonotone(&context, compact, 0, kSmallestRegion, 0));
    rcContourSet contours;
    require(rcBuildContours(&context, compact, kOutlineError, 0, contours));
    require(rcBuildPolyMesh(&context, contours, kCornersOfPolygon, polygons));
}

} // namespace

TownNavMesh::TownNavMesh(const TownMesh& mesh, const piton::Tuning& tuning) {
    constexpr int kSearchNodes = 2048;
    rcPolyMesh polygons;
    buildPolygons(mesh, tuning, polygons);
    std::fill_n(polygons.flags, polygons.npolys, 1);
    dtNavMeshCreateParams params{.verts = polygons.verts,
                                 .vertCount = polygons.nverts,
                                 .polys = polygons.polys,
                                 .polyFlags = polygons.flags,
                                 .polyAreas = polygons.areas,
                                 .polyCount = polygons.npolys,
                                 .nvp = polygons.nvp,
                                 .walkableClimb = float(tuning.ground.stepHeight),
                                 .cs = kCell,
                                 .ch = kCellHeight};
    rcVcopy(params.bmin, polygons.bmin);
    rcVcopy(params.bmax, polygons.bmax);
    unsigned char* data = nullptr;
    int size = 0;
    require(dtCreateNavMeshData(&params, &data, &size));
    require(dtStatusSucceed(m_mesh.init(data, size, DT_TILE_FREE_DATA)));
    require(dtStatusSucceed(m_query.init(&m_mesh, kSearchNodes)));
}

dtPolyRef TownNavMesh::polygonAt(const piton::Vec3& point, float* onMesh) const {
    constexpr float kAround[3] = {0.4F, 0.5F, 0.4F};
    const float centre[3] = {float(point.x), float(point.y), float(point.z)};
    dtPolyRef polygon = 0;
    m_query.findNearestPoly(centre, kAround, &m_filter, &polygon, onMesh);
    return polygon;
}

bool TownNavMesh::findWalk(const piton::Vec3& from, const piton::Vec3& to, std::vector<piton::Vec3>& corners) {
    float start[3];
    float end[3];
    const dtPolyRef first = polygonAt(from, start);
    const dtPolyRef last = polygonAt(to, end);
    dtPolyRef corridor[kMostCorners];
    int length = 0;
    if (first && last) m_query.findPath(first, last, start, end, &m_filter, corridor, &length, kMostCorners);
    if (length == 0 || corridor[length - 1] != last) return false;
    float points[kMostCorners][3];
    int count = 0;
    m_query.findStraightPath(start, end, corridor, length, points[0], nullptr, nullptr, &count, kMostCorners);
    for (int i = 0; i < count; ++i) corners.push_back({points[i][0], points[i][1], points[i][2]});
    return true;
}

void TownNavMesh::markIsland(dtPolyRef first) {
    const auto island = std::uint32_t(m_islands.size() + 1);
    for (std::vector<dtPolyRef> pending{first}; !pending.empty();) {
        const dtPolyRef next = pending.back();
        pending.pop_back();
        if (!m_islands.emplace(next, island).second) continue;
        const dtMeshTile* tile = nullptr;
        const dtPoly* polygon = nullptr;
        m_mesh.getTileAndPolyByRefUnsafe(next, &tile, &polygon);
        for (unsigned link = polygon->firstLink; link != DT_NULL_LINK; link = tile->links[link].next)
            pending.push_back(tile->links[link].ref);
    }
}

std::optional<std::uint32_t> TownNavMesh::islandAt(const piton::Vec3& point) {
    float onMesh[3];
    const dtPolyRef polygon = polygonAt(point, onMesh);
    if (!polygon) return {};
    if (!m_islands.contains(polygon)) markIsland(polygon);
    return m_islands[polygon];
}
