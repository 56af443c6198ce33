// Distances to triangles. Inline, since they are most of what a bake does.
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
inline double nearestShare(const Vec3& a, const Vec3& b, const Vec3& point) {
    const Vec3 along = b - a;
    const double size = dot(along, along);
    return size > 0 ? saturate(dot(point - a, along) / size) : 0;
}

inline double distanceToSegment(const Vec3& point, const Vec3& a, const Vec3& b) {
    return distance(point, mix(a, b, nearestShare(a, b, point)));
}

/// Whether the point lies over the triangle, seen along its area normal. Edges count, so a mesh has no cracks.
inline bool liesOver(const Vec3& point, const Triangle& t, const Vec3& normal) {
    const double slack = -1e-9 * dot(normal, normal);
    return dot(cross(t.b - t.a, point - t.a), normal) >= slack && dot(cross(t.c - t.b, point - t.b), normal) >= slack &&
           dot(cross(t.a - t.c, point - t.c), normal) >= slack;
}

inline NearestPair nearestBetweenSegments(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
    const Vec3 u = b - a, v = d - c, w = a - c;
    const double uu = dot(u, u), uv = dot(u, v), vv = dot(v, v), uw = dot(u, w), vw = dot(v, w);
    if (vv == 0) return {mix(a, b, nearestShare(a, b, c)), c};
    const double skew = uu * vv - uv * uv;
    double s = skew > 1e-12 * uu * vv ? saturate((uv * vw - vv * uw) / skew) : 0;
    double t = (uv * s + vw) / vv;
    if (t < 0 || t > 1) {
        t = saturate(t);
        s = uu > 0 ? saturate((uv * t - uw) / uu) : 0;
    }
    return {a + u * s, c + v * t};
}

/// `normal` is the triangle's area normal.
inline NearestPair nearestToTriangle(const Vec3& a, const Vec3& b, const Triangle& triangle, const Vec3& normal) {
    const double size = dot(normal, normal), heightA = dot(a - triangle.a, normal),
                 heightB = dot(b - triangle.a, normal);
    const auto below = [&](const Vec3& point, double height) {
        return NearestPair{point, point - normal * (height / size)};
    };
    NearestPair best{a, triangle.a};
    const auto consider = [&](const NearestPair& pair) {
        if (pair.squaredGap() < best.squaredGap()) best = pair;
    };
    if (size > 0 && heightA * heightB < 0) {
        const Vec3 crossing = mix(a, b, heightA / (heightA - heightB));
        if (liesOver(crossing, triangle, normal)) return {crossing, crossing};
        if (liesOver(a, triangle, normal)) consider(below(a, heightA));
        if (liesOver(b, triangle, normal)) consider(below(b, heightB));
    } else if (size > 0) {
        // On one side of the plane, only the nearer end can beat the edges.
        const bool aIsNearer = std::abs(heightA) <= std::abs(heightB);
        if (liesOver(aIsNearer ? a : b, triangle, normal)) return aIsNearer ? below(a, heightA) : below(b, heightB);
    }
    // An edge is nearest only to points on its outer side.
    const auto considerEdge = [&](const Vec3& from, const Vec3& to) {
        const Vec3 inwards = cross(normal, to - from);
        if (std::min(dot(a - from, inwards), dot(b - from, inwards)) <= 0)
            consider(nearestBetweenSegments(a, b, from, to));
    };
    considerEdge(triangle.a, triangle.b), considerEdge(triangle.b, triangle.c), considerEdge(triangle.c, triangle.a);
    return best;
}

inline double distanceToTriangle(const Vec3& point, const Triangle& triangle) {
    return std::sqrt(nearestToTriangle(point, point, triangle, triangle.areaNormal()).squaredGap());
}

} // namespace piton
