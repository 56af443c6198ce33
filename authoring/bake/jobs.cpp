#include "authoring/bake/jobs.hpp"

namespace piton {

void Jobs::forEach(std::size_t count, const std::function<void(std::size_t)>& work, std::string_view stage) const {
    constexpr std::size_t kReports = 100;
    std::atomic<std::size_t> done = 0;
    const std::size_t every = count / kReports + 1;
    const auto workAndReport = [&](std::size_t i) {
        progress.stopIfCancelled();
        work(i);
        if (!progress.report || stage.empty()) return;
        if (const std::size_t now = ++done; now % every == 0) progress.report(stage, double(now) / double(count));
    };
    if (loop) {
        loop(count, workAndReport);
        return;
    }
    for (std::size_t i = 0; i < count; ++i) workAndReport(i);
}

void Jobs::inBatches(std::size_t count, const std::function<void(std::size_t, std::size_t, std::size_t)>& work,
                     std::string_view stage) const {
    const std::size_t batches = std::min(count, kMostBatches);
    forEach(
        batches, [&](std::size_t i) { work(i, count * i / batches, count * (i + 1) / batches); }, stage);
}

} // namespace piton
