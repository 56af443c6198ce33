// Running a bake's loops on whatever threads its caller has. Give each index a slot of its own to write to, and thread
// timing cannot change a result.
#pragma once
#include "piton/bake.hpp"

#include <algorithm>
#include <atomic>
#include <stdexcept>

namespace piton {

struct Cancelled : std::runtime_error {
    Cancelled() : std::runtime_error("cancelled") {}
};

struct Progress {
    /// Called from any thread, with the fraction of the stage that is done.
    std::function<void(std::string_view stage, double fraction)> report;
    /// Once it is true, the work throws Cancelled.
    const std::atomic<bool>* cancel = nullptr;

    void stopIfCancelled() const {
        if (cancel && cancel->load(std::memory_order_relaxed)) throw Cancelled();
    }
};

struct Jobs {
    ParallelFor loop; ///< Without one, all runs on the calling thread.
    Progress progress;

    /// Calls `work` for each index below `count`. Progress is reported only for a loop that names its `stage`.
    void forEach(std::size_t count, const std::function<void(std::size_t)>& work, std::string_view stage = {}) const;

    /// Runs two jobs at once, so that while one is in a single-threaded part, the other keeps the remaining threads
    /// busy.
    void sideBySide(const std::function<void()>& first, const std::function<void()>& second) const {
        forEach(2, [&](std::size_t i) {
            if (i == 0)
                first();
            else
                second();
        });
    }

    /// The most batches that `inBatches` makes: enough to keep many cores evenly busy.
    static constexpr std::size_t kMostBatches = 512;
    /// Cuts the indices into runs, and calls `work(batch, first, end)` for each.
    void inBatches(std::size_t count, const std::function<void(std::size_t, std::size_t, std::size_t)>& work,
                   std::string_view stage = {}) const;

    /// Collects items in the order of their indices. `work(index, items)` appends them, or `work(index)` returns them.
    template <class Item, class Work>
    std::vector<Item> gather(std::size_t count, const Work& work, std::string_view stage = {}) const {
        std::vector<std::vector<Item>> batches(std::min(count, kMostBatches));
        const auto gatherBatch = [&](std::size_t batch, std::size_t first, std::size_t end) {
            std::vector<Item> items;
            for (std::size_t i = first; i < end; ++i) {
                progress.stopIfCancelled();
                if constexpr (std::is_invocable_v<Work, std::size_t>)
                    for (Item& item : work(i)) items.push_back(std::move(item));
                else
                    work(i, items);
            }
            batches[batch] = std::move(items);
        };
        inBatches(count, gatherBatch, stage);
        std::size_t total = 0;
        for (const std::vector<Item>& items : batches) total += items.size();
        std::vector<Item> all;
        all.reserve(total);
        for (std::vector<Item>& items : batches) {
            all.insert(all.end(), std::make_move_iterator(items.begin()), std::make_move_iterator(items.end()));
            std::vector<Item>().swap(items);
        }
        return all;
    }
};

} // namespace piton
