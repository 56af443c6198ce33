// Bakes a town, and steps on foot and attached, in C++ and through the C interface. The bindings do the same job.
#include "authoring/collision/terrain.hpp"
#include "authoring/import/recipe.hpp"
#include "piton/bake.hpp"
#include "piton/character.hpp"
#include "piton/piton.h"
#include "tests/benchmarks/bench.hpp"

#include <chrono>
#include <numeric>

namespace piton::bench {
namespace {

constexpr int kSteps = 45000;
constexpr double kHostStep = 1.0 / 60;

template <class Work>
double bestSeconds(const Work& work) {
    double best = Box::kHuge;
    for (int round = 0; round < 5; ++round) {
        const auto start = std::chrono::steady_clock::now();
        work();
        best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    return best;
}

template <class Step>
double secondsOfSteps(const Step& stepAt) {
    return bestSeconds([&] {
        for (int frame = 0; frame < kSteps; ++frame) stepAt(frame);
    });
}

Vec3 circling(int frame) {
    return yawed(kForward, 4.0 * (frame % 90));
}
double toAndFro(int frame) {
    return frame / 60 % 2 ? -1 : 1;
}

void timeCpp(const BakeMesh& mesh, const CollisionWorld& collision) {
    const Profile profile;
    Scene scene;
    const double baking = bestSeconds([&] { benchmark::DoNotOptimize(bakeCooked({&mesh, 1}, profile)); });
    scene.add(bake({&mesh, 1}, profile).value());
    const Context context{collision, profile, &scene};
    const Character start = spawn(context, {3.4, 3.1, 3}, kForward);
    Character hero;
    const double onFoot = secondsOfSteps([&](int frame) {
        if (frame % 90 == 0) hero = start;
        step(context, hero, {.move = circling(frame)}, kHostStep);
    });
    hero = *spawnAttached(context, {2.5, 3, 6});
    const double attached =
        secondsOfSteps([&](int frame) { step(context, hero, {.climbRight = toAndFro(frame)}, kHostStep); });
    std::printf("C++ %g %g %g\n", baking, onFoot, attached);
}

PitonWorld* worldOn(PitonShape* shape) {
    const auto addShape = [](void* user, const PitonVec3*, const PitonVec3*, int, PitonSink* sink) {
        piton_sink_add_shape(sink, static_cast<PitonShape*>(user), nullptr, kStillBody);
    };
    const PitonCollision collision{.size = sizeof collision, .user = shape, .triangles = addShape};
    return piton_world_create(&collision);
}

void timeC(const PitonMesh& mesh) {
    const double baking = bestSeconds([&] { piton_bytes_destroy(piton_bake(&mesh, 1, nullptr, nullptr, nullptr)); });
    PitonWorld* world =
        worldOn(piton_shape_create(mesh.positions, mesh.vertex_count, mesh.indices, mesh.triangle_count));
    std::size_t size = 0;
    const void* cooked = piton_bytes_data(piton_bake(&mesh, 1, nullptr, nullptr, nullptr), &size);
    piton_world_add_graph(world, cooked, size, 0, nullptr, nullptr);
    const PitonVec3 onRoof{3.4, 3.1, 3};
    const PitonVec3 ahead{0, 0, -1};
    const PitonVec3 hands{2.5, 3, 6};
    const PitonCharacter* start = piton_character_create(world, &onRoof, &ahead);
    PitonCharacter* hero = piton_character_create(world, &onRoof, &ahead);
    const double onFoot = secondsOfSteps([&](int frame) {
        if (frame % 90 == 0) piton_character_copy(hero, start);
        const Vec3 move = circling(frame);
        const PitonInput input{.size = sizeof input, .move = {move.x, 0, move.z}};
        piton_character_step(hero, &input, kHostStep);
    });
    piton_character_attach(hero, &hands, nullptr);
    const double attached = secondsOfSteps([&](int frame) {
        const PitonInput input{.size = sizeof input, .climb_right = toAndFro(frame)};
        piton_character_step(hero, &input, kHostStep);
    });
    std::printf("C %g %g %g\n", baking, onFoot, attached);
}

} // namespace

void timeHosts(const Path& folder) {
    Recipe recipe = loadRecipe(cityFile(100));
    const Terrain terrain(loadLevel(recipe, {}));
    const std::vector<Face>& faces = terrain.level.groups[0].faces;
    const std::span positions(faces[0].corners[0].data(), 9 * faces.size());
    writeFile(folder / "corners", {reinterpret_cast<const char*>(positions.data()), positions.size_bytes()});
    std::vector<std::uint32_t> indices(3 * faces.size());
    std::iota(indices.begin(), indices.end(), 0);
    timeCpp({"Town", positions, indices}, terrain.worlds[0]);
    timeC({.size = sizeof(PitonMesh),
           .positions = positions.data(),
           .indices = indices.data(),
           .vertex_count = std::uint32_t(indices.size()),
           .triangle_count = std::uint32_t(faces.size())});
}

} // namespace piton::bench
