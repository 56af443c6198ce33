// Rays, sweeps and overlaps, fed one triangle at a time. A collision world only gathers triangles and hands them to
// these, so every world gives the same answer, whatever order it gathers in.
#pragma once
#include "piton/collision.hpp"
#include "runtime/geometry/triangle.hpp"

namespace piton {

/// A sweep counts as a hit once the gap is this small, in metres.
inline constexpr double kTouching = 1e-5;
/// Added to a query's region. It is more than kTouching, so that equally near triangles are all tested, in any order.
inline constexpr double kRegionMargin = 1e-4;

/// How far a capsule's axis is from a convex shape; negative inside it.
struct Separation {
    double gap = 0;
    Vec3 point, normal; ///< On the shape, and out of it.
};

double distanceToTriangle(const Vec3& point, const Triangle& triangle);

/// Keeps the earliest hit. Ties go to a front face, then to the most head-on hit, and then are broken by coordinates,
/// so that the order of the triangles never matters. Returns true if this hit is now the best.
bool keepEarliest(std::optional<Hit>& best, const Hit& hit, const Vec3& motion);

/// Sweeps a capsule against a convex shape by conservative advancement. `separationAt` gives their separation at any
/// fraction of the motion. The gap is a convex function of time, so stepping to where it would close at its current
/// rate never overshoots, and against a face it is exact in one step.
template <class SeparationAt>
std::optional<Hit> advanceTo(const SeparationAt& separationAt, double radius, const Vec3& motion, double earliest,
                             double latest) {
    constexpr double kGrazing = 1e-9; // Closing more slowly than this is sliding past, give or take rounding.
    constexpr int kMostSteps = 24;    // A graze that has not converged by then counts as a hit.
    double fraction = earliest;
    for (int i = 0; fraction <= latest; ++i) {
        const Separation now = separationAt(fraction);
        const double closing = -dot(now.normal, motion);
        if (closing <= kGrazing && now.gap > 0) return {};
        if (now.gap - radius <= kTouching || i == kMostSteps) return Hit{fraction, now.point, now.normal};
        fraction += (now.gap - radius) / closing;
    }
    return {};
}

/// Everything within `radius` of a box. It shrinks as a query finds things, since only what is nearer can still matter.
struct Region {
    Box core;
    double radius = 0;

    static Region of(const Vec3& a, const Vec3& b, double radius) {
        return {Box::between(a, b), radius + kRegionMargin};
    }
    Region swept(const Vec3& way) const {
        return {{core.low + Vec3{std::min(way.x, 0.0), std::min(way.y, 0.0), std::min(way.z, 0.0)},
                 core.high + Vec3{std::max(way.x, 0.0), std::max(way.y, 0.0), std::max(way.z, 0.0)}},
                radius};
    }
    Box bounds() const { return core.grown(radius); }
    bool meets(const Box& box) const {
        const auto apart = [](double low, double high, double otherLow, double otherHigh) {
            return squared(std::max({0.0, low - otherHigh, otherLow - high}));
        };
        return apart(core.low.x, core.high.x, box.low.x, box.high.x) +
                   apart(core.low.y, core.high.y, box.low.y, box.high.y) +
                   apart(core.low.z, core.high.z, box.low.z, box.high.z) <=
               squared(radius);
    }
};

/// How far outside an edge a point still counts as inside, so that rounding leaves no cracks in a mesh. It is a
/// fraction of the squared length of the area normal.
inline constexpr double kOnEdge = -1e-9;

/// Whether the point lies over the triangle, seen from above.
inline bool liesOverInPlan(const Vec3& point, const Triangle& t) {
    const Vec3 a = t.a - point;
    const Vec3 b = t.b - point;
    const Vec3 c = t.c - point;
    const double u = cross(b, c).y;
    const double v = cross(c, a).y;
    const double w = cross(a, b).y;
    const double area = u + v + w;
    return std::min({u * area, v * area, w * area}) >= kOnEdge * area * area;
}

// A capsule must outlive its query. Each `test` returns true if that triangle is now the result, and
// `region` may then have shrunk.

struct RayQuery {
    RayQuery(const Vec3& start, const Vec3& way)
        : from(start), motion(way), region(Region::of(start, start + way, 0)) {}
    bool test(const Triangle& triangle, BodyId body) {
        // Most rays go straight down, and most triangles are ruled out from above for a quarter of the work.
        return (!isUpright() || liesOverInPlan(from, triangle)) && testPlane(triangle, body);
    }
    bool isUpright() const { return motion.x == 0 && motion.z == 0; }
    bool testPlane(const Triangle& triangle, BodyId body);

    Vec3 from, motion;
    Region region;
    std::optional<Hit> result;
};

struct SweepQuery {
    SweepQuery(const Capsule& shape, const Vec3& way)
        : capsule(shape), motion(way), region(Region::of(shape.a, shape.b, shape.radius).swept(way)) {}
    bool test(const Triangle& triangle, BodyId body);

    const Capsule& capsule;
    Vec3 motion;
    Region region;
    std::optional<Hit> result;
};

struct OverlapQuery {
    explicit OverlapQuery(const Capsule& shape) : capsule(shape), region(Region::of(shape.a, shape.b, shape.radius)) {}
    bool test(const Triangle& triangle, BodyId body);
    bool keepDeepest(const Contact& contact);

    const Capsule& capsule;
    Region region;
    std::optional<Contact> result;
};

} // namespace piton
