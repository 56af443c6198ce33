#include "runtime/bullet/gatherer.hpp"

#include "runtime/bullet/convert.hpp"
#include "runtime/bullet/mesh_search.hpp"

#include <BulletCollision/BroadphaseCollision/btDbvt.h>
#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletCollision/CollisionShapes/btConcaveShape.h>
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/CollisionShapes/btScaledBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btStaticPlaneShape.h>

namespace piton {
namespace {

/// Metres added to a search box, to cover the rounding of its corners to floats some kilometres from the origin.
constexpr double kGatherMargin = 0.004;

class Gatherer final : public btTriangleCallback, public btBroadphaseAabbCallback {
public:
    Gatherer(const FilteredWorld& from, const Region& region, ShapeSink& sink)
        : box(region.bounds()), m_from(from), m_region(region), m_sink(sink) {}

    bool process(const btBroadphaseProxy* proxy) override {
        const auto* object = static_cast<const btCollisionObject*>(proxy->m_clientObject);
        const bool collides =
            (proxy->m_collisionFilterGroup & m_from.mask) && (m_from.options.group & proxy->m_collisionFilterMask);
        if (!collides || object == m_from.options.self || !object->hasContactResponse()) return true;
        m_body = m_from.bodies.idOf(*object);
        if (m_from.isStillOnly && m_body != kStillBody) return true;
        m_now = {object};
        visit(*object->getCollisionShape(), fromBullet(object->getWorldTransform()));
        return true;
    }

    [[gnu::flatten]] void processTriangle(btVector3* corners, int part, int index) override {
        m_now.part = part;
        m_now.triangle = index;
        Triangle t{fromBullet(corners[0]), fromBullet(corners[1]), fromBullet(corners[2])};
        const bool isInsideOut = m_terrainUp ? dot(t.areaNormal(), *m_terrainUp) < 0 : m_isMirrored;
        if (isInsideOut) std::swap(t.b, t.c);
        if (m_isPosed) t = {placed(t.a), placed(t.b), placed(t.c)};
        test(t);
    }

    const Box box;
    ObjectPiece best;

private:
    [[gnu::noinline]] Vec3 placed(const Vec3& local) const { return m_pose.toWorld(local); }

    void test(const Triangle& t) {
        if (m_region.meets(t.bounds()) && m_sink.test(t, m_body)) best = m_now;
    }

    void visit(const btCollisionShape& shape, const Transform& pose) {
        const Box local = box.inFrame(pose).grown(kGatherMargin);
        m_pose = pose;
        m_isPosed = pose != Transform{};
        if (shape.isCompound())
            visitChildren(static_cast<const btCompoundShape&>(shape), pose, local);
        else if (shape.getShapeType() == BOX_SHAPE_PROXYTYPE)
            visitBox(fromBullet(static_cast<const btBoxShape&>(shape).getHalfExtentsWithMargin()));
        else if (shape.getShapeType() == STATIC_PLANE_PROXYTYPE)
            visitPlane(static_cast<const btStaticPlaneShape&>(shape), local);
        else if (shape.isConcave())
            visitMesh(static_cast<const btConcaveShape&>(shape), local);
        else if (shape.isConvex() && m_sink.test({static_cast<const btConvexShape&>(shape), pose, m_body}))
            best = m_now;
    }

    /// Bullet keeps a triangle's corner order under a negative scale, and winds some heightfields downwards.
    void visitMesh(const btConcaveShape& mesh, const Box& local) {
        btVector3 scale = mesh.getLocalScaling();
        if (mesh.getShapeType() == SCALED_TRIANGLE_MESH_SHAPE_PROXYTYPE)
            scale *= static_cast<const btScaledBvhTriangleMeshShape&>(mesh).getChildShape()->getLocalScaling();
        m_isMirrored = scale.x() * scale.y() * scale.z() < 0;
        m_terrainUp.reset();
        if (mesh.getShapeType() == TERRAIN_SHAPE_PROXYTYPE) {
            btVector3 terrainUp(0, 0, 0);
            const int axis = static_cast<const btHeightfieldTerrainShape&>(mesh).getUpAxis();
            terrainUp[axis] = scale[axis];
            m_terrainUp = fromBullet(terrainUp);
        }
        findTrianglesOf(mesh, toBullet(local.low), toBullet(local.high), *this);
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
        static constexpr std::uint8_t kFaces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                                      {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
        const Box solid = Box::between(-half, half);
        std::array<Vec3, 8> corners;
        for (std::size_t i = 0; i < corners.size(); ++i) corners[i] = placed(solid.corner(int(i)));
        for (const auto& face : kFaces) {
            test({corners[face[0]], corners[face[1]], corners[face[2]]});
            test({corners[face[0]], corners[face[2]], corners[face[3]]});
        }
    }

    /// Tests an infinite plane as one triangle that is large enough to cover the query, and faces the same way.
    void visitPlane(const btStaticPlaneShape& plane, const Box& local) {
        const Vec3 normal = unit(fromBullet(plane.getPlaneNormal()), kUp);
        const Vec3 centre = withoutPart(local.centre(), normal) + normal * plane.getPlaneConstant();
        const Vec3 across = rotate(rotationBetween(kUp, normal), {2 * length(local.size()) + 1, 0, 0});
        const Vec3 onwards = cross(normal, across);
        test({placed(centre - across - onwards), placed(centre + across - onwards), placed(centre + onwards)});
    }

    const FilteredWorld& m_from;
    const Region& m_region;
    ShapeSink& m_sink;
    BodyId m_body = kStillBody;
    ObjectPiece m_now;
    Transform m_pose;
    bool m_isPosed = false, m_isMirrored = false;
    std::optional<Vec3> m_terrainUp; ///< While the mesh is a heightfield.
};

} // namespace

void searchBroadphase(const btCollisionWorld& world, const Box& box, btBroadphaseAabbCallback& callback) {
    if (!isFinite(box.size())) return;
    const Box wider = box.grown(kGatherMargin);
    // aabbTest changes nothing, but Bullet does not mark it const.
    const_cast<btBroadphaseInterface*>(world.getBroadphase())
        ->aabbTest(toBullet(wider.low), toBullet(wider.high), callback);
}

ObjectPiece gatherShapes(const FilteredWorld& from, const Region& region, ShapeSink& sink) {
    Gatherer gatherer(from, region, sink);
    searchBroadphase(from.world, gatherer.box, gatherer);
    return gatherer.best;
}

} // namespace piton
