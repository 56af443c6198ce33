// The editor's work without drawing: on the largest level, and with the argument 1 on a million triangles.
#include "authoring/editor/tools/tool.hpp"
#include "tests/benchmarks/bench.hpp"

#include <QCoreApplication>
#include <QElapsedTimer>

namespace piton::bench {
namespace {

struct OpenLevel {
    int count = 0;
    QCoreApplication application{count, nullptr};
    Document document{scratchFolder()};
    double longestStall = 0;

    explicit OpenLevel(const benchmark::State& state) {
        const RealLevel level = state.range(0) ? RealLevel{cityFile(3000)} : largestLevel();
        document.open(level.path, level.settings);
        for (QElapsedTimer turn; document.baking().isBusy();
             std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
            turn.start();
            QCoreApplication::processEvents();
            longestStall = std::max(longestStall, double(turn.nsecsElapsed()) / 1e6);
        }
    }
};

template <class Work>
void reportMilliseconds(benchmark::State& state, const Work& work) {
    QElapsedTimer timer;
    timer.start();
    for (std::size_t i = 0; state.KeepRunning(); ++i) work(i);
    state.counters["ms"] = double(timer.nsecsElapsed()) / 1e6 / double(state.iterations());
}

void editorBake(benchmark::State& state) {
    while (state.KeepRunning()) state.counters["stall"] = OpenLevel(state).longestStall;
}
BENCHMARK(editorBake)->Arg(0)->Arg(1)->Iterations(1)->Unit(benchmark::kMillisecond);

/// All that a move of the mouse costs: the anchor or edge under it, and the rules' word on that.
void editorPick(benchmark::State& state) {
    OpenLevel open(state);
    Workbench bench{open.document};
    bench.refreshOutlines();
    Camera camera;
    camera.frame(bench.tile().terrain->level.bounds);
    const auto tool = makeTool(ToolKind::Select, bench);
    reportMilliseconds(state, [&](std::size_t i) {
        benchmark::DoNotOptimize(tool->feedback({camera, 400.0 + double(i * 37 % 800), 250.0 + double(i * 53 % 500)}));
    });
}
BENCHMARK(editorPick)->Arg(0)->Arg(1)->Iterations(500)->Unit(benchmark::kMillisecond);

void editorEdit(benchmark::State& state) {
    OpenLevel open(state);
    Workbench bench{open.document};
    const auto first = open.document.tile();
    reportMilliseconds(state, [&](std::size_t i) {
        EditBuilder builder(*first, first->recipe.edits);
        builder.move({{Item::Anchor, first->doc.anchors[i * 13 % first->doc.anchors.size()].id}}, up(0.1));
        open.document.commit("Move", builder);
        bench.refreshOutlines();
    });
}
BENCHMARK(editorEdit)->Arg(0)->Arg(1)->Iterations(30)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace piton::bench
