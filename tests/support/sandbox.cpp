#include "tests/support/sandbox.hpp"

#include "runtime/bullet/convert.hpp"
#include "tests/support/catch.hpp"

#include <btBulletCollisionCommon.h>

#include <list>

namespace piton::test {

struct Sandbox::Physics {
    explicit Physics(const BulletBodies& bodies) : collision(world, bodies) {}

    struct Thing {
        btCollisionObject object;
        std::unique_ptr<btTriangleMesh> triangles;
        std::unique_ptr<btCollisionShape> shape;
    };
    std::list<Thing> things;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btNullPairCache noPairs;
    btDbvtBroadphase broadphase{&noPairs};
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};
    BulletCollision collision;
};

Sandbox::Sandbox() : m_physics(std::make_unique<Physics>(bodies)) {
    addBox({-30, -1, -30}, {30, 0, 30});
}

Sandbox::~Sandbox() = default;

btCollisionObject& Sandbox::addShape(btCollisionShape& shape, const Transform& pose, std::string_view name) {
    btCollisionObject& object = m_physics->things.emplace_back().object;
    object.setCollisionShape(&shape);
    object.setWorldTransform(toBullet(pose));
    m_physics->world.addCollisionObject(&object);
    if (!name.empty()) bodies.bind(bodyId(name), object);
    return object;
}

btCollisionObject& Sandbox::addBox(Vec3 low, Vec3 high, std::string_view name, Quat turn) {
    auto shape = std::make_unique<btBoxShape>(toBullet((high - low) / 2));
    btCollisionObject& object = addShape(*shape, {mix(low, high, 0.5), turn}, name);
    m_physics->things.back().shape = std::move(shape);
    return object;
}

btCollisionObject& Sandbox::addMesh(std::span<const Triangle> triangles, std::string_view name) {
    auto mesh = std::make_unique<btTriangleMesh>();
    for (const Triangle& t : triangles) mesh->addTriangle(toBullet(t.a), toBullet(t.b), toBullet(t.c));
    auto shape = std::make_unique<btBvhTriangleMeshShape>(mesh.get(), true);
    btCollisionObject& object = addShape(*shape, {}, name);
    m_physics->things.back().triangles = std::move(mesh);
    m_physics->things.back().shape = std::move(shape);
    return object;
}

void Sandbox::remove(btCollisionObject& object) {
    bodies.unbind(bodies.idOf(object));
    m_physics->world.removeCollisionObject(&object);
    m_physics->things.remove_if([&](const Physics::Thing& thing) { return &thing.object == &object; });
}

void Sandbox::move(btCollisionObject& object, const Transform& pose) {
    object.setWorldTransform(toBullet(pose));
    m_physics->world.updateSingleAabb(&object);
}

std::vector<std::string> Sandbox::rebake(const BakeBounds& box) {
    std::string error;
    const auto region = gatherRegion(context(), box, 0, &error);
    const auto baked = region ? piton::rebake(*region, {}, &error) : std::nullopt;
    if (!baked) throw std::runtime_error(error);
    scene.replace(baked->graph, 0, &shared);
    return baked->lostEdits;
}

const BulletCollision& Sandbox::collision() const {
    return m_physics->collision;
}

Vec3 Sandbox::hands() const {
    const Pose pose = poseOf(context(), character);
    return mix(pose.hands[0].position, pose.hands[1].position, 0.5);
}

bool Sandbox::attachAt(Vec3 hands, Vec3 facing) {
    const auto attached = spawnAttached(context(), hands, facing);
    if (attached) character = *attached;
    return bool(attached);
}

void Sandbox::play(Input input, double seconds) {
    constexpr double kRate = 60;
    for (long steps = std::max(1L, std::lround(seconds * kRate)); steps > 0; --steps) {
        const Events told = step(context(), character, input, 1 / kRate);
        events.insert(events.end(), told.begin(), told.end());
        touches = told.touches;
        longestStride = std::max(longestStride, length(status().velocity) / kRate);
        input.jump = input.drop = input.grab = input.dash = false;
    }
}

bool Sandbox::playUntil(Mode mode, Input input, double patience) {
    for (int steps = int(patience * 60); steps > 0; --steps) {
        play(input);
        if (status().mode == mode) return true;
        input.jump = input.drop = input.grab = input.dash = false;
    }
    return false;
}

std::size_t Sandbox::count(EventKind kind) const {
    return std::size_t(std::count_if(events.begin(), events.end(), [&](const Event& e) { return e.kind == kind; }));
}

Rule Sandbox::reasonFor(EventKind kind) const {
    const auto found = std::find_if(events.rbegin(), events.rend(), [&](const Event& e) { return e.kind == kind; });
    REQUIRE(found != events.rend());
    return found->refusal.rule;
}

} // namespace piton::test
