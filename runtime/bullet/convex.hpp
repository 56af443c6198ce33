// Queries against Bullet's round and hull shapes, through a GJK detector that lives on the caller's stack.
#pragma once
#include "runtime/geometry/queries.hpp"

class btConvexShape;

namespace piton {

struct PlacedConvex {
    const btConvexShape& shape;
    Transform pose;
    BodyId body;
};

/// Collects the triangles that meet a region.
struct TriangleQuery {
    Region region;
    std::vector<Vec3>& corners;

    bool test(const Triangle& t, BodyId /*body*/) {
        corners.insert(corners.end(), {t.a, t.b, t.c});
        return false;
    }
};

void testConvex(TriangleQuery& query, const PlacedConvex& convex);
void testConvex(RayQuery& query, const PlacedConvex& convex);
void testConvex(SweepQuery& query, const PlacedConvex& convex);
void testConvex(OverlapQuery& query, const PlacedConvex& convex);

} // namespace piton
