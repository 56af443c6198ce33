#include "piton/bullet.hpp"
#include "runtime/bullet/convert.hpp"

#include <LinearMath/btIDebugDraw.h>

namespace piton {
namespace {

constexpr Vec3 kClearColour{0.2, 0.8, 0.3}, kBlockedColour{0.9, 0.2, 0.2}, kTargetColour{1, 0.85, 0.1};
/// The size of a marker in metres: about a fist, so that it is seen without hiding a lip.
constexpr double kMarkSize = 0.08;

} // namespace

void BulletDebugDraw::probe(const Capsule& shape, const Vec3& motion, const Hit* hit) {
    const btVector3 colour = toBullet(hit ? kBlockedColour : kClearColour);
    const Vec3 way = hit ? motion * hit->fraction : motion;
    const Vec3 middle = mix(shape.a, shape.b, 0.5);
    if (way != Vec3{}) m_drawer->drawLine(toBullet(middle), toBullet(middle + way), colour);
    if (shape.radius > 0) {
        const Transform end{middle + way, rotationBetween(kUp, unit(shape.b - shape.a, kUp))};
        m_drawer->drawCapsule(btScalar(shape.radius), btScalar(distance(shape.a, shape.b) / 2), 1, toBullet(end),
                              colour);
    }
    if (hit) m_drawer->drawContactPoint(toBullet(hit->point), toBullet(hit->normal), btScalar(kMarkSize), 0, colour);
}

void BulletDebugDraw::target(std::string_view name, const Vec3& point) {
    m_drawer->drawSphere(toBullet(point), btScalar(kMarkSize), toBullet(kTargetColour));
    m_drawer->draw3dText(toBullet(point), std::string(name).c_str());
}

void BulletDebugDraw::refusal(const Refusal& refusal) {
    m_drawer->draw3dText(toBullet(refusal.at), describe(refusal).c_str());
}

} // namespace piton
