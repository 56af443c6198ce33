// Walks the shapes of a Bullet world that are near a query.
#pragma once
#include "piton/bullet.hpp"
#include "runtime/bullet/convert.hpp"
#include "runtime/bullet/convex.hpp"

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletCollision/CollisionShapes/btConcaveShape.h>
#include <BulletCollision/CollisionShapes/btStaticPlaneShape.h>

namespace piton {

/// Metres added to a search box, to cover the rounding of its corners to floats some kilometres from the origin.
inline constexpr double kGatherMargin = 0.004;

inline void searchBroadphase(const btCollisionWorld& world, const Box& box, btBroadphaseAabbCallback& callback) {
    if (!isFinite(box.size())) return;
    const Box wider = box.grown(kGatherMargin);
    // aabbTest changes nothing, but Bullet does not mark it const.
    const_cast<btBroadphaseInterface*>(world.getBroadphase())
        ->aabbTest(toBullet(wider.low), toBullet(wider.high), callback);
}

/// Feeds a query every shape and triangle of the Bullet world that is near it.
template <class Query>
class Gatherer final : public btBroadphaseAabbCallback, public btTriangleCallback {
public:
    Gatherer(Query& query, const BulletBodies& bodies, const BulletCollision::Options& options, int mask)
        : m_query(query), m_box(query.region.bounds()), m_bodies(bodies), m_options(options), m_mask(mask) {}

    void gather(const btCollisionWorld& world) { searchBroadphase(world, m_box, *this); }

    /// Of the query's result, which it must have.
    std::int32_t material() const {
        return m_options.materialOf ? m_options.materialOf(*m_best.object, m_best.part, m_best.triangle)
                                    : m_best.object->getUserIndex();
    }

    bool process(const btBroadphaseProxy* proxy) override {
        const auto* object = static_cast<const btCollisionObject*>(proxy->m_clientObject);
        const bool collides =
            (proxy->m_collisionFilterGroup & m_mask) && (m_options.group & proxy->m_collisionFilterMask);
        if (!collides || object == m_options.self || !object->hasContactResponse()) return true;
        m_body = m_bodies.idOf(*object);
        if (!kHasResult && m_body != kStillBody) return true;
        m_now = {object};
        visit(*object->getCollisionShape(), fromBullet(object->getWorldTransform()));
        return true;
    }

    void processTriangle(btVector3* corners, int part, int index) override {
        m_now.part = part;
        m_now.triangle = index;
        test({fromBullet(corners[0]), fromBullet(corners[1]), fromBullet(corners[2])});
    }

private:
    /// A query with no result collects the triangles of the still level.
    static constexpr bool kHasResult = !std::is_same_v<Query, TriangleQuery>;

    struct Piece {
        const btCollisionObject* object = nullptr;
        int part = -1, triangle = -1;
    };

    /// A result that names no object is one that the last test has just made.
    void noteResult() {
        if constexpr (kHasResult) {
            if (!m_query.result || m_query.result->engine.object) return;
            m_query.result->engine.object = m_now.object;
            m_best = m_now;
        }
    }

    void test(Triangle t) {
        if (m_pose != Transform{}) t = {m_pose.toWorld(t.a), m_pose.toWorld(t.b), m_pose.toWorld(t.c)};
        if (m_query.region.meets(t.bounds()) && m_query.test(t, m_body)) noteResult();
    }

    void visit(const btCollisionShape& shape, const Transform& pose) {
        const Box local = m_box.inFrame(pose).grown(kGatherMargin);
        m_pose = pose;
        if (shape.isCompound())
            visitChildren(static_cast<const btCompoundShape&>(shape), pose, local);
        else if (shape.getShapeType() == BOX_SHAPE_PROXYTYPE)
            visitBox(fromBullet(static_cast<const btBoxShape&>(shape).getHalfExtentsWithMargin()));
        else if (shape.getShapeType() == STATIC_PLANE_PROXYTYPE)
            visitPlane(static_cast<const btStaticPlaneShape&>(shape), local);
        else if (shape.isConcave())
            static_cast<const btConcaveShape&>(shape).processAllTriangles(this, toBullet(local.low),
                                                                          toBullet(local.high));
        else if (shape.isConvex())
            testConvex(m_query, {static_cast<const btConvexShape&>(shape), pose, m_body});
        noteResult();
    }

    void visitChildren(const btCompoundShape& compound, const Transform& pose, const Box& local) {
        for (int i = 0; i < compound.getNumChildShapes(); ++i) {
            btVector3 low;
            btVector3 high;
            compound.getChildShape(i)->getAabb(compound.getChildTransform(i), low, high);
            if (!local.meets({fromBullet(low), fromBullet(high)})) continue;
            m_now = {m_now.object, i};
            visit(*compound.getChildShape(i), pose * fromBullet(compound.getChildTransform(i)));
        }
    }

    /// Tests a box as triangles, because Bullet rounds a box's edges by its margin, and a lip has to be sharp.
    void visitBox(Vec3 half) {
        constexpr int kFaces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                      {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
        const Box box{-half, half};
        for (const auto& face : kFaces) {
            test({box.corner(face[0]), box.corner(face[1]), box.corner(face[2])});
            test({box.corner(face[0]), box.corner(face[2]), box.corner(face[3])});
        }
    }

    /// Tests an infinite plane as one triangle that is large enough to cover the query, and faces the same way.
    void visitPlane(const btStaticPlaneShape& plane, const Box& local) {
        const Vec3 normal = unit(fromBullet(plane.getPlaneNormal()), kUp);
        const Vec3 centre = withoutPart(local.centre(), normal) + normal * plane.getPlaneConstant();
        const Vec3 across = rotate(rotationBetween(kUp, normal), {2 * length(local.size()) + 1, 0, 0});
        const Vec3 onwards = cross(normal, across);
        test({centre - across - onwards, centre + across - onwards, centre + onwards});
    }

    Query& m_query;
    Box m_box;
    const BulletBodies& m_bodies;
    const BulletCollision::Options& m_options;
    int m_mask;
    BodyId m_body = kStillBody;
    Transform m_pose;
    Piece m_now, m_best;
};

} // namespace piton
