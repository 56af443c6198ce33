// A node's transform, which unlike a body's may scale, shear and mirror.
#pragma once
#include "runtime/geometry/vectors.hpp"

namespace piton {

struct Affine {
    Vec3 x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1}, origin;

    static Affine from(Vec3 position, Quat turn, Vec3 scale) {
        return {rotate(turn, {scale.x, 0, 0}), rotate(turn, {0, scale.y, 0}), rotate(turn, {0, 0, scale.z}), position};
    }
    Vec3 direction(Vec3 v) const { return x * v.x + y * v.y + z * v.z; }
    Vec3 point(Vec3 p) const { return direction(p) + origin; }
    double determinant() const { return dot(x, cross(y, z)); }
    /// False if it flattens space. A scale that is merely tiny is still invertible.
    bool isInvertible() const {
        constexpr double kFlat = 1e-9; // Of the volume that square axes would span. Any less is rounding.
        return std::abs(determinant()) > kFlat * length(x) * length(y) * length(z);
    }
    /// Transforms a normal so that it stays perpendicular to its surface under a non-uniform scale.
    Vec3 normal(Vec3 n) const {
        const Vec3 scaled = cross(y, z) * n.x + cross(z, x) * n.y + cross(x, y) * n.z;
        const double size = length(scaled);
        return size > 0 ? scaled / std::copysign(size, determinant()) : n;
    }

    static Affine from(const Transform& rigid) { return from(rigid.position, rigid.rotation, {1, 1, 1}); }

    Affine operator*(const Affine& o) const {
        return {direction(o.x), direction(o.y), direction(o.z), point(o.origin)};
    }
    Affine inverted() const {
        const Vec3 a = cross(y, z) / determinant();
        const Vec3 b = cross(z, x) / determinant();
        const Vec3 c = cross(x, y) / determinant();
        return {
            {a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}, -Vec3{dot(a, origin), dot(b, origin), dot(c, origin)}};
    }
    /// Only its position and rotation. A mirror is taken to be along X.
    Transform rigid() const { return {origin, lookRotation(unit(-z, kForward), unit(y, kUp))}; }
};

} // namespace piton
