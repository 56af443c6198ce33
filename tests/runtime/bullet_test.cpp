#include "tests/runtime/bullet_game.hpp"

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>

#include <thread>

namespace piton::test {
namespace {

/// How many of a ray, a sweep and an overlap test meet what is at z = 0.
int probesThatMeet(const CollisionWorld& collision) {
    return collision.raycast({0, 0.5, 1}, {0, 0.5, -0.5}, Probe::Body).has_value() +
           collision.sweep({{0, 0.5, 1}, {0, 1, 1}, 0.3}, {0, 0, -1}).has_value() +
           collision.overlap({{0, 0.5, 0.2}, {0, 1, 0.2}, 0.3}).has_value();
}

struct RecordingDrawer : btIDebugDraw {
    int green = 0, red = 0, contacts = 0;
    std::string texts;

    void drawLine(const btVector3&, const btVector3&, const btVector3& colour) override {
        green += colour.y() > 2 * colour.x();
        red += colour.x() > 2 * colour.y();
    }
    void drawContactPoint(const btVector3&, const btVector3&, btScalar, int, const btVector3&) override { ++contacts; }
    void draw3dText(const btVector3&, const char* text) override { texts += std::string(text) + "|"; }
    void reportErrorWarning(const char*) override {}
    void setDebugMode(int) override {}
    int getDebugMode() const override { return DBG_DrawWireframe; }
};

} // namespace

TEST_CASE("The Bullet adapter honours collision filters both ways, and a mask of its own for limbs") {
    GameWorld game;
    game.addCrate(4, 1 | 8);
    const auto with = [&](BulletCollision::Options options) {
        return BulletCollision(game.world, game.bodies, std::move(options));
    };
    CHECK(probesThatMeet(with({})) == 3);
    CHECK(probesThatMeet(with({.group = 8, .mask = 4})) == 3);
    CHECK(probesThatMeet(with({.mask = ~4})) == 0);
    CHECK(probesThatMeet(with({.group = 2})) == 0);
    CHECK(with({.mask = 1, .limbMask = 4}).raycast({0, 0.5, 1}, {0, 0.5, -1}, Probe::Limb));
}

TEST_CASE("The Bullet adapter skips triggers and the character's own body") {
    GameWorld game;
    btCollisionObject& object = game.addCrate();
    CHECK(probesThatMeet(game.collision) == 3);
    CHECK(probesThatMeet(BulletCollision(game.world, game.bodies, {.self = &object})) == 0);
    object.setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
    CHECK(probesThatMeet(game.collision) == 0);
}

TEST_CASE("What moves is climbed only once it is bound, and another character never") {
    GameWorld game;
    btCollisionObject& object = game.addCrate();
    const BodyId id = bodyId("crate");
    CHECK(game.moveAhead());
    object.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    checkRefused(game.moveAhead(), Rule::NotClimbable);
    game.bodies.bind(id, object);
    REQUIRE(game.moveAhead());
    CHECK(game.moveAhead()->ledge.body == id);
    object.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    checkRefused(game.moveAhead(), Rule::NotClimbable);
    CHECK(probesThatMeet(game.collision) == 3);
    game.bodies.unbind(id);
    CHECK_FALSE(game.collision.body(id));
    CHECK(game.bodies.idOf(object) == kLooseBody);
}

TEST_CASE("Boxes, hulls, cylinders and compounds are mantled alike, near the origin and far from it") {
    btConvexHullShape hull;
    for (int i = 0; i < 8; ++i) hull.addPoint(toBullet(Box{{-1, -0.5, -1}, {1, 0.5, 1}}.corner(i)));
    hull.setMargin(0);
    btCylinderShape cylinder({1, 0.5, 1});
    btBoxShape box({1, 0.5, 1});
    btBoxShape half({1, 0.25, 1});
    btCompoundShape compound;
    for (const double y : {-0.25, 0.25}) compound.addChildShape(toBullet(Transform{up(y), {}}), &half);
    btCollisionShape* shape =
        std::array<btCollisionShape*, 4>{&box, &hull, &cylinder, &compound}[GENERATE(0U, 1U, 2U, 3U)];
    const Vec3 place = GENERATE(Vec3{}, Vec3{4000, 0, -4000});
    CAPTURE(shape->getName(), place);

    GameWorld game;
    game.add(*shape, place + Vec3{0, 0.5, -1});
    const Context context{game.collision, game.profile};
    Character character = spawn(context, place + Vec3{0, 0, 2}, kForward);
    for (int i = 0; i < 60; ++i) step(context, character, {.move = kForward}, 1.0 / 60);
    CHECK_THAT(statusOf(context, character).pose.position - place, IsWithin(0.02, {0, 0, 0.3}));
    for (int i = 0; i < 90; ++i) step(context, character, {.jump = i == 0}, 1.0 / 60);
    CHECK(statusOf(context, character).mode == Mode::Ground);
    CHECK_THAT(statusOf(context, character).pose.position - place, IsWithin(0.03, {0, 1, -0.35}));
}

TEST_CASE("A mesh is mantled however it is mirrored") {
    const Vec3 scale = GENERATE(Vec3{-1, 1, 1}, Vec3{1, -1, 1}, Vec3{-1, 1, -1}, Vec3{-1, -1, -1});
    CAPTURE(scale);
    const Tile crate = TestLevel().withBox({-1, -0.5, -1}, {1, 0.5, 1}).bake();
    btTriangleMesh triangles;
    for (const Face& face : crate.terrain->level.groups[0].faces)
        triangles.addTriangle(toBullet(face.triangle().a), toBullet(face.triangle().b), toBullet(face.triangle().c));
    btBvhTriangleMeshShape mesh(&triangles, true);
    btScaledBvhTriangleMeshShape instance(&mesh, toBullet(scale));
    const bool isInstance = GENERATE(true, false);
    if (!isInstance) mesh.setLocalScaling(toBullet(scale));
    GameWorld game;
    game.add(isInstance ? static_cast<btCollisionShape&>(instance) : mesh, {0, 0.5, -1});
    REQUIRE(game.moveAhead());
    CHECK(game.moveAhead()->landing.y == Approx(1).margin(0.01));
}

TEST_CASE("An instance of a mesh that is itself mirrored is not inside out") {
    btTriangleMesh triangles;
    triangles.addTriangle({-9, 1, 9}, {9, 1, 9}, {0, 1, -9});
    btBvhTriangleMeshShape mesh(&triangles, true);
    mesh.setLocalScaling({-1, 1, 1});
    btScaledBvhTriangleMeshShape instance(&mesh, {GENERATE(2.F, -2.F), 1, 1});
    GameWorld game;
    game.add(instance, {});
    const auto top = game.collision.raycast({0, 2, 0}, {0, 0.5, 0}, Probe::Body);
    CHECK((top && !top->backFace));
}

TEST_CASE("A step in a heightfield is mantled, whichever axis is its up") {
    constexpr int kSamples = 61;
    const auto [axis, turn] = GENERATE(std::pair(1, Quat{}), std::pair(2, rotationAbout({1, 0, 0}, -90)),
                                       std::pair(0, rotationAbout({0, 0, 1}, 90)));
    CAPTURE(axis);
    std::vector<float> heights(std::size_t(kSamples) * kSamples);
    // The turn that stands Z up takes the rows to -Z.
    for (std::size_t i = 0; i < heights.size(); ++i) heights[i] = (i / kSamples < kSamples / 2) == (axis != 2) ? 1 : 0;
    btHeightfieldTerrainShape field(kSamples, kSamples, heights.data(), 1, -1, 1, axis, PHY_FLOAT, false);
    btVector3 scale(0.1F, 0.1F, 0.1F);
    scale[axis] = 1;
    field.setLocalScaling(scale);
    GameWorld game;
    btCollisionObject& object = game.add(field, {});
    object.setWorldTransform(toBullet(Transform{{}, turn}));
    game.world.updateSingleAabb(&object);
    REQUIRE(game.moveAhead());
    CHECK(game.moveAhead()->landing.y == Approx(1).margin(0.01));
}

TEST_CASE("A character that starts inside a convex shape gets out") {
    btCylinderShape cylinder({2, 2, 2});
    btSphereShape sphere(2);
    btBoxShape box({2, 2, 2});
    btCollisionShape* shape = std::array<btCollisionShape*, 3>{&box, &cylinder, &sphere}[GENERATE(0U, 1U, 2U)];
    CAPTURE(shape->getName());
    GameWorld game;
    game.add(*shape, up(1));
    const Context context{game.collision, game.profile};
    Character character = spawn(context, {0.8, 0, 0}, kForward);
    for (int i = 0; i < 120; ++i) step(context, character, {}, 1.0 / 60);
    const Vec3 feet = statusOf(context, character).pose.position;
    CAPTURE(feet);
    CHECK(feet.y > -0.01);
    CHECK((feet.x > 2.2 || feet.y > 2.7));
}

TEST_CASE("Bullet's debug view gets clear and blocked probes, targets and refusals") {
    GameWorld game;
    game.addCrate();
    RecordingDrawer drawer;
    BulletDebugDraw debug(drawer);
    REQUIRE(detectMove({.collision = game.collision, .profile = game.profile, .debug = &debug}, {0, 0, 0.7}, kForward));
    CHECK(drawer.green > 0);
    CHECK(drawer.red > 0);
    CHECK(drawer.contacts > 0);
    CHECK_THAT(drawer.texts, Mentions("vault.maxDepth is 0.6|") && Mentions("|ledge|landing|"));
}

TEST_CASE("Characters on many threads share one world and one graph", "[threads]") {
    const Prop crate{{-1, 0, -1}, {1, 1, 1}};
    const Rig rig(randomYard(2), {}, {&crate, 1});
    const auto endOfPlay = [&](unsigned seed) {
        Character character = spawn(rig.context(), up(7), kForward);
        RandomPlayer player(seed);
        for (int i = 0; i < 800; ++i) step(rig.context(), character, player.next(), 1.0 / 60);
        return pack(character);
    };
    std::array<Packed, 6> together;
    std::vector<std::thread> threads;
    threads.reserve(together.size());
    for (unsigned i = 0; i < together.size(); ++i) threads.emplace_back([&, i] { together[i] = endOfPlay(i); });
    for (std::thread& thread : threads) thread.join();
    for (unsigned i = 0; i < together.size(); ++i) CHECK(together[i] == endOfPlay(i));
}

} // namespace piton::test
