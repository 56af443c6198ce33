#include "authoring/edits/edited_bake.hpp"
#include "formats/json/reader.hpp"
#include "tests/benchmarks/bench.hpp"

#include <chrono>
#include <cstdio>
#include <random>
#include <sstream>

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

namespace piton::bench {
namespace {

struct Row {
    const char *what, *figure, *baseline, *target;
};

// A name with a colon is a counter of that benchmark; a row with no baseline is a plain figure.
constexpr Row kRows[] = {
    {"bake of the levels / Recast's navmeshes", "bakeAgainstRecast:piton", "bakeAgainstRecast:recast", "reported"},
    {"the same, with Recast on our tuned heap", "bakeAgainstRecast:piton", "bakeAgainstRecast:tuned", "<= 0.5"},
    {"bake on one thread / on two", "bakeOnThreads:one", "bakeOnThreads:two", ">= 1.7"},
    {"ten times the city: time", "bakeCities:large", "bakeCities:small", "<= 12"},
    {"ten times the city: memory", "bakeCities:largeMB", "bakeCities:smallMB", "<= 12"},
    {"a million triangles, MB", "bakeCities:largeMB", "", "< 1000"},
    {"cached bake / clean one", "cachedLevels", "bakeLevels", "<= 0.1"},
    {"time played / time taken", "playLevel:played", "playLevel", ">= 500"},
    {"exploring the slowest level, CPU seconds", "exploreLevels:slowest", "", "<= 60"},
    {"exploring on one thread / on two", "exploreLevels:one", "exploreLevels:two", ">= 1.7"},
    {"200 agents to a roof, seconds of game time", "crowdToRoof/3:seconds", "", "<= 45"},
    {"the same, to the highest roof", "crowdToRoof/100:seconds", "", "reported"},
    {"live probes / graph, to find a ledge", "probeForLedge", "findInGraph/1000", ">= 10"},
    {"graph of 100,000 anchors / of 1,000", "findInGraph/100000", "findInGraph/1000", "about 1"},
    {"a ledge among 1,000 tiles / in one", "findAmongTiles/1000/0", "findAmongTiles/1/0", "<= 1.5"},
    {"the same, with a body in each tile", "findAmongTiles/1000/1", "findAmongTiles/1/1", "<= 1.5"},
    {"10 m box baked again / the whole level", "bakeRegions/0:box", "bakeRegions/0:whole", "<= 0.1"},
    {"the same, for boxes centred on anchors", "bakeRegions/1:box", "bakeRegions/1:whole", "<= 0.05"},
    {"the slowest of those", "bakeRegions/1:slowest", "bakeRegions/1:whole", "<= 0.1"},
    {"such a box among ten tiles / in one", "bakeRegions/1:tiles", "bakeRegions/1:box", "about 1"},
    {"in one graph of ten times the size", "bakeRegions/1:tenfold", "bakeRegions/1:box", "about 1"},
    {"step attached / Bullet's controller", "stepAttached", "stepBulletController", "<= 0.08"},
    {"step on a live ledge / Bullet's controller", "stepOnLiveLedge", "stepBulletController", "<= 0.5"},
    {"allocations in such a step, ours", "stepOnLiveLedge:ours", "", "0"},
    {"a full pose / Bullet's controller", "animate", "stepBulletController", "<= 0.3"},
    {"allocations in a pose, ours", "animate:ours", "", "0"},
    {"step on foot / Bullet's controller", "stepOnFoot", "stepBulletController", "<= 0.08"},
    {"step on 5,000 boxes: one compound / apart", "stepAmongBoxes/1", "stepAmongBoxes/0", "about 1"},
    {"allocations in a step, ours", "stepOnFoot:ours", "", "0"},
    {"allocations in a step, Bullet's", "stepOnFoot:bullet", "", "reported"},
    {"parse the JSON / open it cooked", "parseJson", "openCooked", ">= 50"},
    {"editor: a pick, ms", "editorPick/0:ms", "", "< 5"},
    {"editor: an edit with its links, ms", "editorEdit/0:ms", "", "< 100"},
    {"editor: longest stall during a bake, ms", "editorBake/0:stall", "", "none felt"},
    {"a million triangles: a pick, ms", "editorPick/1:ms", "", "< 5"},
    {"a million triangles: an edit, ms", "editorEdit/1:ms", "", "< 100"},
    {"a million triangles: longest stall, ms", "editorBake/1:stall", "", "none felt"},
};

class RatioReporter : public benchmark::ConsoleReporter {
public:
    RatioReporter() : ConsoleReporter(OO_None) {}

    void ReportRuns(const std::vector<Run>& runs) override {
        ConsoleReporter::ReportRuns(runs);
        for (const Run& run : runs) {
            if (run.run_type != Run::RT_Iteration || run.iterations == 0) continue;
            // The best of the repetitions, since a shared machine only ever adds time.
            const std::string name =
                run.run_name.function_name + (run.run_name.args.empty() ? "" : "/" + run.run_name.args);
            const double seconds = run.real_accumulated_time / double(run.iterations);
            m_figures[name] = m_figures.contains(name) ? std::min(m_figures[name], seconds) : seconds;
            for (const auto& [counter, value] : run.counters)
                m_figures[std::string(name).append(":").append(counter)] = value.value;
        }
    }

    void Finalize() override {
        std::printf("\n%-44s %10s  target\n", "what", "figure");
        for (const Row& row : kRows)
            if (m_figures.contains(row.figure) && (!*row.baseline || m_figures.contains(row.baseline)))
                std::printf("%-44s %10.3f  %s\n", row.what,
                            m_figures[row.figure] / (*row.baseline ? m_figures[row.baseline] : 1), row.target);
        for (const auto& [name, large] : m_figures)
            if (name.starts_with("tenfold/") && name.ends_with(":large")) {
                const std::string run = name.substr(0, name.rfind(':'));
                std::printf("%-44s %10.3f  <= 12\n", ("ten times the input: " + run.substr(run.find('/') + 1)).c_str(),
                            large / m_figures[run + ":small"]);
            }
    }

private:
    std::map<std::string, double> m_figures;
};

void addBox(std::ostream& obj, const Box& box) {
    for (int i = 0; i < 8; ++i)
        obj << "v " << box.corner(i).x << ' ' << box.corner(i).y << ' ' << box.corner(i).z << "\n";
    obj << "f -8 -4 -2 -6\nf -7 -5 -1 -3\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -6 -5 -7\nf -4 -3 -1 -2\n";
}

void addRoof(std::ostream& obj, Vec3 corner, int cells) {
    for (int z = 0; z <= cells; ++z)
        for (int x = 0; x <= cells; ++x)
            obj << "v " << corner.x + 4.0 * x / cells << ' ' << corner.y + 0.01 * ((x * 7 + z * 3) % 5) << ' '
                << corner.z + 4.0 * z / cells << "\n";
    const int count = (cells + 1) * (cells + 1);
    for (int i = 0; i < count - cells - 1; ++i)
        if (i % (cells + 1) < cells)
            obj << "f " << i - count << ' ' << i + cells + 1 - count << ' ' << i + cells + 2 - count << ' '
                << i + 1 - count << "\n";
}

} // namespace

void race(benchmark::State& state, const std::vector<std::pair<std::string, std::function<void()>>>& jobs, int rounds) {
    std::vector<double> best(jobs.size(), std::numeric_limits<double>::infinity());
    for (int round = 0; round < rounds; ++round)
        for (std::size_t i = 0; i < jobs.size(); ++i) {
            const auto start = std::chrono::steady_clock::now();
            jobs[i].second();
            const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
            best[i] = std::min(best[i], taken.count());
        }
    for (std::size_t i = 0; i < jobs.size(); ++i) state.counters[jobs[i].first].value += best[i];
}

double runProcess(std::vector<std::string> words) {
    words[0] = (programPath().parent_path() / words[0]).string();
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t silence;
    posix_spawn_file_actions_init(&silence);
    posix_spawn_file_actions_addopen(&silence, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    int status = 1;
    rusage usage{};
    const bool hasRun = posix_spawn(&child, arguments[0], &silence, nullptr, arguments.data(), nullptr) == 0 &&
                        wait4(child, &status, 0, &usage) > 0;
    posix_spawn_file_actions_destroy(&silence);
    if (!hasRun || status != 0) throw std::runtime_error(words[0] + " " + words[1] + " failed");
    return double(usage.ru_maxrss) / 1024;
}

Path scratchFolder() {
    static const Path folder =
        std::filesystem::temp_directory_path() / ("piton-bench-" + std::to_string(std::random_device()()));
    return folder;
}

Path cityFile(int houses) {
    Path path = scratchFolder() / ("city" + std::to_string(houses) + ".obj");
    if (std::filesystem::exists(path)) return path;
    std::ostringstream obj;
    const int side = int(std::ceil(std::sqrt(houses)));
    addBox(obj, {{-4, -1, -4}, {8.0 * side + 4, 0, 8.0 * side + 4}});
    for (int i = 0; i < houses; ++i) {
        const int row = i / side;
        const int height = 3 + i * 7 % 6;
        const Vec3 at{8.0 * (i % side), 0, 8.0 * row};
        obj << "g House" << i << "\n";
        addBox(obj, {at, at + Vec3{5.0 + i % 2, double(height), 6}});
        for (int y = 2; y < height; ++y) addBox(obj, {at + Vec3{1, y - 0.1, 5.9}, at + Vec3{4, double(y), 6.1}});
        addRoof(obj, at + Vec3{0.5, height + 0.01, 1}, 12);
    }
    writeFile(path, obj.str());
    return path;
}

const std::vector<RealLevel>& realLevels() {
    static const std::vector<RealLevel> levels = [] {
        const char* index = std::getenv("PITON_LEVELS");
        if (!index) return std::vector<RealLevel>{{Path(PITON_SOURCE_DIR) / "samples/courtyard/courtyard.glb"}};
        std::vector<RealLevel> listed;
        const JsonFile file{Path(index)};
        for (const Json& level : file.root().items())
            listed.push_back({resolvedFrom(index, level["file"].text()), readImportSettings(level),
                              std::size_t(level.numberOr("triangles", 0, 0, 1e9))});
        return listed;
    }();
    return levels;
}

const RealLevel& largestLevel() {
    return *std::max_element(realLevels().begin(), realLevels().end(),
                             [](const RealLevel& a, const RealLevel& b) { return a.triangles < b.triangles; });
}

Tile bakeTile(const RealLevel& level) {
    Recipe recipe = loadRecipe(level.path, {}, level.settings);
    const Profile profile = recipe.loadProfile();
    const auto terrain = std::make_shared<const Terrain>(loadLevel(recipe, profile));
    return tileOf(bakeGraph(*terrain, profile, recipe.edits), terrain, recipe);
}

} // namespace piton::bench

int main(int argc, char** argv) {
    piton::keepFreedMemory();
    benchmark::Initialize(&argc, argv);
    piton::bench::registerCommands();
    piton::bench::RatioReporter reporter;
    if (argc == 3 && std::string_view(argv[1]) == "--hosts")
        piton::bench::timeHosts(argv[2]);
    else
        benchmark::RunSpecifiedBenchmarks(&reporter);
    std::error_code ignored;
    std::filesystem::remove_all(piton::bench::scratchFolder(), ignored);
}
