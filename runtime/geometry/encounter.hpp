// How near a capsule's axis comes to a triangle. Inline, since this is much of what a bake does.
#pragma once
#include "runtime/geometry/queries.hpp"

#include <limits>

namespace piton {

/// A point relative to a triangle: its height above the plane, and how far inside each edge it is. Neither is scaled to
/// metres. Both are linear in the point, so a sweep can update them by addition.
struct Bearing {
    double height, inside[3];

    Bearing plus(const Bearing& rate, double times) const {
        return {height + rate.height * times,
                {inside[0] + rate.inside[0] * times, inside[1] + rate.inside[1] * times,
                 inside[2] + rate.inside[2] * times}};
    }
    double leastInside() const { return std::min({inside[0], inside[1], inside[2]}); }
};

/// Measures one capsule against one triangle. Both must outlive it. Call `comesWithin` before anything else.
class Encounter {
public:
    Encounter(const Triangle& triangle, const Capsule& capsule)
        : m_t(triangle), m_capsule(capsule), m_normal(triangle.areaNormal()), m_size(dot(m_normal, m_normal)) {}

    /// A quick test that rejects most triangles: false if the axis stays further than `radius` away, up to the fraction
    /// `latest` of the motion. It also computes the bearings that the other functions need. The distance from the plane
    /// and the distance outside an edge are perpendicular, so their squares add.
    template <bool Moves>
    bool comesWithin(double radius, const Vec3& motion = {}, double latest = 0) {
        m_a.height = dot(m_capsule.a - m_t.a, m_normal);
        m_b.height = dot(m_capsule.b - m_t.a, m_normal);
        double low = std::min(m_a.height, m_b.height);
        double high = std::max(m_a.height, m_b.height);
        if constexpr (Moves) {
            m_rate.height = dot(motion, m_normal);
            low = std::min(low, low + m_rate.height * latest);
            high = std::max(high, high + m_rate.height * latest);
        }
        const double spare = squared(radius) * m_size - squared(std::max({low, -high, 0.0}));
        const auto isNear = [&](int i, const Vec3& from, const Vec3& to) {
            const Vec3 edge = to - from;
            const Vec3 inwards = cross(m_normal, edge);
            m_a.inside[i] = dot(m_capsule.a - from, inwards);
            m_b.inside[i] = dot(m_capsule.b - from, inwards);
            double most = std::max(m_a.inside[i], m_b.inside[i]);
            if constexpr (Moves) {
                m_rate.inside[i] = dot(motion, inwards);
                most = std::max(most, most + m_rate.inside[i] * latest);
            }
            return most * std::abs(most) + spare * dot(edge, edge) >= 0;
        };
        return spare >= 0 && isNear(0, m_t.a, m_t.b) && isNear(1, m_t.b, m_t.c) && isNear(2, m_t.c, m_t.a);
    }

    /// The fraction of the way at which the capsule reaches the triangle's plane.
    double arrivalAtPlane() const {
        const double above = std::min(m_a.height, m_b.height);
        const double below = -std::max(m_a.height, m_b.height);
        const double apart = std::max(above, below);
        const double closing = above > below ? -m_rate.height : m_rate.height;
        const bool isApart = apart > 0 && squared(apart) > squared(m_capsule.radius + kTouching) * m_size;
        return isApart && closing > 0 ? (apart - m_capsule.radius * std::sqrt(m_size)) / closing : 0;
    }

    Separation separation() const { return separationOf(m_capsule.a, m_capsule.b, m_a, m_b); }
    Separation separationAt(const Vec3& motion, double fraction) const {
        return separationOf(m_capsule.a + motion * fraction, m_capsule.b + motion * fraction,
                            m_a.plus(m_rate, fraction), m_b.plus(m_rate, fraction));
    }

private:
    /// Below this gap, the direction between the nearest points is only rounding noise.
    static constexpr double kPierced = 1e-9;

    Separation separationOf(const Vec3& a, const Vec3& b, const Bearing& ofA, const Bearing& ofB) const {
        const NearestPair pair = nearest(a, b, ofA, ofB);
        const double gap = std::sqrt(pair.squaredGap());
        if (gap > kPierced) return {gap, pair.onSecond, (pair.onFirst - pair.onSecond) / gap};
        // The axis passes through the face, so only the winding says which way is out.
        const Vec3 out = unit(m_normal, kUp);
        return {std::min({dot(a - m_t.a, out), dot(b - m_t.a, out), 0.0}), pair.onSecond, out};
    }

    NearestPair nearest(const Vec3& a, const Vec3& b, const Bearing& ofA, const Bearing& ofB) const {
        const auto liesOver = [&](const Bearing& point) { return point.leastInside() >= kOnEdge * m_size; };
        const auto below = [&](const Vec3& point, double height) {
            return NearestPair{point, point - m_normal * (height / m_size)};
        };
        NearestPair best{a, m_t.a};
        double least = std::numeric_limits<double>::infinity();
        const auto consider = [&](const NearestPair& pair) {
            if (const double gap = pair.squaredGap(); gap < least) {
                best = pair;
                least = gap;
            }
        };
        if (m_size > 0 && ofA.height * ofB.height < 0) {
            const double fraction = ofA.height / (ofA.height - ofB.height);
            if (liesOver(ofA.plus(ofB.plus(ofA, -1), fraction))) return {mix(a, b, fraction), mix(a, b, fraction)};
            if (liesOver(ofA)) consider(below(a, ofA.height));
            if (liesOver(ofB)) consider(below(b, ofB.height));
        } else if (m_size > 0) {
            // On one side of the plane, only the nearer end can beat the edges.
            const bool aIsNearer = std::abs(ofA.height) <= std::abs(ofB.height);
            if (liesOver(aIsNearer ? ofA : ofB)) return aIsNearer ? below(a, ofA.height) : below(b, ofB.height);
        }
        // An edge is nearest only to points on its outer side.
        const Vec3* corners[] = {&m_t.a, &m_t.b, &m_t.c, &m_t.a};
        for (int i = 0; i < 3; ++i)
            if (std::min(ofA.inside[i], ofB.inside[i]) <= 0)
                consider(nearestBetweenSegments(a, b, *corners[i], *corners[i + 1]));
        return best;
    }

    const Triangle& m_t;
    const Capsule& m_capsule;
    Vec3 m_normal;
    double m_size;
    Bearing m_a, m_b, m_rate;
};

} // namespace piton
