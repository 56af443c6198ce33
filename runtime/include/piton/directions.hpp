// Level and upright parts of vectors, for code that moves a character.
#pragma once
#include "piton/math.hpp"

namespace piton {

inline constexpr Vec3 kUp{0, 1, 0};
inline constexpr Vec3 kForward{0, 0, -1};

constexpr Vec3 up(double metres) {
    return {0, metres, 0};
}
/// The horizontal part of `v`.
constexpr Vec3 flat(const Vec3& v) {
    return {v.x, 0, v.z};
}
/// The direction to the right of someone who faces a wall with this normal.
constexpr Vec3 rightOf(const Vec3& normal) {
    return {normal.z, 0, -normal.x};
}
/// `v` without its component along an axis.
PITON_ARITHMETIC constexpr Vec3 withoutPart(const Vec3& v, const Vec3& unitAxis) {
    return v - unitAxis * dot(v, unitAxis);
}
/// The horizontal direction of `v`, or `fallback` if it has none.
PITON_ARITHMETIC inline Vec3 heading(const Vec3& v, const Vec3& fallback = kForward) {
    return unit(flat(v), fallback);
}
/// `v` clamped to a length of `most`.
PITON_ARITHMETIC inline Vec3 limited(const Vec3& v, double most) {
    const double size = length(v);
    return size > most ? v * (most / size) : v;
}

// Unlike the standard library's trigonometry, these give the same bits on every CPU.
double sinDegrees(double degrees);
Quat rotationAbout(const Vec3& unitAxis, double degrees);

} // namespace piton
