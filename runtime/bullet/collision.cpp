// Bullet only finds the candidates: objects from its broadphase, and triangles from its trees. Piton's own queries
// (runtime/geometry/queries.hpp) then test them, so that the answers match the bake's.
#include "runtime/bullet/gatherer.hpp"

#include <BulletDynamics/Dynamics/btRigidBody.h>

namespace piton {
namespace {

template <class Query>
auto answer(Query& query, const btCollisionWorld& world, const BulletBodies& bodies,
            const BulletCollision::Options& options, int mask) {
    Gatherer gatherer(query, bodies, options, mask);
    gatherer.gather(world);
    if (query.result) query.result->engine.material = gatherer.material();
    return query.result;
}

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
    return answer(query, *m_world, *m_bodies, m_options, probe == Probe::Limb ? m_options.limbMask : m_options.mask);
}

std::optional<Hit> BulletCollision::sweep(const Capsule& capsule, const Vec3& motion) const {
    SweepQuery query(capsule, motion);
    return answer(query, *m_world, *m_bodies, m_options, m_options.mask);
}

std::optional<Contact> BulletCollision::overlap(const Capsule& capsule) const {
    OverlapQuery query(capsule);
    return answer(query, *m_world, *m_bodies, m_options, m_options.mask);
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
    TriangleQuery query{{{low, high}, 0}, corners};
    Gatherer(query, *m_bodies, m_options, m_options.mask).gather(*m_world);
    return true;
}

} // namespace piton
