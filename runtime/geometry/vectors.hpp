// Directions and angles. The trigonometry is our own, since a C library's last bit differs between CPUs.
#pragma once
#include "piton/directions.hpp"

#include <algorithm>

namespace piton {

inline constexpr double kPi = 3.14159265358979323846;

constexpr Vec3 atHeight(const Vec3& v, double y) {
    return {v.x, y, v.z};
}
constexpr double squared(double value) {
    return value * value;
}
constexpr double mix(double a, double b, double fraction) {
    return a + (b - a) * fraction;
}
constexpr double saturate(double value) {
    return std::clamp(value, 0.0, 1.0);
}
constexpr double smoothStep(double fraction) {
    return squared(saturate(fraction)) * (3 - 2 * saturate(fraction));
}
inline bool isFinite(const Vec3& v) {
    return std::isfinite(v.x + v.y + v.z);
}

/// A total order, for ties that must not depend on the order of a file's triangles.
constexpr bool comesBefore(const Vec3& a, const Vec3& b) {
    return a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : a.z < b.z;
}

inline double cosDegrees(double degrees) {
    return sinDegrees(degrees + 90);
}
double atan2Degrees(double y, double x);
double degreesBetween(const Vec3& a, const Vec3& b);

/// The turn about +Y that takes one horizontal direction to another, from -180 to 180 degrees.
double yawBetween(const Vec3& from, const Vec3& to);
Vec3 yawed(const Vec3& v, double degrees);
Vec3 turnedTowards(const Vec3& from, const Vec3& to, double mostDegrees);

/// The shortest rotation between two unit vectors.
Quat rotationBetween(const Vec3& from, const Vec3& to);
/// Takes -Z to `forward`, and +Y as near to `upwards` as it can.
Quat lookRotation(const Vec3& forward, const Vec3& upwards = kUp);
Quat normalised(const Quat& q);

/// An axis-aligned box. It starts empty, with `low` above `high`, so that the first point added sets both.
struct Box {
    static constexpr double kHuge = 1e300; ///< Beyond any coordinate, but finite, so that arithmetic gives no NaN.
    Vec3 low{kHuge, kHuge, kHuge}, high{-kHuge, -kHuge, -kHuge};

    static Box around(const Vec3& centre, double reach) { return Box{centre, centre}.grown(reach); }
    static constexpr Box between(const Vec3& a, const Vec3& b) {
        Box box{a, a};
        box.add(b);
        return box;
    }
    constexpr void add(const Vec3& p) {
        low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
        high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
    }
    constexpr void add(const Box& other) {
        if (!other.empty()) {
            add(other.low);
            add(other.high);
        }
    }
    constexpr Box grown(double by) const { return {low - Vec3{by, by, by}, high + Vec3{by, by, by}}; }
    constexpr bool empty() const { return low.x > high.x; }
    constexpr Vec3 centre() const { return (low + high) * 0.5; }
    constexpr Vec3 size() const { return high - low; }
    constexpr Vec3 corner(int which) const {
        return {which & 1 ? high.x : low.x, which & 2 ? high.y : low.y, which & 4 ? high.z : low.z};
    }
    constexpr bool meets(const Box& o) const {
        return low.x <= o.high.x && o.low.x <= high.x && low.y <= o.high.y && o.low.y <= high.y && low.z <= o.high.z &&
               o.low.z <= high.z;
    }
    /// Whether the other box is wholly inside this one.
    constexpr bool holds(const Box& o) const {
        return low.x <= o.low.x && o.high.x <= high.x && low.y <= o.low.y && o.high.y <= high.y && low.z <= o.low.z &&
               o.high.z <= high.z;
    }
    /// The bounds of this box in the local space of `frame`.
    Box inFrame(const Transform& frame) const;
};

} // namespace piton
