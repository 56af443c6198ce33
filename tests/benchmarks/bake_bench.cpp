#include "authoring/edits/edited_bake.hpp"
#include "authoring/pipeline/bake_job.hpp"
#include "authoring/routes/proof.hpp"
#include "formats/cook.hpp"
#include "tests/benchmarks/bench.hpp"

#include <nlohmann/json.hpp>

namespace piton::bench {
namespace {

// First, since a child's peak memory starts from its parent's.
void bakeCities(benchmark::State& state) {
    const auto bake = [](int houses) {
        return runProcess({"piton", "bake", cityFile(houses).string(), "-j", "1", "--quiet"});
    };
    state.counters["smallMB"] = bake(300);
    state.counters["largeMB"] = bake(3000);
    while (state.KeepRunning()) race(state, {{"small", [&] { bake(300); }}, {"large", [&] { bake(3000); }}}, 5);
}
BENCHMARK(bakeCities)->Iterations(1)->Unit(benchmark::kMillisecond);

void bakeAgainstRecast(benchmark::State& state) {
    const std::string graph = (scratchFolder() / "level.piton.json").string();
    while (state.KeepRunning())
        for (const RealLevel& level : realLevels()) {
            const std::string path = level.path.string();
            const std::string scale = std::to_string(level.settings.scale.value_or(1));
            const std::string up = level.settings.up == UpAxis::Z ? "z" : "y";
            const auto bake = [&] {
                runProcess({"piton", "bake", path, "--scale", scale, "--up", up, "-j", "1", "--quiet", "-o", graph});
            };
            const auto recast = [&] { runProcess({"piton-recast-baseline", path, scale, up}); };
            const auto tuned = [&] { runProcess({"piton-recast-baseline", path, scale, up, "tuned"}); };
            race(state, {{"piton", bake}, {"recast", recast}, {"tuned", tuned}}, 9);
        }
}
BENCHMARK(bakeAgainstRecast)->Iterations(1)->Unit(benchmark::kMillisecond);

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

void cachedLevels(benchmark::State& state) {
    bakeAll(scratchFolder() / "cache");
    while (state.KeepRunning()) bakeAll(scratchFolder() / "cache");
}
BENCHMARK(cachedLevels)->Iterations(10)->Unit(benchmark::kMillisecond);

void bakeOnThreads(benchmark::State& state) {
    const Profile profile;
    Recipe recipe = loadRecipe(cityFile(300));
    const Level level = loadLevel(recipe, profile);
    const auto bake = [&](unsigned most) {
        const auto threads = limitThreads(most);
        benchmark::DoNotOptimize(writeOnAllCores(bakeGraph(Terrain(level), profile)));
    };
    while (state.KeepRunning()) race(state, {{"one", [&] { bake(1); }}, {"two", [&] { bake(2); }}}, 25);
}
BENCHMARK(bakeOnThreads)->Iterations(1)->Unit(benchmark::kMillisecond);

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
