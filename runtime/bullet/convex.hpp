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

/// Appends three corners for each facet of a hull round the shape.
void addFacets(std::vector<Vec3>& corners, const PlacedConvex& convex);

/// Each returns true if the shape is now the query's result.
bool testConvex(RayQuery& query, const PlacedConvex& convex);
bool testConvex(SweepQuery& query, const PlacedConvex& convex);
bool testConvex(OverlapQuery& query, const PlacedConvex& convex);

} // namespace piton
