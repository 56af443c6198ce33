#include "authoring/parallel.hpp"

#include <future>
#include <thread>

#ifdef PITON_TBB
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#endif

namespace piton {
namespace {

using Work = std::function<void(std::size_t)>;

/// 0 for as many as there are cores.
std::atomic<unsigned> mostThreads = 0;

struct ThreadLimit {
    explicit ThreadLimit(unsigned most) : before(mostThreads.exchange(most)) {}
    ThreadLimit(const ThreadLimit&) = delete;
    ThreadLimit& operator=(const ThreadLimit&) = delete;
    ~ThreadLimit() { mostThreads = before; }

    unsigned before;
#ifdef PITON_TBB
    std::optional<tbb::global_control> control;
#endif
};

#ifdef PITON_TBB
void spreadOverThreads(std::size_t count, const Work& work) {
    tbb::parallel_for(std::size_t{0}, count, work);
}
#else
/// Without oneTBB, a loop starts threads of its own, as far as other loops leave cores free.
void spreadOverThreads(std::size_t count, const Work& work) {
    static std::atomic<unsigned> helping = 0;
    const unsigned cores = mostThreads > 0 ? mostThreads.load() : std::thread::hardware_concurrency();
    std::atomic<std::size_t> next = 0;
    const auto workOn = [&] {
        for (std::size_t i = next++; i < count; i = next++) work(i);
    };
    std::vector<std::future<void>> helpers;
    while (helpers.size() + 1 < count && helping + 1 < cores) {
        std::shared_ptr<void> seat(nullptr, [](void*) { --helping; });
        ++helping;
        helpers.push_back(std::async(std::launch::async, [&, seat = std::move(seat)]() mutable {
            const auto held = std::move(seat);
            workOn();
        }));
    }
    workOn();
    for (std::future<void>& helper : helpers) helper.get();
}
#endif

void spread(std::size_t count, const Work& work) {
    if (mostThreads != 1) {
        spreadOverThreads(count, work);
        return;
    }
    // Starting a scheduler would be a tenth of a small bake.
    for (std::size_t i = 0; i < count; ++i) work(i);
}

} // namespace

std::shared_ptr<void> limitThreads(unsigned most) {
    if (most == 0) return {};
    const auto limit = std::make_shared<ThreadLimit>(most);
#ifdef PITON_TBB
    if (most > 1) limit->control.emplace(tbb::global_control::max_allowed_parallelism, most);
#endif
    return limit;
}

Jobs onAllCores(Progress progress) {
    return {spread, std::move(progress)};
}

} // namespace piton
