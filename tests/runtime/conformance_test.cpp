// The conformance test, and the base for an engine that hands over triangles.
#include "piton/conformance.hpp"
#include "tests/runtime/bullet_game.hpp"
#include "tests/runtime/triangle_list.hpp"

namespace piton::test {
namespace {

std::string namesOf(const std::vector<BrokenAssumption>& broken) {
    std::string names;
    for (const BrokenAssumption& assumption : broken) names += std::string(assumption.name) + " ";
    return names;
}

/// The conformance scene, with one mistake that an adaptor's author might make.
struct MistakenWorld : ConformanceList {
    std::string mistake;

    std::optional<Hit> raycast(const Vec3& from, const Vec3& to, Probe probe) const override {
        std::optional<Hit> hit = ConformanceList::raycast(from, to, probe);
        if (hit && mistake == "ray-normal") hit->normal = -hit->normal;
        if (hit && mistake == "ray-distance") hit->fraction *= distance(from, to);
        return hit && hit->backFace && mistake == "ray-two-sided" ? std::nullopt : hit;
    }
    std::optional<Hit> sweep(const Capsule& capsule, const Vec3& motion) const override {
        const double margin = mistake == "sweep-distance" ? 0.04 : 0;
        std::optional<Hit> hit = ConformanceList::sweep({capsule.a, capsule.b, capsule.radius + margin}, motion);
        if (hit && mistake == "sweep-normal") hit->normal = -hit->normal;
        return hit;
    }
    std::optional<Contact> overlap(const Capsule& capsule) const override {
        std::optional<Contact> contact = ConformanceList::overlap(capsule);
        if (contact && mistake == "overlap-depth") contact->depth = -contact->depth;
        return contact;
    }
    std::optional<BodyState> body(BodyId id) const override {
        std::optional<BodyState> state = ConformanceList::body(id);
        if (state && mistake == "body-velocity") state->spin = -state->spin;
        return state;
    }
};

} // namespace

TEST_CASE("A world that only hands over triangles conforms") {
    CHECK(namesOf(checkConformance(ConformanceList())).empty());
}

TEST_CASE("The conformance test names the assumption that a mistake breaks") {
    MistakenWorld world;
    world.mistake = GENERATE("ray-normal", "ray-distance", "ray-two-sided", "sweep-distance", "sweep-normal",
                             "overlap-depth", "body-velocity");
    CHECK_THAT(namesOf(checkConformance(world)), Mentions(world.mistake));
}

TEST_CASE("A world with nothing in it fails the conformance test, and the manual explains each name") {
    const std::string manual = readFile(sourcePath("docs/physics.md"));
    const std::vector<BrokenAssumption> broken = checkConformance(TriangleList());
    CHECK(broken.size() > 10);
    for (const BrokenAssumption& assumption : broken)
        CHECK_THAT(manual, Mentions("`" + std::string(assumption.name) + "`"));
}

TEST_CASE("Bullet passes the conformance test") {
    std::deque<btTriangleMesh> meshes;
    std::deque<btBvhTriangleMeshShape> shapes;
    btRigidBody moving(1, nullptr, nullptr);
    GameWorld game;
    game.world.removeCollisionObject(&game.objects.front());
    for (const ConformanceMesh& mesh : conformanceScene()) {
        btTriangleMesh& triangles = meshes.emplace_back();
        for (const Triangle& t : trianglesOf(mesh)) triangles.addTriangle(toBullet(t.a), toBullet(t.b), toBullet(t.c));
        btCollisionShape& shape = shapes.emplace_back(&triangles, true);
        if (mesh.body == kStillBody) {
            game.add(shape, {});
            continue;
        }
        moving.setCollisionShape(&shape);
        moving.setWorldTransform(toBullet(mesh.state.pose));
        moving.setLinearVelocity(toBullet(mesh.state.velocity));
        moving.setAngularVelocity(toBullet(mesh.state.spin));
        game.world.addCollisionObject(&moving);
        game.bodies.bind(mesh.body, moving);
    }
    CHECK(namesOf(checkConformance(game.collision)) == "");
}

TEST_CASE("A hit has the mark of its own triangle, also where that has none") {
    struct Tagged : TriangleList {
        void findTriangles(const Vec3&, const Vec3&, Probe, TriangleSink& sink) const override {
            sink.add({-9, 0, 9}, {9, 0, 9}, {0, 0, -9});
            sink.add({-1, 0, 1}, {1, 0, 1}, {1, 1, -1}, kStillBody, {this, 7});
        }
    };
    const Tagged world;
    const auto materialUnder = [&](double x, double z) {
        return world.raycast({x, 2, z}, {x, -1, z}, Probe::Body).value_or(Hit{}).engine.material;
    };
    CHECK(materialUnder(-0.5, -0.5) == -1);
    CHECK(materialUnder(0.5, 0.5) == 7);
}

} // namespace piton::test
