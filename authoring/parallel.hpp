// Work on all cores. Give each index a slot of its own to write to, and thread timing cannot change a result.
#pragma once
#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace piton {

/// Limits every parallel loop of the process while it lives; 0 leaves them all cores.
std::shared_ptr<void> limitThreads(unsigned most);

struct Cancelled : std::runtime_error {
    Cancelled() : std::runtime_error("cancelled") {}
};

struct Progress {
    /// Called from any thread, with the share of the stage that is done.
    std::function<void(std::string_view stage, double share)> report;
    /// Once it is true, the work throws Cancelled.
    const std::atomic<bool>* cancel = nullptr;
};

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work, const Progress& progress = {},
                 std::string_view stage = {});

/// The lists that `work` gives for each index, joined in order.
template <class Item, class Work>
std::vector<Item> parallelGather(std::size_t count, const Work& work, const Progress& progress = {},
                                 std::string_view stage = {}) {
    std::vector<std::vector<Item>> slots(count);
    parallelFor(
        count, [&](std::size_t i) { slots[i] = work(i); }, progress, stage);
    std::size_t total = 0;
    for (const std::vector<Item>& slot : slots) total += slot.size();
    std::vector<Item> all;
    all.reserve(total);
    for (std::vector<Item>& slot : slots) {
        for (Item& item : slot) all.push_back(std::move(item));
        std::vector<Item>().swap(slot);
    }
    return all;
}

} // namespace piton
