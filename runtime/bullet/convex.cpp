#include "runtime/bullet/convex.hpp"

#include "runtime/bullet/convert.hpp"

#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <BulletCollision/NarrowPhaseCollision/btVoronoiSimplexSolver.h>

namespace piton {
namespace {

/// GJK needs a shape with some thickness to give a normal, so a ray or a capsule's axis gets this radius, in metres.
constexpr double kCore = 0.001;

/// The gap between a shape and the segment from `a` to `b`. It works in the shape's local space, where floats are
/// precise enough even when the level is far from the origin.
Separation separationFrom(const PlacedConvex& convex, Vec3 a, Vec3 b) {
    const Vec3 from = convex.pose.toLocal(a);
    const Vec3 to = convex.pose.toLocal(b);
    const btCapsuleShape axis(btScalar(kCore), btScalar(distance(from, to)));
    btVoronoiSimplexSolver simplex;
    btGjkEpaPenetrationDepthSolver depth;
    btGjkPairDetector detector(&axis, &convex.shape, &simplex, &depth);
    btGjkPairDetector::ClosestPointInput input;
    input.m_transformA = toBullet(Transform{mix(from, to, 0.5), rotationBetween(kUp, unit(to - from, kUp))});
    input.m_transformB.setIdentity();
    btPointCollector nearest;
    detector.getClosestPoints(input, nearest, nullptr);
    if (!nearest.m_hasResult) return {0, a, unit(a - convex.pose.position, kUp)};
    return {nearest.m_distance + kCore, convex.pose.toWorld(fromBullet(nearest.m_pointInWorld)),
            unit(rotate(convex.pose.rotation, fromBullet(nearest.m_normalOnBInWorld)), kUp)};
}

bool advance(std::optional<Hit>& best, const PlacedConvex& convex, const Capsule& capsule, Vec3 motion) {
    const auto separationAt = [&](double fraction) {
        return separationFrom(convex, capsule.a + motion * fraction, capsule.b + motion * fraction);
    };
    auto hit = advanceTo(separationAt, capsule.radius, motion, 0, best ? best->fraction : 1);
    if (!hit) return false;
    hit->body = convex.body;
    return keepEarliest(best, *hit, motion);
}

} // namespace

bool testConvex(RayQuery& query, const PlacedConvex& convex) {
    // A ray that starts inside the shape would hit it at once. Skip the shape instead, so that the ray can leave it.
    return separationFrom(convex, query.from, query.from).gap > kCore &&
           advance(query.result, convex, {query.from, query.from, kCore}, query.motion);
}

bool testConvex(SweepQuery& query, const PlacedConvex& convex) {
    return advance(query.result, convex, query.capsule, query.motion);
}

bool testConvex(OverlapQuery& query, const PlacedConvex& convex) {
    const Separation now = separationFrom(convex, query.capsule.a, query.capsule.b);
    return now.gap < query.capsule.radius &&
           query.keepDeepest({query.capsule.radius - now.gap, now.point, now.normal, convex.body});
}

} // namespace piton
