// The conformance test, and the base for an engine that hands over triangles.
#include "piton/conformance.hpp"
#include "tests/runtime/bullet_game.hpp"
#include "tests/runtime/triangle_list.hpp"
#include "tests/support/shape_conformance.hpp"

#include <BulletCollision/CollisionShapes/btBox2dShape.h>
#include <BulletCollision/CollisionShapes/btConvex2dShape.h>
#include <BulletCollision/CollisionShapes/btConvexPointCloudShape.h>
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/CollisionShapes/btMinkowskiSumShape.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/Gimpact/btGImpactShape.h>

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

TEST_CASE("Every class of Bullet's shapes conforms") {
    const auto faultsOf = [](auto&& shape, Vec3 top, double area) {
        if (shape.isPolyhedral() || shape.isConcave() || shape.getShapeType() == CONE_SHAPE_PROXYTYPE)
            shape.setMargin(0.001F);
        GameWorld game;
        game.world.removeCollisionObject(&game.objects.front());
        btCollisionObject& object = game.add(shape, {});
        std::string faults = faultsOfShape(game.collision, top, area);
        game.world.removeCollisionObject(&object);
        return faults;
    };
    btTriangleMesh cube;
    std::vector<btVector3> corners;
    const Tile box = TestLevel().withBox({-1, -1, -1}, {1, 1, 1}).bake();
    for (const Face& face : box.terrain->level.groups[0].faces) {
        const Triangle t = face.triangle();
        cube.addTriangle(toBullet(t.a), toBullet(t.b), toBullet(t.c));
        corners.insert(corners.end(), {toBullet(t.a), toBullet(t.b), toBullet(t.c)});
    }
    const int count = int(corners.size());
    btBoxShape half({0.5, 0.5, 0.5});
    btSphereShape ball(0.5);
    btBvhTriangleMeshShape mesh(&cube, true);
    const btScalar radii[] = {1, 1};
    const btVector3 centres[] = {{-1, 0, 0}, {1, 0, 0}};
    const float heights[9] = {};
    CHECK(faultsOf(btBoxShape({1, 1, 1}), kUp, 24) == "");
    CHECK(faultsOf(btSphereShape(1), kUp, 4 * kPi) == "");
    CHECK(faultsOf(btCapsuleShape(0.5, 1), kUp, 2 * kPi) == "");
    CHECK(faultsOf(btCapsuleShapeX(1, 2), kUp, 8 * kPi) == "");
    CHECK(faultsOf(btCylinderShape({1, 1, 1}), kUp, 6 * kPi) == "");
    CHECK(faultsOf(btCylinderShapeZ({1, 1, 1}), kUp, 6 * kPi) == "");
    CHECK(faultsOf(btConeShape(1, 2), kUp, (1 + std::sqrt(5)) * kPi) == "");
    CHECK(faultsOf(btMultiSphereShape(centres, radii, 2), kUp, 8 * kPi) == "");
    CHECK(faultsOf(btConvexHullShape(corners[0].m_floats, count), kUp, 24) == "");
    CHECK(faultsOf(btConvexPointCloudShape(corners.data(), count, {1, 1, 1}), kUp, 24) == "");
    CHECK(faultsOf(btConvexTriangleMeshShape(&cube), kUp, 24) == "");
    CHECK(faultsOf(btTriangleShape({-1, 0, 1}, {1, 0, 1}, {0, 0, -1}), {}, 4) == "");
    CHECK(faultsOf(btBU_Simplex1to4({-1, 0, 1}, {1, 0, 1}, {0, 0, -1}, {0, -1, 0}), {}, 0) == "");
    CHECK(faultsOf(btBox2dShape({1, 1, 0.001F}), kUp, 8) == "");
    CHECK(faultsOf(btConvex2dShape(&half), up(0.5), 6) == "");
    CHECK(faultsOf(btUniformScalingShape(&half, 2), kUp, 0) == "");
    CHECK(faultsOf(btBvhTriangleMeshShape(&cube, true), kUp, 24) == "");
    CHECK(faultsOf(btScaledBvhTriangleMeshShape(&mesh, {2, 1, -1}), kUp, 40) == "");
    CHECK(faultsOf(btHeightfieldTerrainShape(3, 3, heights, -1.0F, 1.0F, 1, false), {0.1, 0, 0.2}, 4) == "");
    CHECK(faultsOf(btStaticPlaneShape({0, 1, 0}, 1), kUp, 0) == "");
    btMinkowskiSumShape sum(&ball, &ball);
    sum.setTransformA(btTransform::getIdentity());
    sum.setTransformB(btTransform::getIdentity());
    CHECK(faultsOf(sum, kUp, 4 * kPi) == "");
    btGImpactMeshShape impact(&cube);
    impact.updateBound();
    CHECK(faultsOf(impact, kUp, 24) == "");
    btCompoundShape compound;
    compound.addChildShape(toBullet(Transform{up(0.5), {}}), &half);
    CHECK(faultsOf(compound, kUp, 6) == "");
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
