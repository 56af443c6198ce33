#include "authoring/routes/bounds.hpp"

#include "authoring/import/volumes.hpp"

namespace piton {
namespace {

using FeetTest = std::function<bool(const Vec3&)>;

ExploreGoal goalWithin(const NoClimbBox& box, const FeetTest& test, const Tuning& tuning) {
    ExploreGoal goal = goalOf(box, tuning);
    goal.holds = test;
    return goal;
}

ExploreGoal goalOf(const Volume& volume, const Tuning& tuning) {
    if (volume.box) return goalOf(*volume.box, tuning);
    const Box bounds = volume.bounds();
    const auto isOver = [volume](const Vec3& feet) { return volume.holds(atHeight(feet, volume.top)); };
    return goalWithin({.centre = bounds.centre(), .size = bounds.size()}, isOver, tuning);
}

/// Boxes that lie against the sides of a volume, inside it or outside.
std::vector<NoClimbBox> boxesAlongSides(const Volume& volume, bool areInside) {
    constexpr double kDepth = 4; // In metres.
    std::vector<NoClimbBox> boxes;
    for (std::size_t i = 0; i < volume.outline.size(); ++i) {
        const Vec3& from = volume.outline[i];
        const Vec3 side = volume.outline[(i + 1) % volume.outline.size()] - from;
        const Vec3 inwards = cross(kUp, heading(side));
        const double height = volume.top - volume.bottom();
        boxes.push_back({.centre = from + (side + up(height) + inwards * (areInside ? kDepth : -kDepth)) / 2,
                         .size = {length(side), height, kDepth},
                         .yaw = yawBetween({1, 0, 0}, heading(side))});
    }
    return boxes;
}

/// The volumes of one kind, each with its tile.
std::vector<std::pair<GraphKey, Volume>> volumesOfKind(std::span<const Tile> tiles, VolumeKind kind) {
    std::vector<std::pair<GraphKey, Volume>> found;
    for (GraphKey key = 0; key < tiles.size(); ++key)
        for (Volume& volume : volumesOf(tiles[key].recipe.edits.volumes, tiles[key].terrain->level))
            if (volume.kind == kind) found.emplace_back(key, std::move(volume));
    return found;
}

/// All that is outside the volumes in which players belong counts as one volume.
void addSurroundings(std::vector<Bound>& bounds, std::span<const Tile> tiles) {
    const Tuning& tuning = tiles.front().doc.profile;
    const auto inside = volumesOfKind(tiles, VolumeKind::InBounds);
    if (inside.empty()) return;
    std::string names;
    for (const auto& [key, volume] : inside)
        if (!volume.id.empty()) names += (names.empty() ? "beyond '" : " and '") + volume.id + "'";
    const FeetTest isOutside = [inside, waist = up(tuning.body.height / 2)](const Vec3& feet) {
        return std::ranges::none_of(inside, [&](const auto& one) { return one.second.holds(feet + waist); });
    };
    const auto add = [&, number = bounds.size()](const NoClimbBox& box) {
        bounds.push_back(
            {goalWithin(box, isOutside, tuning), names, inside[0].first, inside[0].second.line, number, true});
    };
    add({.size = Vec3{2, 2, 2} * kFarthestPlace});
    for (const auto& [key, volume] : inside)
        for (const NoClimbBox& box : boxesAlongSides(volume, false)) add(box);
}

} // namespace

std::vector<Bound> boundsOf(std::span<const Tile> tiles) {
    const Tuning& tuning = tiles.front().doc.profile;
    std::vector<Bound> bounds;
    for (const auto& [key, volume] : volumesOfKind(tiles, VolumeKind::OutOfBounds)) {
        Bound bound{goalOf(volume, tuning), volume.id.empty() ? "" : "into '" + volume.id + "'", key, volume.line,
                    bounds.size()};
        bounds.push_back(bound);
        for (const NoClimbBox& box : volume.box ? std::vector<NoClimbBox>() : boxesAlongSides(volume, true)) {
            bound.goal = goalWithin(box, bound.goal.holds, tuning);
            bounds.push_back(bound);
        }
    }
    addSurroundings(bounds, tiles);
    return bounds;
}

std::vector<NoClimbBox> fenceRound(std::span<const Tile> tiles) {
    constexpr double kThickness = 0.4;
    constexpr double kPanelWidth = 0.1;
    const auto inside = volumesOfKind(tiles, VolumeKind::InBounds);
    std::vector<NoClimbBox> walls;
    for (const auto& one : inside) {
        const Volume& volume = one.second;
        const double height = volume.top - volume.bottom();
        for (std::size_t i = 0; i < volume.outline.size(); ++i) {
            const Vec3 from = volume.outline[i];
            const Vec3 side = volume.outline[(i + 1) % volume.outline.size()] - from;
            const Vec3 outward = heading(cross(side, up(1)));
            const int panels = int(std::ceil(length(side) / kPanelWidth));
            const auto at = [&](double panel) {
                return from + side * (panel / panels) + outward * (kThickness / 2) + up(height / 2);
            };
            const auto isOpen = [&](int panel) {
                return std::ranges::none_of(inside,
                                            [&](const auto& other) { return other.second.holds(at(panel + 0.5)); });
            };
            for (int begin = 0, end = 0; begin < panels; begin = ++end) {
                while (end < panels && isOpen(end)) ++end;
                if (end == begin) continue;
                walls.push_back({.centre = at((begin + end) / 2.0),
                                 .size = {distance(at(begin), at(end)), height, kThickness},
                                 .yaw = yawBetween({0, 0, 1}, outward)});
            }
        }
    }
    return walls;
}

NoClimbBox pitUnder(std::span<const Tile> tiles) {
    constexpr double kDepth = 4; // In metres: more than a fall covers in a step.
    Box all;
    for (const auto& [key, volume] : volumesOfKind(tiles, VolumeKind::InBounds)) {
        all.add(volume.bounds().low);
        all.add(volume.bounds().high);
    }
    return {.centre = atHeight(all.centre(), all.low.y - kDepth / 2), .size = atHeight(all.grown(1).size(), kDepth)};
}

std::vector<ExploreGoal> hazardsOf(std::span<const Tile> tiles) {
    std::vector<ExploreGoal> hazards;
    for (const auto& [key, volume] : volumesOfKind(tiles, VolumeKind::Kill))
        hazards.emplace_back(goalOf(volume, tiles.front().doc.profile)).isFatal = true;
    return hazards;
}

ExploreGoal goalOf(const NoClimbBox& volume, const Tuning& tuning) {
    // A body is inside once its waist is above the volume's bottom. One that stands on the volume's top is not.
    const double top = volume.size.y / 2 - std::min(tuning.body.radius, volume.size.y / 4);
    const double bottom = -volume.size.y / 2 - tuning.body.height / 2;
    return {{volume.centre + up((top + bottom) / 2), rotationAbout(kUp, volume.yaw)},
            atHeight(volume.size / 2, (top - bottom) / 2)};
}

bool holds(const ExploreGoal& goal, const Vec3& feet) {
    return Box{-goal.halfSize, goal.halfSize}.meets(Box::around(goal.frame.toLocal(feet), 0)) &&
           (!goal.holds || goal.holds(feet));
}

bool isInAny(std::span<const ExploreGoal> goals, const Vec3& feet) {
    return std::ranges::any_of(goals, [&](const ExploreGoal& goal) { return holds(goal, feet); });
}

} // namespace piton
