// A game in which a wall that is too high to climb is blown apart. The character then hangs from a tumbled block, which
// no bake has seen, and gets from there onto the broken edge, which was baked again on another thread meanwhile.
#include <piton/bake.hpp>
#include <piton/bullet.hpp>

#include <btBulletDynamicsCommon.h>

#include <cstdio>
#include <deque>
#include <future>

namespace {

constexpr btScalar kStep = 1.0F / 60;
constexpr btScalar kBlock = 2.4F; // The wall is seven such blocks long and three high, with its face at z = 0.

struct Game {
    std::deque<btBoxShape> shapes;
    std::deque<btRigidBody> objects;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};

    piton::BulletBodies bodies;
    piton::BulletCollision collision{world, bodies};
    piton::Profile profile;
    piton::Scene scene;
    piton::Context context{collision, profile, &scene};

    btRigidBody& addBox(const btVector3& centre, const btVector3& halfSize) {
        btRigidBody& box = objects.emplace_back(0, nullptr, &shapes.emplace_back(halfSize));
        box.setWorldTransform(btTransform(btQuaternion::getIdentity(), centre));
        box.setFriction(1);
        world.addRigidBody(&box);
        return box;
    }

    /// Makes a block of the wall a loose body. With an id, it is climbed wherever it comes to lie.
    void blast(btRigidBody& block, const char* name, const btVector3& velocity, const btVector3& spin) {
        constexpr btScalar kMass = 9000;
        btVector3 inertia;
        block.getCollisionShape()->calculateLocalInertia(kMass, inertia);
        world.removeRigidBody(&block);
        block.setMassProps(kMass, inertia);
        block.updateInertiaTensor();
        world.addRigidBody(&block);
        block.forceActivationState(ACTIVE_TAG);
        block.setLinearVelocity(velocity);
        block.setAngularVelocity(spin);
        bodies.bind(piton::bodyId(name), block);
    }

    /// The triangles are copied here, between steps. The bake needs nothing else of the game.
    std::future<piton::Graph> startBaking(const piton::BakeBounds& box) const {
        return std::async(std::launch::async, [region = piton::gatherRegion(context, box).value()] {
            return piton::rebake(region).value().graph;
        });
    }
};

/// A player who runs at the rubble, then at the breach, and pulls up on whatever the hands catch.
piton::Input playerInput(const piton::Status& status, const piton::Touches& touches, const btRigidBody& rubble) {
    const piton::Vec3 feet = status.pose.position;
    const btVector3& centre = rubble.getCenterOfMassPosition();
    const bool isBelowRubble = feet.y < kBlock - 0.5;
    const piton::Vec3 goal = isBelowRubble ? piton::Vec3{centre.x(), 0, centre.z()} : piton::Vec3{0, 0, -kBlock / 2};
    const bool isAtBreach = !isBelowRubble && feet.z < kBlock;
    return {.move = piton::unit({goal.x - feet.x, 0, goal.z - feet.z}),
            .climbUp = 1,
            .jump = touches.ground && (isAtBreach || !touches.bumps().empty())};
}

} // namespace

int main() try {
    Game game;
    game.addBox({0, -1, 0}, {40, 1, 40});
    btRigidBody* wall[7][3];
    for (int column = 0; column < 7; ++column)
        for (int row = 0; row < 3; ++row)
            wall[column][row] = &game.addBox(btVector3(btScalar(column - 3), btScalar(row) + 0.5F, -0.5F) * kBlock,
                                             btVector3(kBlock, kBlock, kBlock) / 2);
    game.scene.add(game.startBaking({{-20, -1, -20}, {20, 20, 20}}).get());

    const btRigidBody& rubble = *wall[3][2];
    game.blast(*wall[3][2], "Rubble", {0, 4, 2.2F}, {1, 0, 0});
    game.blast(*wall[4][2], "More rubble", {0, 5, -5}, {-2, 0.5F, 0});
    std::future<piton::Graph> baking = game.startBaking({{-3, 2, -4}, {5, 9, 2}});

    piton::Character hero = piton::spawn(game.context, {0, 0, 22}, {0, 0, -1});
    piton::Touches touches;
    bool hungFromRubble = false;
    bool hungFromEdge = false;
    for (int frame = 0; frame < 1200; ++frame) {
        game.world.stepSimulation(kStep, 0);
        // A game would look each frame whether the bake is ready. This one has no clock to keep, so it waits.
        if (frame == 30) game.scene.replace(baking.get());

        const piton::Status status = piton::statusOf(game.context, hero);
        if (status.mode == piton::Mode::Ground && status.pose.position.y > 2 * kBlock - 0.1) {
            std::printf("%5.2f s  stands in the breach\n", double(frame) * kStep);
            return hungFromRubble && hungFromEdge ? 0 : 1;
        }
        const piton::Events events = piton::step(game.context, hero, playerInput(status, touches, rubble), kStep);
        touches = events.touches;
        piton::pushBodies(touches, kStep);
        piton::weighOnBodies(touches, kStep);
        for (const piton::Event& event : events) {
            if (event.kind != piton::EventKind::Grab) continue;
            const std::string id(game.scene.anchor(event.anchor).id);
            std::printf("%5.2f s  hangs from %s\n", double(frame) * kStep,
                        event.anchor ? id.c_str() : "a ledge with no anchor");
            hungFromEdge = hungFromEdge || event.anchor;
            hungFromRubble = hungFromRubble || (touches.hold && touches.hold->engine.object == &rubble);
        }
    }
    return 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
