#include "authoring/bake/mesh_world.hpp"
#include "authoring/characters/clip_row.hpp"
#include "piton/moves.hpp"
#include "runtime/profile/traits.hpp"

namespace piton {
namespace {

/// The sizes that are tried lie this far apart, in metres.
constexpr double kTrialStep = 0.05;

void addTrialBox(Group& group, const Box& box) {
    for (const auto& quad :
         {std::array{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}})
        for (std::size_t i = 1; i < 3; ++i)
            addFace(group,
                    {{narrowed(box.corner(quad[0])), narrowed(box.corner(quad[i])), narrowed(box.corner(quad[i + 1]))}},
                    0);
}

/// Why the row cannot be played at such a wall, from right against it or from a step away.
std::optional<Refusal> tryAtWall(const Clip& row, Profile profile, double height, double depth) {
    constexpr double kRoom = 20;
    Group group;
    addTrialBox(group, {{-kRoom, -1, -kRoom}, {kRoom, 0, kRoom}});
    addTrialBox(group, {{-kRoom / 2, 0, depth > 0 ? -depth : -kRoom / 2}, {kRoom / 2, height, 0}});
    const MeshWorld world(group);
    profile.detect.live = true;
    profile.clips.push_back(row);
    const Gait gait{.clip = std::uint16_t(profile.clips.size() - 1)};
    for (const double away :
         {profile.body.radius + kTrialStep, std::min(2 * profile.body.radius, profile.detect.reach)}) {
        const auto move = detectMove({world, profile}, {0, 0.005, away}, kForward, {}, gait);
        if (!move) return move.refusal();
    }
    return {};
}

/// The run of sizes round `own` that `passes` accepts, within `spread` of it.
template <class Passes>
Interval rangeAround(double own, double spread, const Passes& passes) {
    const double middle = std::round(own / kTrialStep);
    const auto farthest = [&](int way) {
        int steps = 0;
        while ((steps + 1) * kTrialStep <= spread && middle + way * (steps + 1) > 0 &&
               passes((middle + way * (steps + 1)) * kTrialStep))
            ++steps;
        return rounded(std::max(0.0, middle + way * (steps + 0.4)) * kTrialStep, 100);
    };
    return {farthest(-1), farthest(1)};
}

/// The least change lets the capsule by: a tuck first, since that does not show.
std::optional<Refusal> makeRoom(Clip& row, const Profile& profile,
                                const std::function<std::optional<Refusal>()>& refusalOf) {
    constexpr int kMostSteps = 12;
    const Vec3 offset = row.windows[0].offset;
    const double mostTuck = profile.body.crouchHeight - 2 * profile.body.radius;
    std::optional<Refusal> refusal;
    for (int shift = 0; shift <= kMostSteps; ++shift)
        for (int tuck = 0; tuck <= kMostSteps; ++tuck) {
            row.windows[0].offset = rounded(offset + Vec3{0, 0.25, 1} * (shift * kTrialStep), 1e3);
            row.phases[0].tuck = rounded(mostTuck * tuck / kMostSteps, 100);
            row.phases[1].tuck = row.phases[0].tuck;
            refusal = refusalOf();
            if (!refusal) return {};
        }
    return refusal;
}

} // namespace

std::optional<std::string> fitToWalls(Clip& row, const Obstacle& obstacle, const Profile& profile) {
    // An animation that is bent by more than about a third of its height no longer looks like itself.
    constexpr double kMostBend = 0.35;
    const double spread = kMostBend * obstacle.height;
    const auto refusalAt = [&](double height, double depth) { return tryAtWall(row, profile, height, depth); };
    // It is fitted with some to spare if it can be, so that it covers a range.
    const auto withMargin = [&] {
        for (const double share : {-0.6, 0.6})
            if (auto refusal = refusalAt(obstacle.height + share * spread, obstacle.depth);
                refusal && refusal->rule == Rule::PathBlocked)
                return refusal;
        return refusalAt(obstacle.height, obstacle.depth);
    };
    const Clip taken = row;
    if (makeRoom(row, profile, withMargin)) {
        row = taken;
        if (const auto refusal = makeRoom(row, profile, [&] { return refusalAt(obstacle.height, obstacle.depth); }))
            return describe(*refusal);
    }
    ClipConditions when;
    when.height =
        rangeAround(obstacle.height, spread, [&](double height) { return !refusalAt(height, obstacle.depth); });
    if (landsBeyond(row.move))
        when.depth = rangeAround(obstacle.depth, profile.vault.maxDepth,
                                 [&](double depth) { return !refusalAt(obstacle.height, depth); });
    row.when = when;
    return {};
}

} // namespace piton
