// Each command as a whole process on one thread, on an input and on ten times as much.
#include "tests/benchmarks/bench.hpp"

#include <sstream>

namespace piton::bench {
namespace {

using Words = std::vector<std::string>;
/// Makes the inputs for a size of 1 or 10, and gives the command's words.
using Command = std::function<Words(int size)>;

constexpr int kHouses = 30;

std::string scratch(const std::string& name) {
    return (scratchFolder() / name).string();
}

std::string graphOf(const Path& level) {
    const Path graph = Path(level).replace_extension(".piton.json");
    if (!std::filesystem::exists(graph)) runProcess({"piton", "bake", level.string(), "--quiet"});
    return graph.string();
}

std::string town(int size) {
    return graphOf(cityFile(kHouses * size));
}

/// Rolling ground that is `side` metres across, with two triangles to the square metre.
Path hillsFile(int side) {
    Path path = scratch("hills" + std::to_string(side) + ".obj");
    std::ostringstream obj;
    for (int z = 0; z <= side; ++z)
        for (int x = 0; x <= side; ++x)
            obj << "v " << x << ' ' << 2 * sinDegrees(5.0 * x) * sinDegrees(7.0 * z) << ' ' << z << '\n';
    for (int i = 1; i < side * (side + 1); ++i)
        if (i % (side + 1) != 0) obj << "f " << i << ' ' << i + side + 1 << ' ' << i + side + 2 << ' ' << i + 1 << '\n';
    writeFile(path, obj.str());
    return path;
}

Words routeAcrossHills(int size) {
    const int side = int(100 * std::sqrt(size));
    const int end = side / 36 * 36; // The ground's height is 0 there.
    return {"route",  graphOf(hillsFile(side)),
            "--from", "0.5,0,0.5",
            "--to",   std::to_string(end) + ",0," + std::to_string(side - 1),
            "-j",     "1"};
}

Words bakeTiles(int size) {
    const Path folder = scratch("tiles" + std::to_string(size));
    for (int i = 0; i < 10 * size; ++i) writeFile(folder / (std::to_string(i) + ".obj"), readFile(cityFile(4)));
    return {"bake", folder.string(), "-j", "1", "--quiet"};
}

Words simulateWalk(int size) {
    const std::string scenario = scratch("walk" + std::to_string(size) + ".json");
    writeFile(scenario, R"({"format": "piton-scenario", "version": 1, "seconds": )" + std::to_string(30 * size) +
                            R"(, "start": {"position": [-2, 0, 2]}, "input": [{"move": [1, 0, 0]}]})");
    return {"simulate", town(size), scenario};
}

Words mergeEdits(int size) {
    Words words{"merge"};
    for (const int side : {0, 1, 2}) {
        std::string anchors;
        for (int i = 0; i < 500 * size; ++i)
            anchors += std::string(i ? "," : "") + R"({"id": "h)" + std::to_string(i) +
                       R"(", "type": "hold", "points": [[)" + std::to_string(i) +
                       (side && i % 3 == side ? ", 3" : ", 2") + R"(, 0]], "normals": [[0, 0, 1]]})" + "\n";
        words.push_back(scratch(std::to_string(size) + "-" + std::to_string(side) + ".edits.json"));
        writeFile(words.back(), R"({"format": "piton-edits", "version": 1, "add": [)" + anchors + "]}");
    }
    return words;
}

/// The command on the town's graph, with these words after that.
Command onTown(const std::string& name, const Words& more = {}) {
    return [=](int size) {
        Words words{name, town(size)};
        words.insert(words.end(), more.begin(), more.end());
        return words;
    };
}

Command bakeTown(const std::string& flag) {
    return [=](int size) {
        return Words{"bake", cityFile(kHouses * size).string(), "-j", "1", "-o", scratch("baked.piton.json"), flag};
    };
}

std::vector<std::pair<std::string, Command>> commands() {
    const std::string glb = scratch("out.glb");
    return {{"bake", bakeTown("--quiet")},
            {"bake --prove", bakeTown("--prove")},
            {"bake of tiles", bakeTiles},
            {"cook", onTown("cook", {"-o", scratch("out.piton")})},
            {"diff",
             [](int size) {
                 return Words{"diff", town(size), town(size)};
             }},
            {"explain", onTown("explain", {"--at", "2.5,3,6"})},
            {"export", onTown("export", {"-o", glb})},
            {"export offmesh", onTown("export", {"--what", "offmesh", "-o", scratch("links.json")})},
            {"info", onTown("info")},
            {"merge", mergeEdits},
            {"render", onTown("render", {"-o", scratch("out.png")})},
            {"route over hills", routeAcrossHills},
            {"route to a roof", onTown("route", {"--from", "-2,0,-2", "--to", "2.5,3,3", "-j", "1"})},
            {"simulate", simulateWalk},
            {"validate", onTown("validate", {"-j", "1"})},
            {"validate --play", onTown("validate", {"--play", "-j", "1"})}};
}

void timeTenfold(benchmark::State& state, const Command& command) {
    const auto job = [&](int size) {
        Words words = command(size);
        words.insert(words.begin(), "piton");
        return [words] { runProcess(words); };
    };
    while (state.KeepRunning()) race(state, {{"small", job(1)}, {"large", job(10)}}, 2);
}

} // namespace

void registerCommands() {
    for (const auto& [name, command] : commands())
        // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps it.
        benchmark::RegisterBenchmark(("tenfold/" + name).c_str(), timeTenfold, command)
            ->Iterations(1)
            ->Unit(benchmark::kMillisecond);
}

} // namespace piton::bench
