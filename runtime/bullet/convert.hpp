// Conversions between Piton's types and Bullet's, whether its scalar is float or double.
#pragma once
#include "runtime/geometry/vectors.hpp"

#include <LinearMath/btTransform.h>

namespace piton {

inline Vec3 fromBullet(const btVector3& v) {
    return {v.x(), v.y(), v.z()};
}
inline btVector3 toBullet(Vec3 v) {
    return {btScalar(v.x), btScalar(v.y), btScalar(v.z)};
}

inline Transform fromBullet(const btTransform& transform) {
    if (transform.getBasis() == btMatrix3x3::getIdentity()) return {fromBullet(transform.getOrigin()), {}};
    const btQuaternion q = transform.getRotation();
    return {fromBullet(transform.getOrigin()), normalised({q.x(), q.y(), q.z(), q.w()})};
}

inline btTransform toBullet(const Transform& transform) {
    const Quat q = transform.rotation;
    return btTransform(btQuaternion(btScalar(q.x), btScalar(q.y), btScalar(q.z), btScalar(q.w)),
                       toBullet(transform.position));
}

} // namespace piton
