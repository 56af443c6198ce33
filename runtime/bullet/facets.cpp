// Bullet's round and hull shapes as triangles, for the baker.
#include "runtime/bullet/convert.hpp"
#include "runtime/bullet/convex.hpp"

#include <BulletCollision/CollisionShapes/btConvexTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btStridingMeshInterface.h>
#include <LinearMath/btConvexHullComputer.h>

namespace piton {
namespace {

struct CornerList final : btInternalTriangleIndexCallback {
    void internalProcessTriangleIndex(btVector3* triangle, int /*part*/, int /*index*/) override {
        corners.insert(corners.end(), triangle, triangle + 3);
    }
    std::vector<btVector3> corners;
};

/// Empty for a shape that is round, or does not tell its corners.
std::vector<btVector3> cornersOf(const btConvexShape& shape) {
    CornerList list;
    if (shape.getShapeType() == CONVEX_TRIANGLEMESH_SHAPE_PROXYTYPE) {
        const btVector3 far(BT_LARGE_FLOAT, BT_LARGE_FLOAT, BT_LARGE_FLOAT);
        static_cast<const btConvexTriangleMeshShape&>(shape).getMeshInterface()->InternalProcessAllTriangles(&list,
                                                                                                             -far, far);
    } else if (shape.isPolyhedral()) {
        const auto& hull = static_cast<const btPolyhedralConvexShape&>(shape);
        for (int i = 0; i < hull.getNumVertices(); ++i) hull.getVertex(i, list.corners.emplace_back());
    }
    return std::move(list.corners);
}

/// The corners of a hull, each moved out by the margin along each axis.
void addCorners(std::vector<btVector3>& points, const btConvexShape& shape) {
    for (const btVector3& corner : cornersOf(shape))
        for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}})
            for (const double way : {-1.0, 1.0}) points.push_back(corner + toBullet(axis * (way * shape.getMargin())));
}

/// The furthest point of a round shape in each of many directions.
void addExtremes(std::vector<btVector3>& points, const btConvexShape& shape) {
    constexpr int kStepDegrees = 15;
    for (int pitch = -90; pitch <= 90; pitch += kStepDegrees)
        for (int yaw = 0; yaw < 360; yaw += kStepDegrees) {
            const Vec3 way = yawed(kForward, yaw) * cosDegrees(pitch) + up(sinDegrees(pitch));
            points.push_back(shape.localGetSupportingVertex(toBullet(way)));
        }
}

} // namespace

void addFacets(std::vector<Vec3>& corners, const PlacedConvex& convex) {
    std::vector<btVector3> points;
    addCorners(points, convex.shape);
    if (points.empty()) addExtremes(points, convex.shape);
    btConvexHullComputer hull;
    hull.compute(points[0].m_floats, sizeof(btVector3), int(points.size()), 0, 0);
    const auto cornerAt = [&](int vertex) { return convex.pose.toWorld(fromBullet(hull.vertices[vertex])); };
    for (int face = 0; face < hull.faces.size(); ++face) {
        const btConvexHullComputer::Edge& first = hull.edges[hull.faces[face]];
        const int hub = first.getSourceVertex();
        for (const auto* edge = first.getNextEdgeOfFace(); edge->getTargetVertex() != hub;
             edge = edge->getNextEdgeOfFace())
            for (const int vertex : {hub, edge->getSourceVertex(), edge->getTargetVertex()})
                corners.push_back(cornerAt(vertex));
    }
}

} // namespace piton
