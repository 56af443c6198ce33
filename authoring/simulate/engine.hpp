// What a Stage needs of a physics engine.
#pragma once

#include "authoring/bake/geometry.hpp"
#include "piton/collision.hpp"

#include <memory>

namespace piton {

/// Objects that only queries are made of. They are numbered in the order in which they were added.
class EngineScene {
public:
    virtual ~EngineScene() = default;
    /// `mesh` is an index into the groups that the shapes were made of.
    virtual void addMesh(std::size_t mesh, BodyId id, const Transform& pose) = 0;
    virtual void addBox(const Vec3& halfSize, BodyId id, const Transform& pose) = 0;
    /// An object that is absent does not collide, and its body is gone. All start absent.
    virtual void setPresent(std::size_t object, bool isPresent, bool isClimbable) = 0;
    virtual void move(std::size_t object, const BodyState& state) = 0;
    virtual const CollisionWorld& collision() const = 0;
};

/// A shape for each group, in the group's own frame. It never changes, so threads share it.
class EngineShapes {
public:
    virtual ~EngineShapes() = default;
    /// For at most this many objects.
    virtual std::unique_ptr<EngineScene> makeScene(std::size_t objects) const = 0;
};

enum class PhysicsEngine : std::uint8_t { Bullet, Jolt };

/// Throws a FileError if this build lacks the engine.
std::unique_ptr<EngineShapes> makeShapes(PhysicsEngine engine, std::span<const Group* const> groups);

/// The one function of the module that has Jolt. The caller owns the result.
using MakeEngineShapes = EngineShapes* (*)(const Group* const* groups, std::size_t count);

} // namespace piton
