// An anchor's shape.
#pragma once
#include "runtime/document/rounding.hpp"
#include "runtime/graph/layout.hpp"
#include "runtime/profile/names.hpp"

#include <vector>

namespace piton {

enum class Shape : std::uint8_t { Point, Segment, Spline };
inline constexpr auto kShapeNames = wordList("point", "segment", "spline");

struct Curve {
    std::vector<Vec3> points, normals;
    bool closed = false;

    Shape shape() const {
        return points.size() == 1 ? Shape::Point : points.size() == 2 ? Shape::Segment : Shape::Spline;
    }
    std::size_t spanCount() const { return closed ? points.size() : points.size() - 1; }
    /// The point at a fraction of the way from one point to the next, on a centripetal Catmull-Rom curve with its ends
    /// reflected.
    Vec3 pointOn(std::size_t span, double fraction) const;
    friend bool operator==(const Curve&, const Curve&) = default;
};

/// Straight pieces that stay within a millimetre or so of the curve. A closed curve ends on its first point.
std::vector<cooked::Knot> flatten(const Curve& curve);
Curve transformed(Curve curve, const Transform& transform);
Curve rounded(Curve curve);

} // namespace piton
