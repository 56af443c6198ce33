// Implements CollisionWorld on top of a game's own Jolt physics system. Link Piton::jolt.
#pragma once
#include "piton/piton.hpp"

#include "piton/triangles.hpp"

#include <functional>

namespace JPH {
class Body;
class BodyFilter;
class BodyID;
class BroadPhaseLayerFilter;
class ObjectLayerFilter;
class PhysicsMaterial;
class PhysicsSystem;
} // namespace JPH

namespace piton {

/// Maps the game's Jolt bodies to body ids. Change it only between steps. A body that is not bound counts as kStillBody
/// if it is static, and as kLooseBody otherwise.
class JoltBodies {
public:
    /// Gives a body an id, replacing any earlier binding of either. For a body in a graph, its position and rotation
    /// must be the frame that the graph's `bodies` gives. kStillBody and kLooseBody cannot be bound.
    void bind(BodyId id, const JPH::BodyID& body, bool climbable = true);
    /// Characters that are on it fall. So they do if the body is removed from the system.
    void unbind(BodyId id);
    BodyId idOf(const JPH::Body& body) const;

private:
    friend class JoltCollision;
    struct Binding {
        BodyId id;
        std::uint32_t body;
        bool climbable;
    };
    const Binding* findId(BodyId id) const;
    const Binding* findBody(std::uint32_t body) const;

    std::vector<Binding> m_byId, m_byBody;
};

/// Jolt finds the triangles near a query, and Piton's own queries test them. Any number of threads may use it at once,
/// between updates of the physics. Sensors and soft bodies are ignored. Boxes, hulls, meshes and heightfields are
/// exact; a round shape is the facets that Jolt gives for it. EngineRef::object is the JPH::Body.
class JoltCollision : public TriangleWorld {
public:
    /// The filters are borrowed. One that is null lets everything through.
    struct Options {
        const JPH::BroadPhaseLayerFilter* broadPhaseLayers = nullptr;
        const JPH::ObjectLayerFilter* layers = nullptr;
        const JPH::ObjectLayerFilter* limbLayers =
            nullptr;                             ///< Replaces `layers` for the rays that place hands and feet.
        const JPH::BodyFilter* bodies = nullptr; ///< Such as an IgnoreSingleBodyFilter for the character's own.
        /// See CollisionWorld::holdsClimber.
        std::function<std::optional<bool>(const Hit&)> holdsClimber;
        /// Gives EngineRef::material, which is otherwise -1. It is called for each triangle near a query.
        std::function<std::int32_t(const JPH::Body& body, const JPH::PhysicsMaterial& material)> materialOf;
    };

    /// `system` and `bodies` must outlive it.
    JoltCollision(const JPH::PhysicsSystem& system, const JoltBodies& bodies);
    JoltCollision(const JPH::PhysicsSystem& system, const JoltBodies& bodies, Options options);

    void findTriangles(const Vec3& low, const Vec3& high, Probe probe, TriangleSink& sink) const override;
    std::optional<BodyState> body(BodyId id) const override;
    bool canClimb(BodyId id) const override;
    std::optional<bool> holdsClimber(const Hit& surface) const override;
    std::optional<std::size_t> findBodies(const Vec3& low, const Vec3& high, std::span<BodyId> found) const override;

private:
    const JPH::PhysicsSystem* m_system;
    const JoltBodies* m_bodies;
    Options m_options;
};

} // namespace piton
