// A game's own Bullet world.
#pragma once
#include "piton/bullet.hpp"
#include "runtime/bullet/convert.hpp"
#include "tests/runtime/play.hpp"

#include <btBulletDynamicsCommon.h>

#include <deque>

namespace piton::test {

/// It has a plane for a floor.
struct GameWorld {
    btStaticPlaneShape plane{{0, 1, 0}, 0};
    btBoxShape crate{{1, 0.5, 1}};
    std::deque<btCollisionObject> objects;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};
    BulletBodies bodies;
    BulletCollision collision{world, bodies};
    Profile profile;

    GameWorld() { add(plane, {}); }

    btCollisionObject& add(btCollisionShape& shape, Vec3 centre, int group = 1, int mask = -1) {
        btCollisionObject& object = objects.emplace_back();
        object.setCollisionShape(&shape);
        object.setWorldTransform(toBullet(Transform{centre, {}}));
        world.addCollisionObject(&object, group, mask);
        return object;
    }
    /// 1 m high, with its face at z = 0.
    btCollisionObject& addCrate(int group = 1, int mask = -1) { return add(crate, {0, 0.5, -1}, group, mask); }
    Verdict<Move> moveAhead() const { return detectMove({collision, profile}, {0, 0.002, 0.7}, kForward); }
};

} // namespace piton::test
