#include "piton/jolt.hpp"

#include "runtime/jolt/convert.hpp"

#include <Jolt/Physics/Body/BodyLock.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/TransformedShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace piton {
namespace {

/// Metres added to a search box, to cover the rounding of its corners to floats some kilometres from the origin.
constexpr double kJoltBoxMargin = 0.004;

JPH::AABox searchBoxOf(const Vec3& low, const Vec3& high) {
    const Box box = Box{low, high}.grown(kJoltBoxMargin);
    return {toJolt(box.low), toJolt(box.high)};
}

/// One of Jolt's collectors, which hands each result to a function.
template <class Collector, class Visit>
class Visiting final : public Collector {
public:
    explicit Visiting(const Visit& visit) : m_visit(visit) {}
    void AddHit(const typename Collector::ResultType& result) override { m_visit(result); }

private:
    const Visit& m_visit;
};

/// Calls `visit` with each solid body whose bounds meet the box, while it is locked.
template <class Visit>
void forEachBodyIn(const JPH::PhysicsSystem& system, const JPH::AABox& box, const JoltCollision::Options& options,
                   Probe probe, const Visit& visit) {
    const auto visitId = [&](const JPH::BodyID& id) {
        if (options.bodies && !options.bodies->ShouldCollide(id)) return;
        const JPH::BodyLockRead lock(system.GetBodyLockInterface(), id);
        if (!lock.SucceededAndIsInBroadPhase() || lock.GetBody().IsSensor() || !lock.GetBody().IsRigidBody()) return;
        if (!options.bodies || options.bodies->ShouldCollideLocked(lock.GetBody())) visit(lock.GetBody());
    };
    Visiting<JPH::CollideShapeBodyCollector, decltype(visitId)> collector(visitId);
    const JPH::BroadPhaseLayerFilter anyBroadPhaseLayer;
    const JPH::ObjectLayerFilter anyLayer;
    const JPH::ObjectLayerFilter* layers =
        probe == Probe::Limb && options.limbLayers ? options.limbLayers : options.layers;
    system.GetBroadPhaseQuery().CollideAABox(box, collector,
                                             options.broadPhaseLayers ? *options.broadPhaseLayers : anyBroadPhaseLayer,
                                             layers ? *layers : anyLayer);
}

/// Jolt gives the triangles from the shape's own position, where floats are precise, and that is added in doubles.
void addTrianglesOf(const JPH::TransformedShape& leaf, const JPH::AABox& box, const JPH::Body& body, BodyId id,
                    const JoltCollision::Options& options, TriangleSink& sink) {
    // A hull gives whole faces, and stops as if it had finished at one that does not fit.
    constexpr int kBatch = JPH::ConvexHullShape::cMaxPointsInHull;
    std::array<JPH::Float3, std::size_t(3) * kBatch> corners;
    std::array<const JPH::PhysicsMaterial*, kBatch> materials;
    const Vec3 origin = fromJolt(leaf.mShapePositionCOM);
    const auto cornerAt = [&](std::size_t i) { return origin + Vec3{corners[i].x, corners[i].y, corners[i].z}; };
    JPH::Shape::GetTrianglesContext context;
    leaf.GetTrianglesStart(context, box, leaf.mShapePositionCOM);
    while (const int count =
               leaf.GetTrianglesNext(context, kBatch, corners.data(), options.materialOf ? materials.data() : nullptr))
        for (std::size_t i = 0; i < std::size_t(count); ++i)
            sink.add(cornerAt(3 * i), cornerAt(3 * i + 1), cornerAt(3 * i + 2), id,
                     {&body, options.materialOf ? options.materialOf(body, *materials[i]) : -1});
}

} // namespace

void JoltBodies::bind(BodyId id, const JPH::BodyID& body, bool climbable) {
    if (id <= kLooseBody) return;
    const Binding binding{id, body.GetIndexAndSequenceNumber(), climbable};
    unbind(id);
    if (const Binding* old = findBody(binding.body)) unbind(old->id);
    m_byId.insert(std::partition_point(m_byId.begin(), m_byId.end(), [&](const Binding& b) { return b.id < id; }),
                  binding);
    m_byBody.insert(
        std::partition_point(m_byBody.begin(), m_byBody.end(), [&](const Binding& b) { return b.body < binding.body; }),
        binding);
}

void JoltBodies::unbind(BodyId id) {
    for (auto* bindings : {&m_byId, &m_byBody})
        std::erase_if(*bindings, [&](const Binding& binding) { return binding.id == id; });
}

const JoltBodies::Binding* JoltBodies::findId(BodyId id) const {
    const auto found = std::partition_point(m_byId.begin(), m_byId.end(), [&](const Binding& b) { return b.id < id; });
    return found != m_byId.end() && found->id == id ? &*found : nullptr;
}

const JoltBodies::Binding* JoltBodies::findBody(std::uint32_t body) const {
    const auto found =
        std::partition_point(m_byBody.begin(), m_byBody.end(), [&](const Binding& b) { return b.body < body; });
    return found != m_byBody.end() && found->body == body ? &*found : nullptr;
}

BodyId JoltBodies::idOf(const JPH::Body& body) const {
    if (const Binding* binding = findBody(body.GetID().GetIndexAndSequenceNumber())) return binding->id;
    return body.IsStatic() ? kStillBody : kLooseBody;
}

JoltCollision::JoltCollision(const JPH::PhysicsSystem& system, const JoltBodies& bodies)
    : JoltCollision(system, bodies, {}) {}

JoltCollision::JoltCollision(const JPH::PhysicsSystem& system, const JoltBodies& bodies, Options options)
    : m_system(&system), m_bodies(&bodies), m_options(std::move(options)) {}

void JoltCollision::findTriangles(const Vec3& low, const Vec3& high, Probe probe, TriangleSink& sink) const {
    const JPH::AABox box = searchBoxOf(low, high);
    forEachBodyIn(*m_system, box, m_options, probe, [&](const JPH::Body& found) {
        const BodyId id = m_bodies->idOf(found);
        const auto visitLeaf = [&](const JPH::TransformedShape& leaf) {
            addTrianglesOf(leaf, box, found, id, m_options, sink);
        };
        Visiting<JPH::TransformedShapeCollector, decltype(visitLeaf)> collector(visitLeaf);
        found.GetTransformedShape().CollectTransformedShapes(box, collector);
    });
}

std::optional<BodyState> JoltCollision::body(BodyId id) const {
    const JoltBodies::Binding* binding = m_bodies->findId(id);
    if (!binding) return {};
    const JPH::BodyLockRead lock(m_system->GetBodyLockInterface(), JPH::BodyID(binding->body));
    if (!lock.SucceededAndIsInBroadPhase()) return {};
    const JPH::Body& found = lock.GetBody();
    return BodyState{{fromJolt(found.GetPosition()), fromJolt(found.GetRotation())},
                     fromJolt(found.GetPointVelocity(found.GetPosition())),
                     fromJolt(found.GetAngularVelocity())};
}

bool JoltCollision::canClimb(BodyId id) const {
    const JoltBodies::Binding* binding = m_bodies->findId(id);
    return binding ? binding->climbable : id == kStillBody;
}

std::optional<bool> JoltCollision::holdsClimber(const Hit& surface) const {
    return m_options.holdsClimber ? m_options.holdsClimber(surface) : std::nullopt;
}

std::optional<std::size_t> JoltCollision::findBodies(const Vec3& low, const Vec3& high, std::span<BodyId> found) const {
    std::size_t count = 0;
    const auto list = [&](const JPH::BodyID& near) {
        const JoltBodies::Binding* binding = m_bodies->findBody(near.GetIndexAndSequenceNumber());
        if (!binding) return;
        if (count < found.size()) found[count] = binding->id;
        ++count;
    };
    Visiting<JPH::CollideShapeBodyCollector, decltype(list)> collector(list);
    m_system->GetBroadPhaseQuery().CollideAABox(searchBoxOf(low, high), collector);
    return count <= found.size() ? std::optional(count) : std::nullopt;
}

} // namespace piton
