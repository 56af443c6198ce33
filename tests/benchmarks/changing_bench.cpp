// Scenes of many tiles, and regions that a game bakes again, on Bullet.
#include "authoring/parallel.hpp"
#include "authoring/pipeline/bake_job.hpp"
#include "formats/cook.hpp"
#include "piton/bake.hpp"
#include "piton/bullet.hpp"
#include "runtime/bullet/convert.hpp"
#include "tests/benchmarks/bench.hpp"

#include <btBulletCollisionCommon.h>

#include <deque>
#include <set>

namespace piton::bench {
namespace {

struct TiledWorld {
    std::deque<btCollisionObject> objects;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};
    BulletBodies bodies;
    BulletCollision collision{world, bodies};
    Profile profile;
    Scene scene;

    btCollisionObject& add(btCollisionShape& shape, const Vec3& position) {
        btCollisionObject& object = objects.emplace_back();
        object.setCollisionShape(&shape);
        object.setWorldTransform(toBullet(Transform{position, {}}));
        world.addCollisionObject(&object);
        return object;
    }
    Context context() const { return {collision, profile, &scene}; }
};

/// Each tile is 32 m across, with 64 ledges. The second argument says whether it also has a crate, which is a body.
void findAmongTiles(benchmark::State& state) {
    const bool hasBody = state.range(1) != 0;
    GraphDoc doc;
    const auto addLedge = [&](const Vec3& at, const std::string& body) {
        doc.anchors.push_back({.id = std::to_string(doc.anchors.size()),
                               .curve = {{at + Vec3{-1, 2, 0}, at + Vec3{1, 2, 0}}, {-kForward, -kForward}},
                               .actions = kHang,
                               .body = body});
    };
    for (int row = 0; row < 8; ++row)
        for (int column = 0; column < 8; ++column) addLedge({4.0 * column, 0, 4.0 * row}, "");
    if (hasBody) addLedge({0, -1, 1}, "Crate");
    const Graph graph = toRuntime(doc);
    btBoxShape ground({16, 1, 16});
    btBoxShape crate({1, 1, 1});
    TiledWorld tiles;
    // The queries are in the tile at the origin, which is in the midst of the others.
    for (GraphKey key = 0; key < state.range(0); ++key) {
        const int row = int(key / 32 + 16) % 32 - 16;
        const Vec3 corner{32.0 * (int(key + 16) % 32 - 16), 0, 32.0 * row};
        tiles.scene.add(graph, key, {corner, {}});
        tiles.add(ground, corner + Vec3{14, -1, 14});
        if (hasBody) tiles.bodies.bind(bodyId("Crate", key), tiles.add(crate, corner + Vec3{6, 1, 6}));
    }
    tiles.broadphase.optimize();
    const Context context = tiles.context();
    for (std::size_t i = 0; state.KeepRunning(); ++i) {
        const auto ledge = findLedge(context, {4.0 * double(i % 8), 0, 4.0 * double(i / 8 % 8) + 0.6}, kForward);
        if (!ledge) return state.SkipWithError("no ledge was found");
    }
}
BENCHMARK(findAmongTiles)->ArgsProduct({{1, 1000}, {0, 1}})->Iterations(300000)->Repetitions(5);

/// A character walks in rings on a floor of 5,000 boxes. The argument says whether they are one compound.
void stepAmongBoxes(benchmark::State& state) {
    btBoxShape slab({1, 0.5, 1});
    btCompoundShape compound;
    TiledWorld tiles;
    for (int row = -25; row < 25; ++row)
        for (int column = -50; column < 50; ++column) {
            const Vec3 centre{2.0 * column, -0.5, 2.0 * row};
            if (state.range(0) != 0)
                compound.addChildShape(toBullet(Transform{centre, {}}), &slab);
            else
                tiles.add(slab, centre);
        }
    if (state.range(0) != 0) tiles.add(compound, {});
    const Context context = tiles.context();
    Character character = spawn(context, {}, kForward);
    for (int frame = 0; state.KeepRunning(); ++frame)
        step(context, character, {.move = yawed(kForward, frame)}, 1.0 / 60);
}
BENCHMARK(stepAmongBoxes)->Arg(0)->Arg(1)->Iterations(20000)->Repetitions(3);

/// The graph, with copies of its still level's anchors and links at each offset.
GraphDoc repeated(const GraphDoc& graph, std::span<const Vec3> offsets) {
    GraphDoc all{.profile = graph.profile};
    for (std::size_t copy = 0; copy < offsets.size(); ++copy) {
        const auto renamed = [&](const std::string& id) { return id.empty() ? id : std::to_string(copy) + id; };
        for (AnchorDoc anchor : graph.anchors) {
            anchor.id = renamed(anchor.id);
            anchor.curve = transformed(anchor.curve, {offsets[copy], {}});
            all.anchors.push_back(anchor);
        }
        for (LinkDoc link : graph.links) {
            link.from = renamed(link.from);
            link.to = renamed(link.to);
            if (link.ground) *link.ground += offsets[copy];
            all.links.push_back(link);
        }
    }
    return all;
}

constexpr double kBoxSize = 10;

/// The cubes of a grid over the level that have an anchor in them.
std::vector<Box> gridOver(const Graph& graph, const Box& level) {
    std::set<std::array<int, 3>> cells;
    for (std::uint32_t i = 0; i < graph.anchorCount(); ++i) {
        const Vec3 place = (graph.pointOn(i, 0).point - level.low) / kBoxSize;
        cells.insert({int(place.x), int(place.y), int(place.z)});
    }
    std::vector<Box> boxes;
    boxes.reserve(cells.size());
    for (const auto& [x, y, z] : cells)
        boxes.push_back(Box::around(level.low + Vec3{x + 0.5, y + 0.5, z + 0.5} * kBoxSize, kBoxSize / 2));
    return boxes;
}

/// Cubes centred on anchors, which puts most of them where the level is densest.
std::vector<Box> cubesOnAnchors(const Graph& graph) {
    std::vector<Box> boxes(12);
    for (std::size_t i = 0; i < boxes.size(); ++i)
        boxes[i] =
            Box::around(graph.pointOn(std::uint32_t(i * graph.anchorCount() / boxes.size()), 0).point, kBoxSize / 2);
    return boxes;
}

/// Boxes of a grid, or with the argument 1 round anchors, each with a new crate in it. A bake is timed from the
/// gathering of the triangles to the swap. The whole level's is `piton bake`'s, in this process.
void bakeRegions(benchmark::State& state) {
    const auto oneThread = limitThreads(1);
    const Tile tile = bakeTile(largestLevel());
    const Level& level = tile.terrain->level;
    btTriangleMesh triangles;
    for (const Face& face : level.groups[0].faces)
        triangles.addTriangle(toBullet(face.triangle().a), toBullet(face.triangle().b), toBullet(face.triangle().c));
    btBvhTriangleMeshShape shape(&triangles, true);
    btBoxShape crate({1, 1.3F, 1});
    std::vector<Vec3> offsets(10);
    for (std::size_t i = 0; i < offsets.size(); ++i) offsets[i].x = double(i) * (level.bounds.size().x + 20);
    std::array<TiledWorld, 3> worlds;
    worlds[0].add(shape, {});
    worlds[0].scene.add(tile.graph);
    worlds[2].scene.add(toRuntime(repeated(tile.doc, offsets)));
    for (GraphKey key = 0; key < offsets.size(); ++key) {
        worlds[1].scene.add(tile.graph, key, {offsets[key], {}});
        worlds[1].add(shape, offsets[key]);
        worlds[2].add(shape, offsets[key]);
    }
    const auto bakeIn = [](const TiledWorld& world, const Box& box) {
        Scene scene = world.scene;
        scene.replace(rebake(gatherRegion(world.context(), {box.low, box.high}).value()).value().graph);
    };
    const auto bakeWhole = [] {
        runBake({largestLevel().path, scratchFolder() / "level.piton.json", {}, largestLevel().settings}, {});
    };
    const std::vector<Box> boxes = state.range(0) ? cubesOnAnchors(tile.graph) : gridOver(tile.graph, level.bounds);
    while (state.KeepRunning())
        for (const Box& box : boxes) {
            for (TiledWorld& world : worlds) world.add(crate, box.centre());
            const double before = state.counters["box"];
            race(state,
                 {{"whole", bakeWhole},
                  {"box", [&] { bakeIn(worlds[0], box); }},
                  {"tiles", [&] { bakeIn(worlds[1], box); }},
                  {"tenfold", [&] { bakeIn(worlds[2], box); }}},
                 3);
            // The other counters are sums over the boxes.
            state.counters["slowest"] =
                std::max<double>(state.counters["slowest"], (state.counters["box"] - before) * double(boxes.size()));
            for (TiledWorld& world : worlds) world.world.removeCollisionObject(&world.objects.back());
        }
}
BENCHMARK(bakeRegions)->Arg(0)->Arg(1)->Iterations(1)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace piton::bench
