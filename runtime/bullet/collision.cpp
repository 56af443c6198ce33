// Bullet only finds the candidates: objects from its broadphase, and triangles from its trees. Piton's own queries
// (runtime/geometry/queries.hpp) then test them, so that the answers match the bake's.
#include "runtime/bullet/gatherer.hpp"

#include "runtime/bullet/convert.hpp"

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <utility>

namespace piton {
namespace {

template <class Query>
class Asking final : public ShapeSink {
public:
    explicit Asking(Query& query) : m_query(query) {}

    auto answerIn(const FilteredWorld& from) {
        const ObjectPiece best = gatherShapes(from, m_query.region, *this);
        const auto& materialOf = from.options.materialOf;
        if (m_query.result)
            m_query.result->engine = {best.object, materialOf ? materialOf(*best.object, best.part, best.triangle)
                                                              : best.object->getUserIndex()};
        return m_query.result;
    }

    bool test(const Triangle& triangle, BodyId body) override { return m_query.test(triangle, body); }
    bool test(const PlacedConvex& convex) override { return testConvex(m_query, convex); }

private:
    Query& m_query;
};

class CornerCollector final : public ShapeSink {
public:
    explicit CornerCollector(std::vector<Vec3>& corners) : m_corners(corners) {}

    bool test(const Triangle& t, BodyId /*body*/) override {
        for (const Vec3& corner : {t.a, t.b, t.c}) m_corners.push_back(corner);
        return false;
    }
    bool test(const PlacedConvex& convex) override {
        addFacets(m_corners, convex);
        return false;
    }

private:
    std::vector<Vec3>& m_corners;
};

/// Lists the bound objects that the broadphase offers.
struct BodyLister final : btBroadphaseAabbCallback {
    BodyLister(const BulletBodies& bound, std::span<BodyId> room) : bodies(bound), found(room) {}

    bool process(const btBroadphaseProxy* proxy) override {
        const BodyId id = bodies.idOf(*static_cast<const btCollisionObject*>(proxy->m_clientObject));
        if (id <= kLooseBody) return true;
        if (count < found.size()) found[count] = id;
        ++count;
        return true;
    }

    const BulletBodies& bodies;
    std::span<BodyId> found;
    std::size_t count = 0;
};

} // namespace

BulletCollision::BulletCollision(const btCollisionWorld& world, const BulletBodies& bodies)
    : BulletCollision(world, bodies, {}) {}
BulletCollision::BulletCollision(const btCollisionWorld& world, const BulletBodies& bodies, Options options)
    : m_world(&world), m_bodies(&bodies), m_options(std::move(options)) {}

std::optional<Hit> BulletCollision::raycast(const Vec3& from, const Vec3& to, Probe probe) const {
    RayQuery query(from, to - from);
    return Asking(query).answerIn(
        {*m_world, *m_bodies, m_options, probe == Probe::Limb ? m_options.limbMask : m_options.mask});
}

std::optional<Hit> BulletCollision::sweep(const Capsule& capsule, const Vec3& motion) const {
    SweepQuery query(capsule, motion);
    return Asking(query).answerIn({*m_world, *m_bodies, m_options, m_options.mask});
}

std::optional<Contact> BulletCollision::overlap(const Capsule& capsule) const {
    OverlapQuery query(capsule);
    return Asking(query).answerIn({*m_world, *m_bodies, m_options, m_options.mask});
}

std::optional<BodyState> BulletCollision::body(BodyId id) const {
    const btCollisionObject* object = m_bodies->objectOf(id);
    if (!object) return {};
    const btRigidBody* rigid = btRigidBody::upcast(object);
    return BodyState{fromBullet(object->getWorldTransform()),
                     fromBullet(rigid ? rigid->getLinearVelocity() : object->getInterpolationLinearVelocity()),
                     fromBullet(rigid ? rigid->getAngularVelocity() : object->getInterpolationAngularVelocity())};
}

bool BulletCollision::canClimb(BodyId id) const {
    return m_bodies->isClimbable(id);
}

std::optional<bool> BulletCollision::holdsClimber(const Hit& surface) const {
    return m_options.holdsClimber ? m_options.holdsClimber(surface) : std::nullopt;
}

std::optional<std::size_t> BulletCollision::findBodies(const Vec3& low, const Vec3& high,
                                                       std::span<BodyId> found) const {
    BodyLister lister(*m_bodies, found);
    searchBroadphase(*m_world, {low, high}, lister);
    return lister.count <= found.size() ? std::optional(lister.count) : std::nullopt;
}

bool BulletCollision::gatherTriangles(const Vec3& low, const Vec3& high, std::vector<Vec3>& corners) const {
    CornerCollector collector(corners);
    gatherShapes({*m_world, *m_bodies, m_options, m_options.mask, true}, {{low, high}, 0}, collector);
    return true;
}

} // namespace piton
