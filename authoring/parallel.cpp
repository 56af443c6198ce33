#include "authoring/parallel.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>

namespace piton {

std::shared_ptr<void> limitThreads(unsigned most) {
    if (most == 0) return {};
    return std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism, most);
}

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work, const Progress& progress,
                 std::string_view stage) {
    constexpr std::size_t kReports = 100;
    std::atomic<std::size_t> done = 0;
    const std::size_t every = count / kReports + 1;
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) {
        if (progress.cancel && progress.cancel->load(std::memory_order_relaxed)) throw Cancelled();
        work(i);
        if (!progress.report) return;
        if (const std::size_t now = ++done; now % every == 0) progress.report(stage, double(now) / double(count));
    });
}

} // namespace piton
