// Metres, right-handed, Y up. Doubles throughout, so that a level kilometres from the origin behaves as one on it.
#pragma once
#include <cmath>

// A linker keeps one copy of an inline function, and a game's may round differently. Piton's own get other names.
#if defined(PITON_BUILDING) && defined(__GNUC__)
#define PITON_ARITHMETIC [[gnu::abi_tag("piton")]]
#else
#define PITON_ARITHMETIC
#endif

namespace piton {

struct Vec3 {
    double x = 0, y = 0, z = 0;
    friend constexpr bool operator==(const Vec3&, const Vec3&) = default;
};

constexpr Vec3 operator+(const Vec3& a, const Vec3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
constexpr Vec3 operator-(const Vec3& a, const Vec3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
constexpr Vec3 operator-(const Vec3& a) {
    return {-a.x, -a.y, -a.z};
}
constexpr Vec3 operator*(const Vec3& a, double s) {
    return {a.x * s, a.y * s, a.z * s};
}
PITON_ARITHMETIC constexpr Vec3 operator/(const Vec3& a, double s) {
    return a * (1 / s);
}
constexpr Vec3& operator+=(Vec3& a, const Vec3& b) {
    return a = a + b;
}
constexpr Vec3& operator-=(Vec3& a, const Vec3& b) {
    return a = a - b;
}
PITON_ARITHMETIC constexpr double dot(const Vec3& a, const Vec3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
PITON_ARITHMETIC constexpr Vec3 cross(const Vec3& a, const Vec3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
PITON_ARITHMETIC constexpr Vec3 mix(const Vec3& a, const Vec3& b, double fraction) {
    return a + (b - a) * fraction;
}
PITON_ARITHMETIC inline double length(const Vec3& a) {
    return std::sqrt(dot(a, a));
}
PITON_ARITHMETIC inline double distance(const Vec3& a, const Vec3& b) {
    return length(a - b);
}

/// `a` at unit length, or `fallback` where it has no direction.
PITON_ARITHMETIC inline Vec3 unit(const Vec3& a, const Vec3& fallback = {}) {
    const double size = length(a);
    return size > 1e-12 ? a / size : fallback;
}

/// A rotation, as a unit quaternion.
struct Quat {
    double x = 0, y = 0, z = 0, w = 1;
    friend constexpr bool operator==(const Quat&, const Quat&) = default;
};

/// `b` first, then `a`.
PITON_ARITHMETIC constexpr Quat operator*(const Quat& a, const Quat& b) {
    const Vec3 u{a.x, a.y, a.z};
    const Vec3 v{b.x, b.y, b.z};
    const Vec3 axis = v * a.w + u * b.w + cross(u, v);
    return {axis.x, axis.y, axis.z, a.w * b.w - dot(u, v)};
}
constexpr Quat inverse(const Quat& q) {
    return {-q.x, -q.y, -q.z, q.w};
}
PITON_ARITHMETIC constexpr Vec3 rotate(const Quat& q, const Vec3& v) {
    const Vec3 axis{q.x, q.y, q.z};
    return v + cross(axis, cross(axis, v) + v * q.w) * 2;
}

/// A rigid frame: rotation, then translation. There is no scale.
struct Transform {
    Vec3 position;
    Quat rotation;

    PITON_ARITHMETIC constexpr Vec3 toWorld(const Vec3& point) const { return rotate(rotation, point) + position; }
    PITON_ARITHMETIC constexpr Vec3 toLocal(const Vec3& point) const {
        return rotate(inverse(rotation), point - position);
    }
    friend constexpr bool operator==(const Transform&, const Transform&) = default;
};

/// `b` first, then `a`.
PITON_ARITHMETIC constexpr Transform operator*(const Transform& a, const Transform& b) {
    return {a.toWorld(b.position), a.rotation * b.rotation};
}
PITON_ARITHMETIC constexpr Transform inverse(const Transform& t) {
    return {t.toLocal({}), inverse(t.rotation)};
}

/// The frame `share` of the way from `a` to `b`: for drawing between two steps.
Transform mix(const Transform& a, const Transform& b, double fraction);

} // namespace piton

#undef PITON_ARITHMETIC
