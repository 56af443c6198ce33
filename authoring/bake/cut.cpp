#include "authoring/bake/cut.hpp"

#include "authoring/bake/ids.hpp"
#include "authoring/bake/runs.hpp"

namespace piton {
namespace {

/// In metres: a region is looked for at this spacing, and its border is then found to this resolution.
constexpr RunSearch kBorderSearch{.spacing = 0.1, .resolution = 0.002};

/// Merges each run that is too short to be a ledge into its neighbours.
void absorbShortRuns(std::vector<Run>& runs, double shortest) {
    for (std::size_t i = 0; i < runs.size() && runs.size() > 1;) {
        if (runs[i].length() >= shortest) {
            ++i;
            continue;
        }
        const std::size_t first = i - (i > 0);
        const std::size_t last = std::min(i + 1, runs.size() - 1);
        runs[first] = {runs[first].begin, runs[last].end, std::uint8_t(!runs[i].bits)};
        runs.erase(runs.begin() + std::ptrdiff_t(first) + 1, runs.begin() + std::ptrdiff_t(last) + 1);
        i = first;
    }
}

} // namespace

std::vector<AnchorPiece> cutAnchor(const AnchorDoc& anchor, const std::function<bool(const AnchorPoint&)>& isIn,
                                   double shortest, const Tuning& tuning) {
    const Line line = Line::of(anchor.curve);
    std::vector<Run> runs =
        findRuns(line.length(), kBorderSearch, [&](double along) { return std::uint8_t(isIn(line.at(along))); });
    absorbShortRuns(runs, shortest);
    if (line.closed && runs.size() > 2 && runs.front().bits == runs.back().bits) {
        runs.back().end += runs.front().length();
        runs.erase(runs.begin());
    }
    std::vector<AnchorPiece> pieces;
    for (const Run& run : runs) {
        pieces.push_back({anchor, run.bits != 0});
        if (runs.size() == 1) break;
        AnchorDoc& piece = pieces.back().anchor;
        piece.curve = rounded(fitCurve(line.part(run.begin, run.end), tuning.bake.tolerance / 2));
        piece.id = idForPiece(anchor.id, piece);
    }
    return pieces;
}

} // namespace piton
