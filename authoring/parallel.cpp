#include "authoring/parallel.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>

#include <future>

namespace piton {
namespace {

/// ThreadSanitizer cannot see how a prebuilt oneTBB orders its threads, so under it the same work runs on plain ones.
void spread(std::size_t count, const std::function<void(std::size_t)>& work) {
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

Jobs onAllCores(Progress progress) {
    return {spread, std::move(progress)};
}

} // namespace piton
