// On a city in Bullet, with the same triangles for us and for Bullet's controller.
#include "authoring/characters/mannequin.hpp"
#include "authoring/simulate/stage.hpp"
#include "formats/cook.hpp"
#include "piton/animation.hpp"
#include "runtime/animation/sampling.hpp"
#include "runtime/bullet/convert.hpp"
#include "tests/benchmarks/bench.hpp"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include <cstdlib>

namespace {
thread_local std::size_t ourAllocations = 0, bulletAllocations = 0;
} // namespace

void* operator new(std::size_t size) {
    ++ourAllocations;
    if (void* memory = std::malloc(std::max<std::size_t>(size, 1))) return memory;
    throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

namespace piton::bench {
namespace {

constexpr double kFrame = 1.0 / 60;
/// On the rough roof of the first house, which is 3 m high, and in the street before it.
constexpr Vec3 kOnRoof{2.5, 3.1, 3}, kInStreet{2.5, 0, 6.7};

const Tile& city() {
    static const Tile tile = bakeTile({cityFile(300)});
    return tile;
}

/// In a circle of about a metre.
Vec3 headingAt(std::size_t frame) {
    return yawed(kForward, 4.0 * double(frame % 90));
}

void stepOnFoot(benchmark::State& state) {
    const World world({&city(), 1});
    const Stage stage(world);
    const Context context = stage.context(world.profile());
    const Character start = spawn(context, kOnRoof + Vec3{0.9, 0, 0}, kForward);
    Character character = start;
    btAlignedAllocSetCustom(
        [](std::size_t size) {
            ++bulletAllocations;
            return std::malloc(size);
        },
        std::free);
    std::size_t frame = 0;
    std::size_t ours = 0;
    for (bulletAllocations = 0; state.KeepRunning(); ++frame) {
        const std::size_t before = ourAllocations;
        if (frame % 90 == 0) character = start;
        step(context, character, {.move = headingAt(frame)}, kFrame);
        ours += ourAllocations - before;
    }
    state.counters["ours"] = double(ours) / double(frame);
    state.counters["bullet"] = double(bulletAllocations) / double(frame);
}
BENCHMARK(stepOnFoot)->Iterations(45000)->Repetitions(3);

void stepAttached(benchmark::State& state) {
    const World world({&city(), 1});
    const Stage stage(world);
    const Context context = stage.context(world.profile());
    const auto start = spawnAttached(context, {2.5, 3, 6});
    if (!start) return state.SkipWithError("the city has no ledge there");
    Character character = *start;
    for (std::size_t frame = 0; state.KeepRunning(); ++frame)
        step(context, character, {.climbRight = frame / 60 % 2 ? -1.0 : 1.0}, kFrame);
}
BENCHMARK(stepAttached)->Iterations(45000)->Repetitions(3);

/// Along the roof's edge and round its corners, with no graph at all.
void stepOnLiveLedge(benchmark::State& state) {
    const World world({&city(), 1});
    const Stage stage(world);
    Profile profile;
    profile.detect.hang = LiveHang::Everywhere;
    const Context context{stage.collision(), profile};
    const auto start = spawnAttached(context, {2.5, 3, 6});
    if (!start) return state.SkipWithError("the city has no ledge there");
    Character character = *start;
    std::size_t ours = 0;
    while (state.KeepRunning()) {
        const std::size_t before = ourAllocations;
        step(context, character, {.climbRight = 1}, kFrame);
        ours += ourAllocations - before;
    }
    if (const Mode mode = statusOf(context, character).mode; mode != Mode::Anchor && mode != Mode::Transition)
        return state.SkipWithError("the character fell");
    state.counters["ours"] = double(ours);
}
BENCHMARK(stepOnLiveLedge)->Iterations(45000)->Repetitions(3);

/// Two animations of all 55 bones are blended by speed, a cut is always being hidden, and both feet are planted.
/// Every other second it hangs instead, with all four limbs drawn to their contacts.
void animate(benchmark::State& state) {
    const World world({&city(), 1});
    const Stage stage(world);
    const Context context = stage.context(world.profile());
    const Skeleton& skeleton = mannequin().skeleton;
    std::vector<Animation> animations;
    for (const auto& [name, stride] : {std::pair("walk", 1.5), {"run", 7.0}})
        animations.push_back({name, 1, 1, std::vector(30, frameOf(skeleton, skeleton.tPose())), stride});
    const auto hanging = spawnAttached(context, {2.5, 3, 6});
    if (!hanging) return state.SkipWithError("the city has no ledge there");
    std::vector<Character> frames;
    for (Character character : {spawn(context, kOnRoof + Vec3{0.9, 0, 0}, kForward), *hanging})
        for (std::size_t frame = 0; frame < 60; ++frame) {
            step(context, character, {.move = headingAt(frame), .climbRight = 1}, kFrame);
            frames.push_back(character);
        }
    Animator animator(skeleton, animations, world.profile());
    std::size_t ours = 0;
    for (std::size_t frame = 0; state.KeepRunning(); ++frame) {
        const std::size_t before = ourAllocations;
        animator.update(context, frames[frame % frames.size()], kFrame);
        ours += ourAllocations - before;
    }
    state.counters["ours"] = double(ours);
}
BENCHMARK(animate)->Iterations(24000)->Repetitions(3);

void stepBulletController(benchmark::State& state) {
    btTriangleMesh triangles;
    for (const Face& face : city().terrain->level.groups[0].faces)
        triangles.addTriangle(toBullet(face.triangle().a), toBullet(face.triangle().b), toBullet(face.triangle().c));
    btBvhTriangleMeshShape shape(&triangles, true);
    btCapsuleShape capsule(0.3F, 1.2F);
    btCollisionObject level;
    btPairCachingGhostObject body;
    btGhostPairCallback ghostPairs;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btCollisionWorld world(&dispatcher, &broadphase, &configuration);
    broadphase.getOverlappingPairCache()->setInternalGhostPairCallback(&ghostPairs);
    level.setCollisionShape(&shape);
    body.setCollisionShape(&capsule);
    world.addCollisionObject(&level);
    world.addCollisionObject(&body);
    btKinematicCharacterController controller(&body, &capsule, 0.35F, {0, 1, 0});
    for (std::size_t frame = 0; state.KeepRunning(); ++frame) {
        if (frame % 90 == 0) controller.warp(toBullet(kOnRoof + Vec3{0.9, 0.9, 0}));
        controller.setWalkDirection(toBullet(headingAt(frame) * (4 * kFrame)));
        controller.updateAction(&world, btScalar(kFrame));
    }
}
BENCHMARK(stepBulletController)->Iterations(4500)->Repetitions(3);

void findWith(benchmark::State& state, const Scene* scene) {
    const World world({&city(), 1});
    const Stage stage(world);
    const Context context{stage.collision(), world.profile(), scene};
    if (!findLedge(context, kInStreet, kForward)) return state.SkipWithError("no ledge was found");
    for (std::size_t i = 0; state.KeepRunning(); ++i)
        benchmark::DoNotOptimize(findLedge(context, kInStreet + Vec3{0.01 * double(i % 100) - 0.5, 0, 0}, kForward));
}

void probeForLedge(benchmark::State& state) {
    findWith(state, nullptr);
}
BENCHMARK(probeForLedge)->Iterations(20000)->Repetitions(3);

/// The first house's lowest cornice, repeated in a grid.
void findInGraph(benchmark::State& state) {
    GraphDoc graph;
    const auto side = std::int64_t(std::sqrt(state.range(0)));
    for (std::int64_t i = 0; i < state.range(0); ++i) {
        const std::int64_t column = i % side - side / 2;
        const std::int64_t row = i / side - side / 2;
        const Vec3 at{8.0 * double(column), 0, 8.0 * double(row)};
        graph.anchors.push_back({.id = std::to_string(i),
                                 .curve = {{at + Vec3{1, 2, 6.1}, at + Vec3{4, 2, 6.1}}, {-kForward, -kForward}},
                                 .actions = kHang});
    }
    Scene scene;
    scene.add(toRuntime(graph));
    findWith(state, &scene);
}
BENCHMARK(findInGraph)->Arg(1000)->Arg(100000)->Iterations(500000)->Repetitions(2);

} // namespace
} // namespace piton::bench
