// Vectors, rotations and transforms: metres, right-handed, Y up. They use doubles, so that a level behaves the same
// kilometres from the origin as it does near it.
#pragma once
#include <cmath>

// The linker keeps only one copy of an inline function, and a copy compiled with the game's flags may round
// differently. This tag gives Piton's own copies different symbol names, so that its results stay deterministic.
// Microsoft's symbol names have no tags, so there Piton inlines each call.
#if !defined(PITON_BUILDING)
#define PITON_ARITHMETIC
#elif !defined(_MSC_VER)
#define PITON_ARITHMETIC [[gnu::abi_tag("piton")]]
#elif defined(__clang__)
#define PITON_ARITHMETIC [[gnu::always_inline]]
#else
#define PITON_ARITHMETIC [[msvc::forceinline]]
#pragma fp_contract(off)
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
    a = a + b;
    return a;
}
constexpr Vec3& operator-=(Vec3& a, const Vec3& b) {
    a = a - b;
    return a;
}
PITON_ARITHMETIC constexpr double dot(const Vec3& a, const Vec3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
PITON_ARITHMETIC constexpr Vec3 cross(const Vec3& a, const Vec3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
/// Linear interpolation: `a` at 0 and `b` at 1. `fraction` is not clamped.
PITON_ARITHMETIC constexpr Vec3 mix(const Vec3& a, const Vec3& b, double fraction) {
    return a + (b - a) * fraction;
}
PITON_ARITHMETIC inline double length(const Vec3& a) {
    return std::sqrt(dot(a, a));
}
PITON_ARITHMETIC inline double distance(const Vec3& a, const Vec3& b) {
    return length(a - b);
}

/// `a` normalised, or `fallback` if `a` is too short to have a direction.
PITON_ARITHMETIC inline Vec3 unit(const Vec3& a, const Vec3& fallback = {}) {
    constexpr double kShortest = 1e-12; // The direction of anything shorter is rounding noise.
    const double size = length(a);
    return size > kShortest ? a / size : fallback;
}

/// A rotation, as a unit quaternion.
struct Quat {
    double x = 0, y = 0, z = 0, w = 1;
    friend constexpr bool operator==(const Quat&, const Quat&) = default;
};

/// The rotation that applies `b` first, then `a`.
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

/// A rigid transform: rotation, then translation. There is no scale.
struct Transform {
    Vec3 position;
    Quat rotation;

    PITON_ARITHMETIC constexpr Vec3 toWorld(const Vec3& point) const { return rotate(rotation, point) + position; }
    PITON_ARITHMETIC constexpr Vec3 toLocal(const Vec3& point) const {
        return rotate(inverse(rotation), point - position);
    }
    friend constexpr bool operator==(const Transform&, const Transform&) = default;
};

/// The transform that applies `b` first, then `a`.
PITON_ARITHMETIC constexpr Transform operator*(const Transform& a, const Transform& b) {
    return {a.toWorld(b.position), a.rotation * b.rotation};
}
PITON_ARITHMETIC constexpr Transform inverse(const Transform& t) {
    return {t.toLocal({}), inverse(t.rotation)};
}

/// Interpolates from `a` (at 0) to `b` (at 1), for drawing between two steps.
Transform mix(const Transform& a, const Transform& b, double fraction);

} // namespace piton
