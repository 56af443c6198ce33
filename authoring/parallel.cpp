#include "authoring/parallel.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>

#include <future>

namespace piton {
namespace {

/// ThreadSanitizer cannot see how a prebuilt oneTBB orders its threads, so under it the same work runs on plain ones.
template <class Work>
void spread(std::size_t count, const Work& work) {
#ifdef __SANITIZE_THREAD__
    std::atomic<std::size_t> next = 0;
    std::vector<std::future<void>> threads(
        tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
    for (std::future<void>& thread : threads)
        thread = std::async(std::launch::async, [&] {
            for (std::size_t i = next++; i < count; i = next++) work(i);
        });
    for (std::future<void>& thread : threads) thread.get();
#else
    tbb::parallel_for(std::size_t{0}, count, work);
#endif
}

} // namespace

std::shared_ptr<void> limitThreads(unsigned most) {
    if (most == 0) return {};
    return std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism, most);
}

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work, const Progress& progress,
                 std::string_view stage) {
    constexpr std::size_t kReports = 100;
    std::atomic<std::size_t> done = 0;
    const std::size_t every = count / kReports + 1;
    spread(count, [&](std::size_t i) {
        progress.stopIfCancelled();
        work(i);
        if (!progress.report) return;
        if (const std::size_t now = ++done; now % every == 0) progress.report(stage, double(now) / double(count));
    });
}

void parallelBatches(std::size_t count, const std::function<void(std::size_t, std::size_t, std::size_t)>& work,
                     const Progress& progress, std::string_view stage) {
    const std::size_t batches = std::min(count, kMostBatches);
    parallelFor(
        batches, [&](std::size_t i) { work(i, count * i / batches, count * (i + 1) / batches); }, progress, stage);
}

} // namespace piton
