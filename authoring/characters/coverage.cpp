#include "authoring/characters/coverage.hpp"

#include "authoring/pipeline/summary.hpp"
#include "formats/text.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/profile/traits.hpp"

namespace piton {
namespace {

bool isOwnRow(const Clip& row) {
    return row.name != nameOf(row.move) || !row.curve.empty();
}

bool isWithin(const std::optional<Interval>& range, double value) {
    return !range || (value >= range->low && value <= range->high);
}

/// The moves over an anchor's lip, each with the height that it starts from.
std::vector<std::pair<MoveKind, double>> movesOver(const AnchorDoc& anchor, const Profile& profile) {
    const bool isFromGround = anchor.height > 0 && anchor.height <= profile.mantle.maxHeight;
    const double height = isFromGround ? anchor.height : profile.body.handHeight;
    std::vector<std::pair<MoveKind, double>> moves;
    if (anchor.actions & kVault) moves.emplace_back(MoveKind::Vault, height);
    if (anchor.actions & kMantle)
        moves.emplace_back(height <= profile.mantle.shortHeight ? MoveKind::ShortMantle : MoveKind::Mantle, height);
    if (anchor.actions & kClimbOver) moves.emplace_back(MoveKind::ClimbOver, height);
    return moves;
}

} // namespace

bool hasOwnClips(const Profile& profile) {
    return std::any_of(profile.clips.begin(), profile.clips.end(), isOwnRow);
}

std::vector<std::string> findUncoveredMoves(const GraphDoc& graph) {
    constexpr double kBand = 0.25; // In metres.
    const std::vector<Clip>& rows = graph.profile.clips;
    std::map<std::string, std::size_t> counts;
    const auto note = [&](MoveKind move, const std::string& what, double height, double depth) {
        const auto covers = [&](const Clip& row) {
            return row.move == move && isOwnRow(row) && isWithin(row.when.height, height) &&
                   isWithin(row.when.depth, depth);
        };
        if (std::none_of(rows.begin(), rows.end(), covers)) ++counts[std::string(nameOf(move)) + what];
    };
    for (const AnchorDoc& anchor : graph.anchors)
        for (const auto& [move, height] : movesOver(anchor, graph.profile)) {
            const double top = std::ceil(rounded(height, 100) / kBand) * kBand;
            note(move, ", " + formatNumber(top - kBand) + " to " + formatNumber(top) + " m high", height, anchor.depth);
        }
    for (const LinkDoc& link : graph.links)
        if (link.move == MoveKind::Lower) note(link.move, "", 0, 0);
    for (const TransitionUse& use : transitionsIn(graph))
        if (!isOwnRow(*use.clip))
            counts[std::string(nameOf(use.move)) + " " + std::string(nameOf(use.direction)) + ", from " + use.from +
                   " to " + use.to] += use.links;
    std::vector<std::pair<std::string, std::size_t>> sorted(counts.begin(), counts.end());
    std::stable_sort(sorted.begin(), sorted.end(), [](const auto& a, const auto& b) { return a.second > b.second; });
    std::vector<std::string> lines;
    lines.reserve(sorted.size());
    for (const auto& [what, count] : sorted) lines.push_back(what + ": " + counted(count, "place"));
    return lines;
}

} // namespace piton
