// Distances to triangles.
#pragma once
#include "runtime/geometry/vectors.hpp"

namespace piton {

struct Triangle {
    Vec3 a, b, c;

    /// Its length is twice the area.
    constexpr Vec3 areaNormal() const { return cross(b - a, c - a); }
    constexpr Box bounds() const {
        Box box{a, a};
        box.add(b), box.add(c);
        return box;
    }
};

/// The two points, one on each of two shapes, that are nearest to each other.
struct NearestPair {
    Vec3 onFirst, onSecond;
    constexpr double squaredGap() const { return dot(onFirst - onSecond, onFirst - onSecond); }
};

/// How far from `a` to `b`, between 0 and 1, the segment comes nearest to `point`.
inline double nearestShare(Vec3 a, Vec3 b, Vec3 point) {
    const Vec3 along = b - a;
    const double size = dot(along, along);
    return size > 0 ? saturate(dot(point - a, along) / size) : 0;
}

inline double distanceToSegment(Vec3 point, Vec3 a, Vec3 b) { return distance(point, mix(a, b, nearestShare(a, b, point))); }

NearestPair nearestBetweenSegments(Vec3 a, Vec3 b, Vec3 c, Vec3 d);
/// `normal` is the triangle's area normal.
NearestPair nearestToTriangle(Vec3 a, Vec3 b, const Triangle& triangle, Vec3 normal);
double distanceToTriangle(Vec3 point, const Triangle& triangle);

/// Whether the point lies over the triangle, seen along its area normal. Edges count, so a mesh has no cracks.
inline bool liesOver(Vec3 point, const Triangle& t, Vec3 normal) {
    const double slack = -1e-9 * dot(normal, normal);
    return dot(cross(t.b - t.a, point - t.a), normal) >= slack && dot(cross(t.c - t.b, point - t.b), normal) >= slack &&
           dot(cross(t.a - t.c, point - t.c), normal) >= slack;
}

} // namespace piton
