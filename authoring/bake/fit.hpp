// Polylines, and fitting a segment or a spline of few points to one.
#pragma once
#include "runtime/document/curve.hpp"
#include "runtime/graph/tables.hpp"

namespace piton {

/// A polyline with a normal at each knot. `along` is the distance from its start, in metres.
struct Line {
    std::vector<cooked::Knot> knots;
    bool closed = false;

    static Line of(const Curve& curve) { return {flatten(curve), curve.closed}; }
    double length() const { return knots.back().along; }
    AnchorPoint at(double along) const { return pointAlong(knots, along); }
    /// The same, but on a closed line `along` may be before its start or past its end.
    AnchorPoint around(double along) const { return at(wrapped(along)); }
    /// As `at` and `around`, without working out the normal and the tangent.
    Vec3 pointAt(double along) const { return knots.size() == 1 ? knots[0].point : KnotSpan(knots, along).point(); }
    Vec3 pointAround(double along) const { return pointAt(wrapped(along)); }
    double wrapped(double along) const { return closed ? along - length() * std::floor(along / length()) : along; }
    double nearest(Vec3 point) const { return nearestAlong(knots, point); }
    double distanceTo(Vec3 point) const { return distance(pointAt(nearest(point)), point); }
    /// The stretch between two distances. On a closed line, `end` may run on past the start.
    Line part(double begin, double end) const;
    std::vector<Vec3> points() const;
    /// Appends a knot, unless it is where the last one is.
    void add(const Vec3& point, const Vec3& normal = {});
};

/// Douglas-Peucker: the indices of the points to keep, so that all others are within `tolerance`. Both ends are kept.
std::vector<std::size_t> simplify(std::span<const Vec3> points, double tolerance);

/// The line through the points of a lip, which run to the right as seen from in front. Its normals are smoothed over
/// `window` metres to each side. For a closed line, `points` must end with its first point again.
Line lineThrough(std::span<const Vec3> points, bool closed, const Tuning& tuning, double window);

/// A segment where that stays within `tolerance`, else a spline that does.
Curve fitCurve(const Line& line, double tolerance);

} // namespace piton
