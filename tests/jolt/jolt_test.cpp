// The Jolt adaptor, on a game's own physics system.
#include "piton/conformance.hpp"
#include "piton/jolt.hpp"
#include "piton/moves.hpp"
#include "runtime/jolt/convert.hpp"
#include "tests/support/shape_conformance.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/MutableCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCylinderShape.h>
#include <Jolt/Physics/Collision/Shape/TriangleShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>
#include <catch2/catch.hpp>

namespace piton::test {
namespace {

using JoltShape = JPH::RefConst<JPH::Shape>;
constexpr JPH::ObjectLayer kLevelLayer = 0;
constexpr JPH::ObjectLayer kDetailLayer = 1;

struct JoltStarted {
    JoltStarted() {
        if (JPH::Factory::sInstance) return;
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
};

struct JoltGame : JoltStarted {
    JPH::BroadPhaseLayerInterfaceTable layers{2, 1};
    JPH::ObjectVsBroadPhaseLayerFilter layerFilter;
    JPH::ObjectLayerPairFilter pairFilter;
    JPH::PhysicsSystem system;
    JoltBodies bodies;
    JoltCollision collision{system, bodies};
    Profile profile;

    JoltGame() { system.Init(16, 0, 16, 16, layers, layerFilter, pairFilter); }

    JPH::Body& add(const JoltShape& shape, const Transform& pose, JPH::EMotionType motion = JPH::EMotionType::Static,
                   JPH::ObjectLayer layer = kLevelLayer) {
        JPH::BodyCreationSettings settings(shape, toJoltPosition(pose.position), toJolt(pose.rotation), motion, layer);
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
        settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(JPH::Vec3::sOne(), 1);
        JPH::Body& body = *system.GetBodyInterface().CreateBody(settings);
        system.GetBodyInterface().AddBody(body.GetID(), JPH::EActivation::DontActivate);
        return body;
    }
    /// 1 m high, with its face at z = 0.
    JPH::Body& addCrate(JPH::EMotionType motion = JPH::EMotionType::Static, JPH::ObjectLayer layer = kLevelLayer) {
        return add(new JPH::BoxShape({1, 0.5F, 1}), {{0, 0.5, -1}, {}}, motion, layer);
    }
    void addFloor(const Transform& place = {}) {
        add(new JPH::BoxShape({8, 0.5F, 8}), {place.toWorld({0, -0.5, 0}), place.rotation});
    }
    Verdict<Move> moveAhead(const Transform& place = {}) const {
        return detectMove({collision, profile}, place.toWorld({0, 0.002, 0.7}), rotate(place.rotation, kForward));
    }
};

JoltShape joltMeshOf(const ConformanceMesh& mesh) {
    const auto corner = [&](std::size_t i) {
        const float* xyz = &mesh.positions[std::size_t(3) * mesh.indices[i]];
        return JPH::Float3(xyz[0], xyz[1], xyz[2]);
    };
    JPH::TriangleList triangles;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
        triangles.push_back({corner(i), corner(i + 1), corner(i + 2)});
    return JPH::MeshShapeSettings(triangles).Create().Get();
}

/// Each of these is a crate 1 m high and 2 m across, about its centre.
JoltShape joltHullCrate() {
    JPH::Array<JPH::Vec3> corners;
    for (int i = 0; i < 8; ++i) corners.push_back(toJolt(Box{{-1, -0.5, -1}, {1, 0.5, 1}}.corner(i)));
    return JPH::ConvexHullShapeSettings(corners).Create().Get();
}

JoltShape joltCompoundCrate() {
    JPH::StaticCompoundShapeSettings compound;
    for (const float y : {-0.25F, 0.25F})
        compound.AddShape({0, y, 0}, JPH::Quat::sIdentity(), new JPH::BoxShape({1, 0.25F, 1}));
    return compound.Create().Get();
}

JoltShape joltMeshCrate() {
    const ConformanceMesh mesh{
        .positions = {-1, -0.5F, 1, 1, -0.5F, 1, 1, 0.5F, 1, -1, 0.5F, 1, 1, 0.5F, -1, -1, 0.5F, -1},
        .indices = {0, 1, 2, 0, 2, 3, 3, 2, 4, 3, 4, 5}};
    return joltMeshOf(mesh);
}

bool joltRayMeets(const CollisionWorld& collision, Probe probe = Probe::Body) {
    return collision.raycast({0, 0.5, 1}, {0, 0.5, -0.5}, probe).has_value();
}

} // namespace

TEST_CASE("Every class of Jolt's shapes conforms") {
    const JoltStarted started;
    const auto faultsOf = [](const JoltShape& shape, Vec3 top, double area) {
        JoltGame game;
        game.add(shape, {});
        return faultsOfShape(game.collision, top, area);
    };
    const JoltShape cube = new JPH::BoxShape({1, 1, 1});
    CHECK(faultsOf(cube, kUp, 24) == "");
    CHECK(faultsOf(new JPH::SphereShape(1), kUp, 4 * kPi) == "");
    CHECK(faultsOf(new JPH::CapsuleShape(0.5, 0.5), kUp, 2 * kPi) == "");
    CHECK(faultsOf(JPH::TaperedCapsuleShapeSettings(0.5, 0.5, 0.4F).Create().Get(), kUp, 0) == "");
    CHECK(faultsOf(new JPH::CylinderShape(1, 1), kUp, 0) == "");
    CHECK(faultsOf(JPH::TaperedCylinderShapeSettings(1, 0.5, 1).Create().Get(), kUp, 0) == "");
    CHECK(faultsOf(new JPH::TriangleShape({-1, 0, 1}, {1, 0, 1}, {0, 0, -1}), {}, 2) == "");
    CHECK(faultsOf(new JPH::PlaneShape({{0, 1, 0}, -1}), kUp, 0) == "");
    CHECK(faultsOf(joltHullCrate(), up(0.5), 16) == "");
    CHECK(faultsOf(joltCompoundCrate(), up(0.5), 24) == "");
    CHECK(faultsOf(joltMeshCrate(), up(0.5), 6) == "");
    CHECK(faultsOf(new JPH::ScaledShape(cube, {2, 1, -1}), kUp, 40) == "");
    CHECK(faultsOf(new JPH::RotatedTranslatedShape({0, 1, 0}, JPH::Quat::sIdentity(), cube), up(2), 24) == "");
    CHECK(faultsOf(new JPH::OffsetCenterOfMassShape(cube, {0, 1, 0}), kUp, 24) == "");
    const float heights[16] = {};
    CHECK(faultsOf(JPH::HeightFieldShapeSettings(heights, {-1, 0, -1}, {1, 1, 1}, 4).Create().Get(), {0.1, 0, 0.2},
                   9) == "");
    JPH::MutableCompoundShapeSettings compound;
    compound.AddShape({0, 1, 0}, JPH::Quat::sIdentity(), cube);
    CHECK(faultsOf(compound.Create().Get(), up(2), 24) == "");
    for (const int sides : {35, 120}) {
        JPH::Array<JPH::Vec3> drum;
        for (int i = 0; i < 2 * sides; ++i)
            drum.push_back(toJolt(yawed({4, i < sides ? 1.0 : -1.0, 0}, 360.0 * i / sides)));
        CHECK(faultsOf(JPH::ConvexHullShapeSettings(drum).Create().Get(), kUp, 48 * kPi) == "");
    }
}

TEST_CASE("Jolt passes the conformance test") {
    JoltGame game;
    for (const ConformanceMesh& mesh : conformanceScene()) {
        const bool moves = mesh.body != kStillBody;
        JPH::Body& body =
            game.add(joltMeshOf(mesh), mesh.state.pose, moves ? JPH::EMotionType::Kinematic : JPH::EMotionType::Static);
        if (!moves) continue;
        game.bodies.bind(mesh.body, body.GetID());
        body.SetLinearVelocity(toJolt(mesh.state.velocity));
        body.SetAngularVelocity(toJolt(mesh.state.spin));
    }
    std::string report;
    for (const BrokenAssumption& broken : checkConformance(game.collision)) report += broken.message + "\n";
    CHECK(report.empty());
}

TEST_CASE("Jolt's boxes, hulls, compounds, meshes and mirrored meshes are mantled alike, turned and far away") {
    const Transform place = GENERATE(Transform{}, Transform{{2000, 30, -1500}, rotationAbout(kUp, 37)});
    const int kind = GENERATE(range(0, 5));
    CAPTURE(kind, place.position.x);
    JoltGame game;
    const std::array<JoltShape, 5> crates{new JPH::BoxShape({1, 0.5F, 1}), joltHullCrate(), joltCompoundCrate(),
                                          joltMeshCrate(), new JPH::ScaledShape(joltMeshCrate(), {-1, 1, 1})};
    game.addFloor(place);
    game.add(crates[std::size_t(kind)], {place.toWorld({0, 0.5, -1}), place.rotation});
    const Verdict<Move> move = game.moveAhead(place);
    REQUIRE(move);
    CHECK(place.toLocal(move->landing).y == Approx(1).margin(0.01));
}

TEST_CASE("A step in a Jolt heightfield is mantled") {
    constexpr JPH::uint kSamples = 64;
    constexpr float kCell = 0.1F;
    JoltGame game;
    std::vector<float> heights(std::size_t(kSamples) * kSamples);
    std::fill_n(heights.begin(), heights.size() / 2, 1.0F);
    const JPH::HeightFieldShapeSettings field(heights.data(), {-3.2F, 0, -3.2F}, {kCell, 1, kCell}, kSamples);
    game.add(field.Create().Get(), {});
    const Verdict<Move> move = game.moveAhead();
    REQUIRE(move);
    CHECK(move->landing.y == Approx(1).margin(0.02));
}

TEST_CASE("The Jolt adaptor honours layers, a filter of its own for limbs, and a body filter, and skips sensors") {
    JoltGame game;
    JPH::Body& crate = game.addCrate(JPH::EMotionType::Static, kDetailLayer);
    const JPH::SpecifiedObjectLayerFilter level(kLevelLayer);
    const JPH::SpecifiedObjectLayerFilter detail(kDetailLayer);
    const JPH::IgnoreSingleBodyFilter notCrate(crate.GetID());
    const JoltCollision layered(game.system, game.bodies, {.layers = &level, .limbLayers = &detail});
    CHECK(joltRayMeets(game.collision));
    CHECK_FALSE(joltRayMeets(layered));
    CHECK(joltRayMeets(layered, Probe::Limb));
    CHECK_FALSE(joltRayMeets(JoltCollision(game.system, game.bodies, {.bodies = &notCrate})));
    crate.SetIsSensor(true);
    CHECK_FALSE(joltRayMeets(game.collision));
}

TEST_CASE("A Jolt body that moves is climbed only while it is bound and in the system") {
    JoltGame game;
    game.addFloor();
    const JPH::Body& crate = game.addCrate(JPH::EMotionType::Kinematic);
    const BodyId id = bodyId("crate");
    CHECK(game.moveAhead().refusal().rule == Rule::NotClimbable);
    game.bodies.bind(id, crate.GetID());
    REQUIRE(game.moveAhead());
    CHECK(game.moveAhead()->ledge.body == id);

    std::array<BodyId, 2> near{};
    CHECK(game.collision.findBodies({-1, 0, -1}, {1, 1, 1}, near) == 1);
    CHECK(near[0] == id);
    game.system.GetBodyInterface().RemoveBody(crate.GetID());
    CHECK_FALSE(game.collision.body(id));
    game.bodies.unbind(id);
    CHECK(game.bodies.idOf(crate) == kLooseBody);
}

TEST_CASE("A hit in Jolt carries the game's body and material") {
    JoltGame game;
    const JPH::Body& crate = game.addCrate();
    const JoltCollision collision(game.system, game.bodies,
                                  {.materialOf = [](const JPH::Body&, const JPH::PhysicsMaterial&) { return 7; }});
    const Hit hit = collision.raycast({0, 0.5, 1}, {0, 0.5, -0.5}, Probe::Body).value_or(Hit{});
    CHECK(hit.engine.object == &crate);
    CHECK(hit.engine.material == 7);
}

} // namespace piton::test
