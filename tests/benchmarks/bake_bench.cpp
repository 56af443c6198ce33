#include "authoring/bake/bake.hpp"
#include "authoring/pipeline/bake_job.hpp"
#include "authoring/routes/proof.hpp"
#include "formats/cook.hpp"
#include "tests/benchmarks/bench.hpp"

#include <Recast.h>
#include <nlohmann/json.hpp>

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

namespace piton::bench {
namespace {

/// One navmesh for the default body, the way that Recast's own solo-mesh demo builds it, with cells of 10 by 5 cm.
int recastPolygons(const Level& level) {
    rcContext context(false);
    rcConfig config{.cs = 0.1F, .ch = 0.05F, .walkableHeight = 36, .walkableClimb = 7, .walkableRadius = 3};
    const Float3 low = narrowed(level.bounds.low), high = narrowed(level.bounds.high);
    rcCalcGridSize(low.data(), high.data(), config.cs, &config.width, &config.height);
    rcHeightfield field;
    rcCreateHeightfield(&context, field, config.width, config.height, low.data(), high.data(), config.cs, config.ch);
    for (const Group& group : level.groups)
        for (const Face& face : group.faces)
            rcRasterizeTriangle(&context, face.corners[0].data(), face.corners[1].data(), face.corners[2].data(),
                                unit(face.triangle().areaNormal()).y > 0.707 ? RC_WALKABLE_AREA : RC_NULL_AREA, field,
                                config.walkableClimb);
    rcFilterLowHangingWalkableObstacles(&context, config.walkableClimb, field);
    rcFilterLedgeSpans(&context, config.walkableHeight, config.walkableClimb, field);
    rcFilterWalkableLowHeightSpans(&context, config.walkableHeight, field);
    rcCompactHeightfield open;
    rcContourSet outlines;
    rcPolyMesh mesh;
    const std::unique_ptr<rcPolyMeshDetail, void (*)(rcPolyMeshDetail*)> detail(rcAllocPolyMeshDetail(),
                                                                                rcFreePolyMeshDetail);
    rcBuildCompactHeightfield(&context, config.walkableHeight, config.walkableClimb, field, open),
        rcErodeWalkableArea(&context, config.walkableRadius, open);
    rcBuildDistanceField(&context, open), rcBuildRegions(&context, open, 0, 8 * 8, 20 * 20),
        rcBuildContours(&context, open, 1.3F, 120, outlines);
    rcBuildPolyMesh(&context, outlines, 6, mesh),
        rcBuildPolyMeshDetail(&context, mesh, open, 6 * config.cs, config.ch, *detail);
    return mesh.npolys;
}

/// The `piton` beside this program, as a process of its own; gives its peak memory in MB.
double runPitonProcess(std::vector<std::string> words) {
    words.insert(words.begin(), (programPath().parent_path() / "piton").string());
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    pid_t child = 0;
    int status = 1;
    rusage usage{};
    if (posix_spawn(&child, arguments[0], nullptr, nullptr, arguments.data(), nullptr) != 0 ||
        wait4(child, &status, 0, &usage) < 0 || status != 0)
        throw std::runtime_error("`piton bake` failed");
    return double(usage.ru_maxrss) / 1024;
}

// First, since a child's peak memory starts from its parent's.
void bakeProcess(benchmark::State& state) {
    const std::string level = cityFile(int(state.range(0))).string();
    while (state.KeepRunning()) state.counters["MB"] = runPitonProcess({"bake", level, "-j", "1", "--quiet"});
}
BENCHMARK(bakeProcess)->Arg(300)->Arg(3000)->Iterations(1)->Repetitions(2)->Unit(benchmark::kMillisecond);

void bakeAll(const Path& cache) {
    for (const RealLevel& level : realLevels())
        writeFile(scratchFolder() / "level.piton.json",
                  runBake({level.path, scratchFolder() / "level.piton.json", {}, level.settings}, {cache}).graph);
}

void bakeLevels(benchmark::State& state) {
    const auto one = limitThreads(1);
    while (state.KeepRunning()) bakeAll({});
}
BENCHMARK(bakeLevels)->Iterations(1)->Repetitions(3)->Unit(benchmark::kMillisecond);

void recastLevels(benchmark::State& state) {
    const Profile profile;
    while (state.KeepRunning())
        for (const RealLevel& level : realLevels())
            benchmark::DoNotOptimize(recastPolygons(
                assembleLevel(std::make_shared<Model>(readWithAssimp(level.path)), {level.settings, {}, profile}, "")));
}
BENCHMARK(recastLevels)->Iterations(1)->Repetitions(3)->Unit(benchmark::kMillisecond);

void cachedLevels(benchmark::State& state) {
    bakeAll(scratchFolder() / "cache");
    while (state.KeepRunning()) bakeAll(scratchFolder() / "cache");
}
BENCHMARK(cachedLevels)->Iterations(10)->Unit(benchmark::kMillisecond);

void bakeCity(benchmark::State& state) {
    const Profile profile;
    const Level level = loadLevel(loadRecipe(cityFile(300)), profile);
    const auto threads = limitThreads(unsigned(state.range(0)));
    while (state.KeepRunning()) benchmark::DoNotOptimize(writeOnAllCores(bakeGraph(Terrain(level), profile)));
}
BENCHMARK(bakeCity)->Arg(1)->Arg(2)->Iterations(1)->Repetitions(5)->Unit(benchmark::kMillisecond);

void playLevel(benchmark::State& state) {
    const Tile tile = bakeTile(largestLevel());
    const auto one = limitThreads(1);
    while (state.KeepRunning()) state.counters["played"] = proveTile(World({&tile, 1}), 0).played.seconds;
}
BENCHMARK(playLevel)->Iterations(1)->Unit(benchmark::kMillisecond);

void parseJson(benchmark::State& state) {
    const std::string text = writeGraph(bakeTile(largestLevel()).doc);
    while (state.KeepRunning()) benchmark::DoNotOptimize(nlohmann::json::parse(text));
}
BENCHMARK(parseJson)->Iterations(20)->Unit(benchmark::kMicrosecond);

void openCooked(benchmark::State& state) {
    const std::vector<std::byte> bytes = cook(bakeTile(largestLevel()).doc);
    while (state.KeepRunning()) benchmark::DoNotOptimize(Graph::open(bytes));
}
BENCHMARK(openCooked)->Iterations(1000)->Unit(benchmark::kMicrosecond);

} // namespace
} // namespace piton::bench
