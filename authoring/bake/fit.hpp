// Lines of many points, and the fewest points of a segment or spline that follow them.
#pragma once
#include "runtime/document/curve.hpp"
#include "runtime/graph/tables.hpp"

namespace piton {

struct Line {
    std::vector<cooked::Knot> knots;
    bool closed = false;

    static Line of(const Curve& curve) { return {flatten(curve), curve.closed}; }
    double length() const { return knots.back().along; }
    AnchorPoint at(double along) const { return pointAlong(knots, along); }
    double nearest(Vec3 point) const { return nearestAlong(knots, point); }
    double distanceTo(Vec3 point) const { return distance(at(nearest(point)).point, point); }
    /// On a closed line, `end` may run on past the start.
    Line part(double begin, double end) const;
};

/// The indices of the points that must stay for the rest to be within `tolerance`; the two ends always do.
std::vector<std::size_t> simplify(std::span<const Vec3> points, double tolerance);

/// With the normals of a lip that runs to the right, smoothed over the width of two hands. A closed line repeats its
/// first point.
Line lineThrough(std::span<const Vec3> points, bool closed, const Tuning& tuning);

/// A segment where that stays within `tolerance`, else a spline that does.
Curve fitCurve(const Line& line, double tolerance);

} // namespace piton
