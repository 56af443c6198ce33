// Splits a line into runs: stretches over which a test gives the same answer.
#pragma once
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

namespace piton {

/// A stretch, in metres along the line, and the answer there as a set of flags.
struct Run {
    double begin = 0, end = 0;
    std::uint8_t bits = 0;
    double length() const { return end - begin; }
};

struct RunSearch {
    double spacing = 0;    ///< Between samples, in metres.
    double resolution = 0; ///< How exactly the border between two runs is found.
    double flicker = 0;    ///< A dropout no longer than this, between two runs that agree, is closed.
    /// Takes fewer samples, for the many short edges of a mesh. They stay clear of the ends, and every second one is
    /// skipped while the answer is 0.
    bool sparing = false;
    /// Only every so many samples get the whole test while its answer stays the same. Those between get a quick one.
    int stride = 1;
};

/// Samples `bitsAt(along)` from end to end, and bisects each gap over which the answer changes. The last uncertain bit
/// of a gap goes to the run with fewer flags, so that a run's flags are true along all of it.
/// `stillHolds(along, bits)` is the quick test.
template <class BitsAt, class StillHolds>
std::vector<Run> findRuns(double length, const RunSearch& search, const BitsAt& bitsAt, const StillHolds& stillHolds) {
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
        if (after - before <= search.resolution) {
            change(before, after, bits);
            return;
        }
        const double middle = (before + after) / 2;
        self(self, before, middle, bitsAt(middle));
        self(self, middle, after, bits);
    };
    for (int done = 0; done < gaps;) {
        const bool skips = search.sparing && !runs.back().bits;
        const int next = std::min(gaps, done + (skips ? 2 : search.stride));
        const std::uint8_t bits = bitsAt(placeOf(next));
        for (; !skips && done + 1 < next; ++done)
            if (const double along = placeOf(done + 1); bits != runs.back().bits || !stillHolds(along, bits))
                refine(refine, placeOf(done), along, bitsAt(along));
        refine(refine, placeOf(done), placeOf(next), bits);
        done = next;
    }
    return runs;
}

template <class BitsAt>
std::vector<Run> findRuns(double length, const RunSearch& search, const BitsAt& bitsAt) {
    return findRuns(length, search, bitsAt, [](double, std::uint8_t) { return false; });
}

} // namespace piton
