// Where along a line an answer stays the same.
#pragma once
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

namespace piton {

/// A stretch over which a set of bits holds.
struct Run {
    double begin = 0, end = 0;
    std::uint8_t bits = 0;
    double length() const { return end - begin; }
};

struct RunSearch {
    double spacing = 0;
    double resolution = 0; ///< To which a change is pinned down.
    double flicker = 0;    ///< A dropout no longer than this, between two runs that agree, is closed.
    /// For the many short edges of a mesh: samples stay clear of the ends, and where nothing holds, every other is
    /// skipped.
    bool sparing = false;
};

/// Samples from end to end, and halves each gap over which the answer changes. A border is put on the side that has
/// more bits, so that each run's bits hold along all of it.
template <class BitsAt>
std::vector<Run> findRuns(double length, const RunSearch& search, const BitsAt& bitsAt) {
    // The very ends belong to the next face as much as to this one.
    constexpr double kInset = 0.01;
    const int gaps =
        length < 2 * search.resolution + 2 * kInset ? 0 : int(std::ceil(length / search.spacing)) - search.sparing;
    const double inset = search.sparing ? std::min(length / (2 * gaps + 2), search.spacing / 4) : kInset;
    const auto placeOf = [&](int i) { return gaps == 0 ? length / 2 : inset + (length - 2 * inset) * i / gaps; };
    std::vector<Run> runs{{0, length, bitsAt(placeOf(0))}};
    const auto change = [&](double before, double after, std::uint8_t bits) {
        const std::uint8_t old = runs.back().bits;
        const std::uint8_t both = old & bits;
        runs.back().end = both == old ? after : both == bits ? before : (before + after) / 2;
        const bool wasFlicker = runs.size() > 1 && runs[runs.size() - 2].bits == bits && both == old &&
                                runs.back().length() <= search.flicker;
        if (wasFlicker) {
            runs.pop_back();
            runs.back().end = length;
        } else
            runs.push_back({runs.back().end, length, bits});
    };
    const auto refine = [&](const auto& self, double before, double after, std::uint8_t bits) -> void {
        if (bits == runs.back().bits) return;
        if (after - before <= search.resolution) return change(before, after, bits);
        const double middle = (before + after) / 2;
        self(self, before, middle, bitsAt(middle));
        self(self, middle, after, bits);
    };
    for (int done = 0; done < gaps;) {
        const int next = std::min(gaps, done + (search.sparing && !runs.back().bits ? 2 : 1));
        refine(refine, placeOf(done), placeOf(next), bitsAt(placeOf(next)));
        done = next;
    }
    return runs;
}

} // namespace piton
