// A game that keeps Bullet's own character controller, and hands over to Piton only to vault and to climb.
#include <piton/bullet.hpp>
#include <piton/character.hpp>
#include <piton/formats.hpp>

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include <cstdio>
#include <deque>

namespace {

// The wall is too high to mantle from the ground. A graph usually comes from `piton bake`; this one is short
// enough to write out.
constexpr std::string_view kGraph = R"({"format": "piton-graph", "version": 1, "anchors": [
    {"id": "wall", "type": "ledge", "actions": ["hang", "mantle"], "points": [[-3, 2.4, -8], [3, 2.4, -8]],
     "normals": [[0, 0, 1], [0, 0, 1]]}]})";

constexpr btScalar kStep = 1.0F / 60; // Seconds.
// The game's own capsule, in metres.
constexpr btScalar kHalfHeight = 0.9F;
constexpr btScalar kRadius = 0.3F;
constexpr btScalar kStepHeight = 0.35F;

struct Game {
    std::deque<btBoxShape> shapes;
    std::deque<btCollisionObject> solids;
    btCapsuleShape capsule{kRadius, 2 * kHalfHeight - 2 * kRadius};
    btPairCachingGhostObject body;
    btGhostPairCallback ghostPairs;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};
    btKinematicCharacterController controller{&body, &capsule, kStepHeight, {0, 1, 0}};

    Game() {
        broadphase.getOverlappingPairCache()->setInternalGhostPairCallback(&ghostPairs);
        addBox({0, -1, 0}, {30, 1, 30});        // The floor.
        addBox({0, 0.5F, -3}, {3, 0.5F, 0.1F}); // The fence.
        addBox({0, 1.2F, -14}, {3, 1.2F, 6});   // The wall.
        body.setCollisionShape(&capsule);
        body.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        setFeet({});
        world.addCollisionObject(&body, btBroadphaseProxy::CharacterFilter);
    }

    void addBox(const btVector3& centre, const btVector3& halfSize) {
        btCollisionObject& solid = solids.emplace_back();
        solid.setCollisionShape(&shapes.emplace_back(halfSize));
        solid.setWorldTransform(btTransform(btQuaternion::getIdentity(), centre));
        world.addCollisionObject(&solid);
    }

    piton::Vec3 feet() const {
        const btVector3 centre = body.getWorldTransform().getOrigin();
        return {centre.x(), centre.y() - kHalfHeight, centre.z()};
    }
    void setFeet(piton::Vec3 feet) {
        controller.warp({btScalar(feet.x), btScalar(feet.y) + kHalfHeight, btScalar(feet.z)});
    }
};

} // namespace

int main() try {
    Game game;
    piton::Scene scene;
    scene.add(piton::Graph::adopt(piton::cookGraph(kGraph)).value());
    const piton::BulletBodies bodies;
    const piton::BulletCollision collision(game.world, bodies, {.self = &game.body});
    const piton::Profile profile;
    const piton::Context context{collision, profile, &scene};
    constexpr piton::Vec3 kFacing{0, 0, -1};

    // A vault needs only the queries: plan it, then sample it.
    std::optional<piton::Move> vault;
    double vaultTime = 0;
    // A climb uses a Piton character in place of the game's controller, until it is on the ground again.
    std::optional<piton::Character> climber;
    int handovers = 0;
    for (int frame = 0; frame < 330; ++frame) {
        if (vault) {
            vaultTime += kStep;
            const auto sample = piton::sampleMove(context, *vault, vaultTime);
            if (sample) game.setFeet(sample->position);
            if (!sample || sample->finished) vault.reset();
        } else if (climber) {
            piton::step(context, *climber, {.move = kFacing, .climbUp = 1}, kStep);
            const piton::Status status = piton::statusOf(context, *climber);
            game.setFeet(status.pose.position);
            if (status.mode == piton::Mode::Ground) climber.reset();
        } else if (const auto move = piton::detectMove(context, game.feet(), kFacing)) {
            std::printf("%s at z = %.1f\n", profile.clips[move->clip].name.c_str(), game.feet().z);
            vault = *move;
            vaultTime = 0;
            ++handovers;
        } else if (move.refusal().rule == piton::Rule::MantleMaxHeight) {
            std::printf("%s, so it jumps\n", piton::describe(move.refusal()).c_str());
            climber = piton::spawn(context, game.feet(), kFacing);
            piton::launch(context, *climber, {0, 4, -3});
            ++handovers;
        } else {
            game.controller.setWalkDirection({0, 0, -3 * kStep});
            game.controller.updateAction(&game.world, kStep);
        }
    }
    std::printf("%d hand-overs; it walks on at a height of %.1f m\n", handovers, game.feet().y);
    const bool isOnTheWall = game.feet().y > 2.3; // Its top is at 2.4 m.
    return handovers == 2 && isOnTheWall ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
