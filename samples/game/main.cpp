// A game with a Bullet world of its own. Its character vaults a fence, mantles a crate that physics dropped there,
// and rides a lift. Run it with no arguments; it then finds ledges by probing the collision as it goes.
// Pass a cooked graph as the argument, and that graph's anchors are tried first.
#include <piton/bullet.hpp>

#include <btBulletDynamicsCommon.h>

#include <cstdio>
#include <deque>
#include <fstream>

namespace {

struct Physics {
    std::deque<btBoxShape> shapes;
    std::deque<btDefaultMotionState> motions;
    std::deque<btRigidBody> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};

    btRigidBody& addBox(const btVector3& centre, const btVector3& halfSize, btScalar mass = 0, int flags = 0) {
        btBoxShape& shape = shapes.emplace_back(halfSize);
        btVector3 inertia(0, 0, 0);
        if (mass > 0) shape.calculateLocalInertia(mass, inertia);
        btRigidBody& body = bodies.emplace_back(
            mass, &motions.emplace_back(btTransform(btQuaternion::getIdentity(), centre)), &shape, inertia);
        body.setCollisionFlags(body.getCollisionFlags() | flags);
        body.setActivationState(DISABLE_DEACTIVATION);
        world.addRigidBody(&body);
        return body;
    }
};

bool loadGraph(piton::Scene& scene, const char* path) {
    std::ifstream file(path, std::ios::binary);
    std::vector<std::byte> bytes;
    for (char byte = 0; file.get(byte);) bytes.push_back(std::byte(byte));
    std::string_view error;
    const auto graph = piton::Graph::adopt(std::move(bytes), &error);
    if (graph)
        scene.add(*graph);
    else
        std::fprintf(stderr, "%s: %s\n", path, std::string(error).c_str());
    return graph.has_value();
}

} // namespace

int main(int argc, char** argv) {
    Physics physics;
    physics.addBox({0, -1, 0}, {30, 1, 30});        // The floor.
    physics.addBox({0, 0.5F, -3}, {3, 0.5F, 0.1F}); // The fence.
    const btRigidBody& crate = physics.addBox({0, 2, -8}, {1, 0.7F, 1}, 80);
    btRigidBody& lift = physics.addBox({0, 0.1F, -14}, {1.5F, 0.1F, 1.5F}, 0, btCollisionObject::CF_KINEMATIC_OBJECT);

    // Binding gives a Bullet body an id, so that the character can ride it and climb it while it moves.
    piton::BulletBodies bodies;
    bodies.bind(piton::bodyId("Crate"), crate);
    bodies.bind(piton::bodyId("Lift"), lift);
    const piton::BulletCollision collision(physics.world, bodies);
    const piton::Profile profile;
    piton::Scene scene;
    if (argc > 1 && !loadGraph(scene, argv[1])) return 2;
    const piton::Context context{collision, profile, &scene};
    piton::Character hero = piton::spawn(context, {0, 0, 0}, {0, 0, -1});

    constexpr btScalar kStep = 1.0F / 60;
    int moves = 0;
    for (int frame = 0; frame < 600; ++frame) {
        const piton::Status status = piton::statusOf(context, hero);
        const bool riding = status.body == piton::bodyId("Lift") && status.pose.position.z < -14;
        if (riding) {
            btTransform raised = lift.getWorldTransform();
            raised.getOrigin().setY(btMin(raised.getOrigin().y() + kStep, btScalar(3)));
            lift.getMotionState()->setWorldTransform(raised);
        }
        physics.world.stepSimulation(kStep, 0);

        // A game would show a button prompt when a move is possible. This player presses jump whenever one is.
        const bool prompt = bool(piton::detectMove(context, hero));
        const piton::Input input{.move = {0, 0, riding ? 0.0 : -1.0}, .jump = prompt};
        for (const piton::Event& event : piton::step(context, hero, input, kStep))
            if (event.kind == piton::EventKind::PhaseBegin)
                std::printf("%5.2f s  %s: %s\n", double(frame) * kStep, event.clip->name.c_str(),
                            event.phase->name.c_str());
        if (prompt) ++moves;
    }
    const double height = piton::statusOf(context, hero).pose.position.y;
    std::printf("%d moves, then up the lift to %.1f m\n", moves, height);
    return moves == 2 && height > 3 ? 0 : 1;
}
