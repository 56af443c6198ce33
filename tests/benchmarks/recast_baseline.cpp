// What a bake is held against: a program that imports a level and builds its navmesh.
// usage: piton-recast-baseline LEVEL SCALE y|z [tuned]. With "tuned", it gets the heap that `piton` sets up for itself.
#include "authoring/import/level.hpp"

#include <Recast.h>

namespace piton {
namespace {

/// One navmesh for the default body, the way that Recast's own solo-mesh demo builds it, with cells of 10 by 5 cm.
int recastPolygons(const Level& level) {
    rcContext context(false);
    rcConfig config{.cs = 0.1F, .ch = 0.05F, .walkableHeight = 36, .walkableClimb = 7, .walkableRadius = 3};
    const Float3 low = narrowed(level.bounds.low);
    const Float3 high = narrowed(level.bounds.high);
    rcCalcGridSize(low.data(), high.data(), config.cs, &config.width, &config.height);
    rcHeightfield field;
    rcCreateHeightfield(&context, field, config.width, config.height, low.data(), high.data(), config.cs, config.ch);
    for (const Group& group : level.groups)
        for (const Face& face : group.faces)
            rcRasterizeTriangle(&context, face.corners[0].data(), face.corners[1].data(), face.corners[2].data(),
                                unit(face.triangle().areaNormal()).y > 0.707 ? RC_WALKABLE_AREA : RC_NULL_AREA, field,
                                config.walkableClimb);
    rcFilterLowHangingWalkableObstacles(&context, config.walkableClimb, field);
    rcFilterLedgeSpans(&context, config.walkableHeight, config.walkableClimb, field);
    rcFilterWalkableLowHeightSpans(&context, config.walkableHeight, field);
    rcCompactHeightfield open;
    rcContourSet outlines;
    rcPolyMesh mesh;
    const std::unique_ptr<rcPolyMeshDetail, void (*)(rcPolyMeshDetail*)> detail(rcAllocPolyMeshDetail(),
                                                                                rcFreePolyMeshDetail);
    rcBuildCompactHeightfield(&context, config.walkableHeight, config.walkableClimb, field, open);
    rcErodeWalkableArea(&context, config.walkableRadius, open);
    rcBuildDistanceField(&context, open);
    rcBuildRegions(&context, open, 0, 8 * 8, 20 * 20);
    rcBuildContours(&context, open, 1.3F, 120, outlines);
    rcBuildPolyMesh(&context, outlines, 6, mesh);
    rcBuildPolyMeshDetail(&context, mesh, open, 6 * config.cs, config.ch, *detail);
    return mesh.npolys;
}

} // namespace
} // namespace piton

int main(int argc, char** argv) try {
    using namespace piton;
    if (argc < 4) return 2;
    if (argc > 4) keepFreedMemory();
    const ImportSettings settings{.scale = std::stod(argv[2]), .up = argv[3][0] == 'z' ? UpAxis::Z : UpAxis::Y};
    const Profile profile;
    const Level level =
        assembleLevel(std::make_shared<Model>(readModelHere(argv[1])), {settings, {}, profile}, argv[1]);
    return recastPolygons(level) > 0 ? 0 : 1;
} catch (const std::exception&) {
    return 2;
}
