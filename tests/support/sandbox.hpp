// A game's own Bullet world, in which boxes come, go and move, with one character in it.
#pragma once
#include "piton/bake.hpp"
#include "piton/bullet.hpp"
#include "piton/pose.hpp"
#include "runtime/geometry/triangle.hpp"

#include <memory>

class btCollisionShape;

namespace piton::test {

class Sandbox {
public:
    /// With a floor at a height of 0, which is 60 m across.
    Sandbox();
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox();

    /// With a name it is a body, and else part of the still level. It is turned about its middle.
    btCollisionObject& addBox(Vec3 low, Vec3 high, std::string_view name = {}, Quat turn = {});
    /// Borrows the shape.
    btCollisionObject& addShape(btCollisionShape& shape, const Transform& pose, std::string_view name = {});
    btCollisionObject& addMesh(std::span<const Triangle> triangles, std::string_view name = {});
    void remove(btCollisionObject& object);
    void move(btCollisionObject& object, const Transform& pose);

    /// Bakes a box of the world into the graph 0, and gives the edits that were lost.
    std::vector<std::string> rebake(const BakeBounds& box = {{-20, -5, -20}, {20, 20, 20}});
    const Graph& graph() const { return scene.entry(0)->graph; }

    const BulletCollision& collision() const;
    Context context(std::uint32_t id = 0) const { return {collision(), profile, &scene, &shared, id}; }
    Status status() const { return statusOf(context(), character); }
    Vec3 feet() const { return status().pose.position; }
    Vec3 hands() const;

    void spawnAt(Vec3 feet, Vec3 facing = kForward) { character = spawn(context(), feet, facing); }
    /// False if it cannot hang there.
    bool attachAt(Vec3 hands, Vec3 facing = {});
    /// At 60 Hz, and for at least one step. Presses last one step.
    void play(Input input, double seconds = 0);
    /// False where that takes more than `patience` seconds.
    bool playUntil(Mode mode, Input input, double patience = 10);

    std::size_t count(EventKind kind) const;
    /// The rule of the last such event, which there must be.
    Rule reasonFor(EventKind kind) const;

    BulletBodies bodies;
    Profile profile;
    Scene scene;
    Shared shared;
    Character character;
    std::vector<Event> events;
    Touches touches;          ///< Of the last step.
    double longestStride = 0; ///< How far the drawn feet have gone in one step, at most.

private:
    struct Physics;
    std::unique_ptr<Physics> m_physics;
};

} // namespace piton::test
