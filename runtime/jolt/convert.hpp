// Conversions between Piton's types and Jolt's, whether its positions are floats or doubles.
#pragma once

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>

#include "runtime/geometry/vectors.hpp"

namespace piton {

template <class Vector>
Vec3 fromJolt(const Vector& v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}

inline Quat fromJolt(const JPH::Quat& q) {
    return normalised({q.GetX(), q.GetY(), q.GetZ(), q.GetW()});
}

inline JPH::Vec3 toJolt(const Vec3& v) {
    return {float(v.x), float(v.y), float(v.z)};
}

inline JPH::RVec3 toJoltPosition(const Vec3& v) {
    return {JPH::Real(v.x), JPH::Real(v.y), JPH::Real(v.z)};
}

inline JPH::Quat toJolt(const Quat& q) {
    return JPH::Quat(float(q.x), float(q.y), float(q.z), float(q.w)).Normalized();
}

} // namespace piton
