// The queries that Piton needs from a game's physics, in metres. piton/bullet.hpp implements them for Bullet.
#pragma once
#include "piton/math.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace piton {

/// Identifies a body: an object that can move, such as a lift or a ship. Ids must be the same on a client and its
/// server.
using BodyId = std::uint32_t;
/// The static level, and everything else that never moves.
inline constexpr BodyId kStillBody = 0;
/// Anything that moves and has no id. It blocks characters, but they do not ride or climb it.
inline constexpr BodyId kLooseBody = 1;

/// A number that the game chooses to identify one graph in a scene; see Scene::add.
using GraphKey = std::uint32_t;

/// Hashes a body's name into the id that a graph's anchors use for it. Use it for the game's own bodies too. It never
/// returns kStillBody or kLooseBody.
BodyId bodyId(std::string_view name, GraphKey graph = 0);

/// Every point within `radius` of the segment from `a` to `b`.
struct Capsule {
    Vec3 a, b;
    double radius = 0;
};

/// What a surface is to the game's physics. Piton only hands it back, in the Touches of a step.
struct EngineRef {
    const void* object = nullptr; ///< Such as a btCollisionObject.
    std::int32_t material = -1;   ///< The game's own number, or -1 for none.
};

/// Where a ray or a sweep met a surface.
struct Hit {
    double fraction = 0; ///< How far it got: 0 at the start, 1 at the end.
    Vec3 point;          ///< On the surface that was hit.
    Vec3 normal;         ///< A unit vector from that point towards the ray or capsule.
    BodyId body = kStillBody;
    bool backFace = false; ///< True if a ray hit the back of a surface. Leave it false if that is unknown.
    EngineRef engine{};
};

/// An overlap between a capsule and the world.
struct Contact {
    double depth = 0; ///< How far the capsule must move along `normal` to stop overlapping.
    Vec3 point, normal;
    BodyId body = kStillBody;
    EngineRef engine{};
};

/// Where a body is, and how it is moving.
struct BodyState {
    Transform pose; ///< In world space.
    Vec3 velocity;  ///< The linear velocity of the pose's origin, in m/s.
    Vec3 spin;      ///< The angular velocity about the world's axes, in radians a second.
};

/// Implement it for bodies whose surface deforms, such as a swaying tree or a giant's skin, and put it in
/// Context::bending. Their anchors then follow the surface, and so does a character that is on them. The collision
/// must deform in the same way. If characters step on several threads, it is called from all of them at once.
class Bending {
public:
    virtual ~Bending() = default;
    /// The farthest that any point of the body now is from where CollisionWorld::body alone would put it, or any
    /// greater distance. It is 0 for a rigid body.
    virtual double reachOf(BodyId id) const = 0;
    /// The state that the body would have if all of it moved as its surface does at `point`. That point is in the
    /// body's local space, as it was baked. Points that are near each other must give nearly the same answer.
    virtual BodyState stateAt(BodyId id, const Vec3& point) const = 0;
};

/// What a ray is for: moving the character, or placing a hand or foot. A game may use finer geometry for the limbs.
enum class Probe : std::uint8_t { Body, Limb };

/// The interface that a game implements over its physics. Everything is in world space, and surfaces block from both
/// sides. If characters step on several threads, it is called from all of them at once.
class CollisionWorld {
public:
    virtual ~CollisionWorld() = default;

    /// The first surface between two points, or nothing if the way is clear.
    virtual std::optional<Hit> raycast(const Vec3& from, const Vec3& to, Probe probe) const = 0;
    /// The first surface that the capsule hits as it moves by `motion`, or nothing. A surface that it already touches
    /// counts only if the motion goes deeper into it.
    virtual std::optional<Hit> sweep(const Capsule& capsule, const Vec3& motion) const = 0;
    /// The deepest overlap, or nothing if the capsule is free.
    virtual std::optional<Contact> overlap(const Capsule& capsule) const = 0;

    /// A body's current state, or nothing if it no longer exists. Never called for kStillBody or kLooseBody.
    virtual std::optional<BodyState> body(BodyId /*id*/) const { return {}; }
    /// Whether vaults, mantles, hangs and surface climbs may be found on this body by live probes: queries made at run
    /// time, where no graph has an anchor.
    virtual bool canClimb(BodyId id) const { return id != kLooseBody; }
    /// Lets the game decide whether a wall without anchors can be climbed. Return nothing to leave that to the graph
    /// and the profile.
    virtual std::optional<bool> holdsClimber(const Hit& /*surface*/) const { return {}; }
    /// Whether a point is inside a solid, however far from its surface. It keeps buried ledges out of a bake. Return
    /// false if the physics cannot tell.
    virtual bool isInsideSolid(const Vec3& /*point*/) const { return false; }
    /// Writes the ids of the bodies whose bounds meet a box, each once and in any order, and returns how many. Return
    /// nothing if they do not fit, or the physics cannot tell: Piton then calls `body` for every body of every graph.
    virtual std::optional<std::size_t> findBodies(const Vec3& /*low*/, const Vec3& /*high*/,
                                                  std::span<BodyId> /*found*/) const {
        return {};
    }
    /// For baking a region again: appends three corners, anticlockwise as seen from outside, for each triangle of the
    /// static level that meets a box. Returns false if the physics cannot give them. It is never called in a step.
    virtual bool gatherTriangles(const Vec3& /*low*/, const Vec3& /*high*/, std::vector<Vec3>& /*corners*/) const {
        return false;
    }
};

} // namespace piton
