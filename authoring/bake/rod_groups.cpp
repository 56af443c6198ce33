#include "authoring/bake/rod_groups.hpp"

#include "runtime/rules/tolerances.hpp"

namespace piton {
namespace {

double girthOf(const Rod& rod) {
    return std::max(rod.width, rod.thickness);
}

/// Whether `next` starts where `rod` ends, or a little before, as in a socket.
bool isNextSection(const Rod& rod, const Rod& next) {
    constexpr double kDeepestSocket = 0.2; // In metres.
    constexpr double kMostWidening = 1.6;  // A collar is this many times as thick as its pipe.
    const Vec3 gap = next.spine.front() - rod.spine.back();
    const double along = dot(gap, rod.axis);
    const auto [thin, thick] = std::minmax({girthOf(rod), girthOf(next)});
    return dot(rod.axis, next.axis) > kParallelRods && along <= kSamePlace &&
           -along < std::min(kDeepestSocket, next.length() / 2) && length(withoutPart(gap, rod.axis)) < thin / 2 &&
           thick < kMostWidening * thin;
}

void appendSection(Rod& rod, const Rod& next) {
    const Vec3 end = rod.spine.back();
    for (const Vec3& point : next.spine)
        if (dot(point - end, rod.axis) > 0) rod.spine.push_back(point);
    rod.width = std::max(rod.width, next.width);
    rod.thickness = std::max(rod.thickness, next.thickness);
}

} // namespace

BoxIndex indexOfRods(std::span<const Rod> rods) {
    std::vector<Box> boxes;
    boxes.reserve(rods.size());
    for (const Rod& rod : rods) boxes.push_back(Box::between(rod.spine.front(), rod.spine.back()));
    return BoxIndex(boxes);
}

std::vector<Rod> withSectionsJoined(std::vector<Rod> rods, double thickest) {
    const BoxIndex index = indexOfRods(rods);
    const std::size_t none = rods.size();
    std::vector<std::size_t> sequels(rods.size(), none);
    std::vector<bool> isSequel(rods.size());
    for (std::size_t i = 0; i < rods.size(); ++i) {
        if (girthOf(rods[i]) > thickest) continue;
        index.search(Box::around(rods[i].spine.back(), girthOf(rods[i])), [&](std::size_t next) {
            if (next != i && !isSequel[next] && girthOf(rods[next]) <= thickest && isNextSection(rods[i], rods[next]))
                sequels[i] = std::min(sequels[i], next);
        });
        if (sequels[i] != none) isSequel[sequels[i]] = true;
    }
    std::vector<Rod> joined;
    for (std::size_t i = 0; i < rods.size(); ++i) {
        if (isSequel[i]) continue;
        Rod& rod = joined.emplace_back(std::move(rods[i]));
        for (std::size_t next = sequels[i]; next != none; next = sequels[next]) appendSection(rod, rods[next]);
    }
    return joined;
}

std::vector<std::size_t> rodsBeside(std::span<const Rod> rods, const BoxIndex& index, std::size_t own, double reach,
                                    double thickest) {
    const Rod& rod = rods[own];
    std::vector<std::size_t> beside;
    // Rods are often built at exactly the reach.
    index.search(Box::around(rod.centre(), reach + kSkin), [&](std::size_t i) {
        const double apart = length(withoutPart(rods[i].centre() - rod.centre(), rod.axis));
        if (apart >= thickest && girthOf(rods[i]) <= thickest && std::abs(dot(rods[i].axis, rod.axis)) >= kParallelRods)
            beside.push_back(i);
    });
    return beside;
}

bool isMonkeyBar(std::span<const Rod> rods, const BoxIndex& index, std::size_t own, double reach, double thickest) {
    constexpr std::size_t kFewestBars = 3;
    constexpr double kAlike = 0.1;       // In metres: in length, and in how far the ends are out of line.
    constexpr double kSteepestRow = 0.5; // The Y of the row's direction (30°).
    std::vector<std::size_t> row{own};
    for (std::size_t done = 0; done < row.size() && row.size() < kFewestBars; ++done)
        for (const std::size_t i : rodsBeside(rods, index, row[done], reach, thickest)) {
            const Vec3 step = rods[i].centre() - rods[row[done]].centre();
            const bool isAlike = std::abs(rods[i].length() - rods[own].length()) < kAlike &&
                                 std::abs(dot(step, rods[own].axis)) < kAlike && std::abs(unit(step).y) < kSteepestRow;
            if (isAlike && std::find(row.begin(), row.end(), i) == row.end()) row.push_back(i);
        }
    return row.size() >= kFewestBars;
}

} // namespace piton
