// What a character does to the dynamic bodies that it touches.
#include "piton/bullet.hpp"
#include "runtime/bullet/convert.hpp"

#include <BulletDynamics/Dynamics/btRigidBody.h>

namespace piton {
namespace {

btRigidBody* dynamicBodyOf(const Touch& touch) {
    // The game has asked for its objects to be moved, and the adaptor only read them.
    auto* object = const_cast<btCollisionObject*>(static_cast<const btCollisionObject*>(touch.engine.object));
    btRigidBody* body = object ? btRigidBody::upcast(object) : nullptr;
    return body && !body->isStaticOrKinematicObject() ? body : nullptr;
}

/// Applies the touch's force for `seconds`, but so that the point that it acts on gains at most `mostSpeed` in m/s.
void press(btRigidBody& body, const Touch& touch, double seconds, double mostSpeed) {
    const btVector3 point = toBullet(touch.point);
    const btVector3 way = toBullet(unit(touch.force));
    const double speedPerImpulse = body.computeImpulseDenominator(point, way);
    if (!(speedPerImpulse > 0)) return;
    const double impulse = std::min(length(touch.force) * seconds, mostSpeed / speedPerImpulse);
    if (!(impulse > 0)) return;
    body.activate();
    body.applyImpulse(way * btScalar(impulse), point - body.getCenterOfMassPosition());
}

} // namespace

void pushBodies(const Touches& touches, double seconds) {
    for (const Touch& bump : touches.bumps()) {
        btRigidBody* body = dynamicBodyOf(bump);
        if (!body) continue;
        const btVector3 velocity =
            body->getVelocityInLocalPoint(toBullet(bump.point) - body->getCenterOfMassPosition());
        press(*body, bump, seconds, bump.speed - dot(fromBullet(velocity), unit(bump.force)));
    }
}

void weighOnBodies(const Touches& touches, double seconds) {
    // In m/s². A whole weight on a light body, with nothing of the character's inertia, would shoot it through the
    // floor.
    constexpr double kMostAcceleration = 100;
    for (const std::optional<Touch>& touch : {touches.ground, touches.hold})
        if (btRigidBody* body = touch ? dynamicBodyOf(*touch) : nullptr; touch && body)
            press(*body, *touch, seconds, kMostAcceleration * seconds);
}

} // namespace piton
