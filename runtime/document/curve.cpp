#include "runtime/document/curve.hpp"

#include "runtime/geometry/triangle.hpp"

namespace piton {
namespace {

/// How far a straight piece may stray from the curve, in metres: too little to see under a hand.
constexpr double kFlatness = 0.001;
constexpr int kMostPiecesInSpan = 48;
/// The least parameter interval between two control points, so that two in one place do not divide by zero.
constexpr double kLeastInterval = 1e-4;

Vec3 controlPoint(const Curve& curve, std::ptrdiff_t index) {
    const auto& p = curve.points;
    const auto count = std::ptrdiff_t(p.size());
    if (curve.closed) return p[std::size_t((index + count) % count)];
    if (index < 0) return p[0] * 2 - p[1];
    return index < count ? p[std::size_t(index)] : p.back() * 2 - p[p.size() - 2];
}

/// A chord strays from a smooth arc by the square of its length.
int piecesFor(const Curve& curve, std::size_t span) {
    const Vec3 a = curve.points[span];
    const Vec3 b = curve.points[(span + 1) % curve.points.size()];
    double stray = 0;
    for (const double fraction : {0.25, 0.5, 0.75})
        stray = std::max(stray, distanceToSegment(curve.pointOn(span, fraction), a, b));
    return std::clamp(int(std::ceil(std::sqrt(2 * stray / kFlatness))), 1, kMostPiecesInSpan);
}

} // namespace

Vec3 Curve::pointOn(std::size_t span, double fraction) const {
    if (points.size() < 3) return mix(points.front(), points.back(), fraction);
    const auto i = std::ptrdiff_t(span);
    const Vec3 p0 = controlPoint(*this, i - 1);
    const Vec3 p1 = controlPoint(*this, i);
    const Vec3 p2 = controlPoint(*this, i + 1);
    const Vec3 p3 = controlPoint(*this, i + 2);
    const auto interval = [](Vec3 a, Vec3 b) { return std::max(kLeastInterval, std::sqrt(distance(a, b))); };
    const double before = interval(p0, p1);
    const double within = interval(p1, p2);
    const double after = interval(p2, p3);
    // The same curve as a cubic Hermite piece.
    const Vec3 leaving = ((p1 - p0) / before - (p2 - p0) / (before + within) + (p2 - p1) / within) * within;
    const Vec3 arriving = ((p2 - p1) / within - (p3 - p1) / (within + after) + (p3 - p2) / after) * within;
    return mix(p1, p2, smoothStep(fraction)) +
           (leaving * (1 - fraction) - arriving * fraction) * (fraction * (1 - fraction));
}

std::vector<cooked::Knot> flatten(const Curve& curve) {
    std::vector<cooked::Knot> knots{{curve.points[0], unit(curve.normals[0]), 0}};
    for (std::size_t span = 0; span < curve.spanCount(); ++span) {
        const std::size_t next = (span + 1) % curve.points.size();
        const int pieces = curve.shape() == Shape::Spline ? piecesFor(curve, span) : 1;
        for (int i = 1; i <= pieces; ++i) {
            const double fraction = double(i) / pieces;
            const Vec3 point = i == pieces ? curve.points[next] : curve.pointOn(span, fraction);
            knots.push_back({point, unit(mix(curve.normals[span], curve.normals[next], fraction), knots.back().normal),
                             knots.back().along + distance(knots.back().point, point)});
        }
    }
    return knots;
}

Curve transformed(Curve curve, const Transform& transform) {
    for (Vec3& point : curve.points) point = transform.toWorld(point);
    for (Vec3& normal : curve.normals) normal = rotate(transform.rotation, normal);
    return curve;
}

Curve rounded(Curve curve) {
    for (auto* list : {&curve.points, &curve.normals})
        for (Vec3& v : *list) v = rounded(v);
    return curve;
}

} // namespace piton
