// What a step says that it touched, and what a game can do with that.
#include "runtime/bullet/convert.hpp"
#include "tests/runtime/play.hpp"
#include "tests/support/sandbox.hpp"

#include <btBulletDynamicsCommon.h>

#include <deque>

namespace piton::test {
namespace {

struct DynamicGame {
    std::deque<btBoxShape> shapes;
    std::deque<btRigidBody> boxes;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
    BulletBodies bodies;
    BulletCollision collision{world, bodies};
    Profile profile;
    Context context{collision, profile};

    btRigidBody& addBox(Vec3 centre, Vec3 half, btScalar mass) {
        btBoxShape& shape = shapes.emplace_back(toBullet(half));
        btVector3 inertia(0, 0, 0);
        if (mass > 0) shape.calculateLocalInertia(mass, inertia);
        btRigidBody& box = boxes.emplace_back(mass, nullptr, &shape, inertia);
        box.setWorldTransform(toBullet(Transform{centre, {}}));
        world.addRigidBody(&box);
        return box;
    }
};

} // namespace

TEST_CASE("A step reports the engine's object and material under the feet, in the way and in the hands") {
    Sandbox game;
    btCollisionObject& deck = game.addBox({-3, 0, 0}, {3, 0.2, 3}, "Deck");
    btCollisionObject& wall = game.addBox({-3, 0, -3}, {3, 3, 0}, "Wall");
    deck.setUserIndex(4);
    wall.setUserIndex(9);
    game.spawnAt({0, 0.2, 1});
    game.play({.move = kForward}, 0.5);
    const Touch ground = game.touches.ground.value();
    CHECK((ground.engine.object == &deck && ground.engine.material == 4 && ground.body == bodyId("Deck")));
    CHECK_THAT(ground.force, IsWithin(0.1, up(-784.8)));
    REQUIRE(game.touches.bumps().size() == 1);
    const Touch bump = game.touches.bumps()[0];
    CHECK((bump.engine.object == &wall && bump.engine.material == 9));
    CHECK(bump.speed == Approx(4));
    CHECK_FALSE(game.touches.hold);

    game.play({.move = kForward, .jump = true});
    CHECK_FALSE(game.touches.ground);
    REQUIRE(game.playUntil(Mode::Anchor, {.move = kForward}));
    CHECK(game.touches.hold.value().engine.object == &wall);
    CHECK_THAT(game.touches.hold.value().point, IsWithin(0.11, {0, 3, 0}));
    REQUIRE(game.playUntil(Mode::Ground, {.climbUp = 1}));
    CHECK(game.touches.ground.value().engine.object == &wall);
    CHECK_FALSE(game.touches.hold);
}

TEST_CASE("A game's materialOf gets the triangle of a mesh, or the child of a compound") {
    DynamicGame game;
    btTriangleMesh triangles;
    triangles.addTriangle({0, 0, 0}, {0, 0, 2}, {2, 0, 0});
    triangles.addTriangle({5, 0, 0}, {5, 0, 2}, {7, 0, 0});
    btBvhTriangleMeshShape mesh(&triangles, true);
    btBoxShape box({1, 1, 1});
    btCompoundShape compound;
    compound.addChildShape(btTransform::getIdentity(), &mesh);
    compound.addChildShape(toBullet(Transform{{10, -1, 0}, {}}), &box);
    game.addBox({}, {1, 1, 1}, 0);
    game.boxes[0].setCollisionShape(&compound);
    game.world.updateSingleAabb(&game.boxes[0]);
    const BulletCollision collision(
        game.world, game.bodies,
        {.materialOf = [](const btCollisionObject&, int part, int triangle) { return 10 * part + triangle; }});
    const auto materialAt = [&](double x) {
        return collision.raycast({x, 1, 0.5}, {x, -1, 0.5}, Probe::Body).value().engine.material;
    };
    CHECK(materialAt(0.5) == 0);
    CHECK(materialAt(5.5) == 1);
    CHECK(materialAt(10) == 9);
}

TEST_CASE("A light crate is pushed no faster than a walk, and a heavy one not at all") {
    const btScalar mass = GENERATE(btScalar(0.5), btScalar(40), btScalar(2000));
    CAPTURE(mass);
    DynamicGame game;
    game.addBox({0, -1, 0}, {50, 1, 50}, 0);
    const btRigidBody& crate = game.addBox({0, 0.4, -1.5}, {1, 0.4, 1}, mass);
    Character hero = spawn(game.context, {}, kForward);
    double fastest = 0;
    for (int frame = 0; frame < 120; ++frame) {
        game.world.stepSimulation(btScalar(1) / 60, 0);
        pushBodies(step(game.context, hero, {.move = kForward * 0.5}, 1.0 / 60).touches, 1.0 / 60);
        fastest = std::max<double>(fastest, crate.getLinearVelocity().length());
    }
    const double pushed = -1.5 - crate.getWorldTransform().getOrigin().z();
    CAPTURE(pushed);
    CHECK(fastest < 2.1);
    CHECK((mass < 100 ? pushed > 2 : pushed < 0.02));
}

TEST_CASE("A character's weight pulls down what it hangs from") {
    DynamicGame game;
    btRigidBody& balloon = game.addBox({0, 20, -1}, {2, 1, 1}, 400);
    balloon.setGravity({0, 0, 0});
    balloon.setAngularFactor(0);
    game.bodies.bind(bodyId("Balloon"), balloon);
    Character hero = *spawnAttached(game.context, {0, 21, 0});
    for (int frame = 0; frame < 60; ++frame) {
        game.world.stepSimulation(btScalar(1) / 60, 0);
        weighOnBodies(step(game.context, hero, {}, 1.0 / 60).touches, 1.0 / 60);
    }
    CHECK(balloon.getLinearVelocity().y() == Approx(-80 * 9.81 / 400).epsilon(0.01));
    CHECK(statusOf(game.context, hero).mode == Mode::Anchor);
}

} // namespace piton::test
