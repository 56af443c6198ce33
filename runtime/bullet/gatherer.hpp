// Walks the shapes of a Bullet world that are near a query.
#pragma once
#include "piton/bullet.hpp"
#include "runtime/bullet/convert.hpp"
#include "runtime/bullet/convex.hpp"

#include <BulletCollision/BroadphaseCollision/btDbvt.h>
#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletCollision/CollisionShapes/btConcaveShape.h>
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/CollisionShapes/btScaledBvhTriangleMeshShape.h>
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
        Triangle t{fromBullet(corners[0]), fromBullet(corners[1]), fromBullet(corners[2])};
        const bool isInsideOut = m_terrainUp == Vec3{} ? m_isMirrored : dot(t.areaNormal(), m_terrainUp) < 0;
        if (isInsideOut) std::swap(t.b, t.c);
        test(t);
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
            visitMesh(static_cast<const btConcaveShape&>(shape), local);
        else if (shape.isConvex())
            testConvex(m_query, {static_cast<const btConvexShape&>(shape), pose, m_body});
        noteResult();
    }

    /// Bullet keeps a triangle's corner order under a negative scale, and winds some heightfields downwards.
    void visitMesh(const btConcaveShape& mesh, const Box& local) {
        btVector3 scale = mesh.getLocalScaling();
        if (mesh.getShapeType() == SCALED_TRIANGLE_MESH_SHAPE_PROXYTYPE)
            scale *= static_cast<const btScaledBvhTriangleMeshShape&>(mesh).getChildShape()->getLocalScaling();
        m_isMirrored = scale.x() * scale.y() * scale.z() < 0;
        btVector3 terrainUp(0, 0, 0);
        if (mesh.getShapeType() == TERRAIN_SHAPE_PROXYTYPE) {
            const int axis = static_cast<const btHeightfieldTerrainShape&>(mesh).getUpAxis();
            terrainUp[axis] = scale[axis];
        }
        m_terrainUp = fromBullet(terrainUp);
        mesh.processAllTriangles(this, toBullet(local.low), toBullet(local.high));
    }

    void visitChild(const btCompoundShape& compound, int index, const Transform& pose) {
        m_now = {m_now.object, index};
        visit(*compound.getChildShape(index), pose * fromBullet(compound.getChildTransform(index)));
    }

    /// By recursion, since Bullet's own walk of its tree allocates a stack.
    void visitBranch(const btCompoundShape& compound, const btDbvtNode& node, const Transform& pose, const Box& local) {
        if (!local.meets({fromBullet(node.volume.Mins()), fromBullet(node.volume.Maxs())})) return;
        if (node.isleaf())
            visitChild(compound, node.dataAsInt, pose);
        else
            for (const btDbvtNode* child : node.childs) visitBranch(compound, *child, pose, local);
    }

    void visitChildren(const btCompoundShape& compound, const Transform& pose, const Box& local) {
        if (const btDbvt* tree = compound.getDynamicAabbTree(); tree && tree->m_root) {
            visitBranch(compound, *tree->m_root, pose, local);
            return;
        }
        for (int i = 0; i < compound.getNumChildShapes(); ++i) {
            btVector3 low;
            btVector3 high;
            compound.getChildShape(i)->getAabb(compound.getChildTransform(i), low, high);
            if (local.meets({fromBullet(low), fromBullet(high)})) visitChild(compound, i, pose);
        }
    }

    /// Tests a box as triangles, because Bullet rounds a box's edges by its margin, and a lip has to be sharp.
    void visitBox(Vec3 half) {
        constexpr int kFaces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                      {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
        const Box box = Box::between(-half, half);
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
    bool m_isMirrored = false;
    Vec3 m_terrainUp; ///< Zero for a mesh that is no heightfield.
};

} // namespace piton
