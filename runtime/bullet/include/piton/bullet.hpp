// Piton's collision world on a game's own Bullet world. Link Piton::bullet.
#pragma once
#include "piton/moves.hpp"

#include <functional>
#include <vector>

class btCollisionObject;
class btCollisionWorld;
class btIDebugDraw;

namespace piton {

/// Which of the game's objects are which bodies. It borrows them. Change it between steps only.
/// An object that is not bound is part of the still level if it is static, and a kLooseBody if not.
class BulletBodies {
public:
    /// One object to an id; use a compound shape for several parts. For a graph's body, the object's transform is the
    /// frame that the graph's `bodies` gives. Its velocity is the rigid body's, else its interpolation velocity.
    void bind(BodyId id, const btCollisionObject& object, bool climbable = true);
    /// Before the object is destroyed. Whoever is on it falls.
    void unbind(BodyId id);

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

/// Bullet's own queries share scratch memory; these do not, so any number of threads may use one world at once, as long
/// as nothing steps or changes it meanwhile. GImpact meshes are the exception: they lock themselves when read.
/// Triggers (CF_NO_CONTACT_RESPONSE) are skipped. Characters (CF_CHARACTER_OBJECT) block, but are never climbed.
class BulletCollision : public CollisionWorld {
public:
    struct Options {
        const btCollisionObject* self = nullptr; ///< The character's own body, which is skipped.
        int group = 1, mask = -1;                ///< Bullet's collision filter, for the body.
        int limbMask = -1;                       ///< In place of `mask`, for the probes that place hands and feet.
        /// See CollisionWorld::holdsClimber.
        std::function<std::optional<bool>(const Hit&)> holdsClimber;
    };

    /// Borrows both; make one for each character that has a body or filter of its own.
    BulletCollision(const btCollisionWorld& world, const BulletBodies& bodies);
    BulletCollision(const btCollisionWorld& world, const BulletBodies& bodies, Options options);

    std::optional<Hit> raycast(const Vec3& from, const Vec3& to, Probe probe) const override;
    std::optional<Hit> sweep(const Capsule& capsule, const Vec3& motion) const override;
    std::optional<Contact> overlap(const Capsule& capsule) const override;
    std::optional<BodyState> body(BodyId id) const override;
    bool canClimb(BodyId id) const override;
    std::optional<bool> holdsClimber(const Hit& surface) const override;

private:
    const btCollisionWorld* m_world;
    const BulletBodies* m_bodies;
    Options m_options;
};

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
