// Triangles and segments, and distances to them.
#pragma once
#include "runtime/geometry/vectors.hpp"

namespace piton {

struct Triangle {
    Vec3 a, b, c;

    /// Its length is twice the area.
    constexpr Vec3 areaNormal() const { return cross(b - a, c - a); }
    constexpr Box bounds() const {
        Box box{a, a};
        box.add(b);
        box.add(c);
        return box;
    }
};

/// The two points, one on each of two shapes, that are nearest to each other.
struct NearestPair {
    Vec3 onFirst, onSecond;
    constexpr double squaredGap() const { return dot(onFirst - onSecond, onFirst - onSecond); }
};

/// How far from `a` to `b`, between 0 and 1, the segment comes nearest to `point`.
inline double nearestFraction(const Vec3& a, const Vec3& b, const Vec3& point) {
    const Vec3 along = b - a;
    const double size = dot(along, along);
    return size > 0 ? saturate(dot(point - a, along) / size) : 0;
}

inline double distanceToSegment(const Vec3& point, const Vec3& a, const Vec3& b) {
    return distance(point, mix(a, b, nearestFraction(a, b, point)));
}

inline NearestPair nearestBetweenSegments(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
    const Vec3 u = b - a;
    const Vec3 v = d - c;
    const Vec3 w = a - c;
    const double uu = dot(u, u);
    const double uv = dot(u, v);
    const double vv = dot(v, v);
    const double uw = dot(u, w);
    const double vw = dot(v, w);
    if (vv == 0) return {mix(a, b, nearestFraction(a, b, c)), c};
    constexpr double kParallel = 1e-12; // The squared sine of the angle below which `skew` is only rounding.
    const double skew = uu * vv - uv * uv;
    double s = skew > kParallel * uu * vv ? saturate((uv * vw - vv * uw) / skew) : 0;
    double t = (uv * s + vw) / vv;
    if (t < 0 || t > 1) {
        t = saturate(t);
        s = uu > 0 ? saturate((uv * t - uw) / uu) : 0;
    }
    return {a + u * s, c + v * t};
}

} // namespace piton
