// Implements CollisionWorld on top of a game's own Bullet world. Link Piton::bullet.
#pragma once
#include "piton/piton.hpp"

#include <functional>
#include <vector>

class btCollisionObject;
class btCollisionWorld;
class btIDebugDraw;

namespace piton {

/// Maps the game's Bullet objects to body ids. It does not own the objects. Change it only between steps. An object
/// that is not bound counts as kStillBody if it is static, and as kLooseBody otherwise.
class BulletBodies {
public:
    /// Gives an object an id, replacing any earlier binding of either. Each id has one object, so use a compound shape
    /// for several parts. For a body in a graph, the object's transform must be the frame that the graph's `bodies`
    /// gives. The velocity is read from the rigid body, or for other objects from the interpolation velocity.
    /// kStillBody and kLooseBody cannot be bound.
    void bind(BodyId id, const btCollisionObject& object, bool climbable = true);
    /// Call it before the object is destroyed. Characters that are on it fall.
    void unbind(BodyId id);

    /// Null if the id is not bound.
    const btCollisionObject* objectOf(BodyId id) const;
    BodyId idOf(const btCollisionObject& object) const;
    bool isClimbable(BodyId id) const;

private:
    struct Binding {
        BodyId id;
        const btCollisionObject* object;
        bool climbable;
    };
    std::vector<Binding> m_byId, m_byObject;
};

/// Collision queries against a Bullet world. Unlike Bullet's own queries, these share no scratch memory, so any number
/// of threads may use one world at once, as long as nothing steps or changes it meanwhile. GImpact meshes are the
/// exception: reading one changes its lock count. Triggers (CF_NO_CONTACT_RESPONSE) are ignored. Characters
/// (CF_CHARACTER_OBJECT) block, but are never climbed.
class BulletCollision : public CollisionWorld {
public:
    struct Options {
        const btCollisionObject* self = nullptr; ///< The character's own object, which queries ignore.
        int group = 1, mask = -1;                ///< Bullet's collision filter for the character's capsule.
        int limbMask = -1;                       ///< Replaces `mask` for the rays that place hands and feet.
        /// See CollisionWorld::holdsClimber.
        std::function<std::optional<bool>(const Hit&)> holdsClimber;
        /// Gives EngineRef::material. `part` and `triangle` are as Bullet numbers them in a mesh; for a child of a
        /// compound shape that is no mesh, `part` is its index. Otherwise both are -1. Without this function, the
        /// material is the object's user index.
        std::function<std::int32_t(const btCollisionObject& object, int part, int triangle)> materialOf;
    };

    /// `world` and `bodies` must outlive it. Make one for each character that has its own object or filter.
    BulletCollision(const btCollisionWorld& world, const BulletBodies& bodies);
    BulletCollision(const btCollisionWorld& world, const BulletBodies& bodies, Options options);

    std::optional<Hit> raycast(const Vec3& from, const Vec3& to, Probe probe) const override;
    std::optional<Hit> sweep(const Capsule& capsule, const Vec3& motion) const override;
    std::optional<Contact> overlap(const Capsule& capsule) const override;
    std::optional<BodyState> body(BodyId id) const override;
    bool canClimb(BodyId id) const override;
    std::optional<bool> holdsClimber(const Hit& surface) const override;
    std::optional<std::size_t> findBodies(const Vec3& low, const Vec3& high, std::span<BodyId> found) const override;
    /// Round shapes and hulls are given as the facets of a hull round them.
    bool gatherTriangles(const Vec3& low, const Vec3& high, std::vector<Vec3>& corners) const override;

private:
    const btCollisionWorld* m_world;
    const BulletBodies* m_bodies;
    Options m_options;
};

// These two act on dynamic rigid bodies, whether bound or not. Call them after a step of `seconds` on a
// BulletCollision, while no other character is stepping.
/// Pushes what the character walked into: with at most `ground.pushForce`, and no faster than it walks.
void pushBodies(const Touches& touches, double seconds);
/// Puts its weight on what it stands on or hangs from.
void weighOnBodies(const Touches& touches, double seconds);

/// Draws clear probes green, blocked ones red, targets yellow, and refusals as text.
class BulletDebugDraw : public DebugDraw {
public:
    explicit BulletDebugDraw(btIDebugDraw& drawer) : m_drawer(&drawer) {}

    void probe(const Capsule& shape, const Vec3& motion, const Hit* hit) override;
    void target(std::string_view name, const Vec3& point) override;
    void refusal(const Refusal& refusal) override;

private:
    btIDebugDraw* m_drawer;
};

} // namespace piton
