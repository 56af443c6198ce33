#include "runtime/geometry/triangle.hpp"

namespace piton {

NearestPair nearestBetweenSegments(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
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

NearestPair nearestToTriangle(Vec3 a, Vec3 b, const Triangle& triangle, Vec3 normal) {
    const double size = dot(normal, normal), heightA = dot(a - triangle.a, normal), heightB = dot(b - triangle.a, normal);
    const auto below = [&](Vec3 point, double height) { return NearestPair{point, point - normal * (height / size)}; };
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
    consider(nearestBetweenSegments(a, b, triangle.a, triangle.b));
    consider(nearestBetweenSegments(a, b, triangle.b, triangle.c));
    consider(nearestBetweenSegments(a, b, triangle.c, triangle.a));
    return best;
}

double distanceToTriangle(Vec3 point, const Triangle& triangle) {
    return std::sqrt(nearestToTriangle(point, point, triangle, triangle.areaNormal()).squaredGap());
}

} // namespace piton
