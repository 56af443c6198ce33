#include "authoring/bake/lean.hpp"

#include "runtime/rules/footing.hpp"
#include "runtime/rules/grip.hpp"

namespace piton {

namespace {

/// Whether the lip is on a broad rounding, which goes on steeply down in front of it to the wall.
bool isOnShoulder(const Env& env, const Ledge& ledge) {
    const Vec3 front = ledge.point + ledge.normal * env.tuning.climb.wallGap;
    const auto slope = env.ray(front, front - up(env.tuning.ledge.minHeight));
    return slope && !slope->backFace && !isWalkable(env, slope->normal) && dot(slope->normal, ledge.normal) > 0;
}

} // namespace

bool isCrowdedByWall(const Env& env, const Ledge& ledge, const Refusal& refusal) {
    const Vec3 way = flat(refusal.at - hangingFeet(env, ledge));
    const double ahead = -dot(way, ledge.normal);
    return refusal.rule == Rule::NoRoom && ahead > std::max(kMargin, length(way) / 2);
}

double findTilt(const Chain& chain, std::span<const Ledge> crowded, const Env& env) {
    // A contact's normal with a Y in this range is that of a wall that leans back, and not of a plinth's face or edge.
    constexpr double kLeastLeaningY = 0.02;
    constexpr double kLeastShare = 0.25;
    const Tuning& t = env.tuning;
    const auto isOften = [&](std::size_t count) {
        return double(count) * t.bake.spacing >= kLeastShare * chain.line.length();
    };
    if (crowded.empty() || !(chain.isRough || isOften(crowded.size()))) return 0;
    const double mostTilt = sinDegrees(t.climb.maxLean);
    const double most = t.body.handHeight * mostTilt;
    double slight = 0;
    double deep = 0;
    std::size_t deepCount = 0;
    for (const Ledge& ledge : crowded) {
        const Vec3 out = ledge.normal * most;
        const auto wall = env.sweep(env.standing(hangingFeet(env, ledge) + out), -out);
        const bool leans =
            wall && ((wall->normal.y > kLeastLeaningY && wall->normal.y < 2 * mostTilt) || isOnShoulder(env, ledge));
        if (!leans && !chain.isRough && deepCount == 0) return 0;
        if (!wall || wall->fraction == 0 || !(leans || chain.isRough)) continue;
        // The places lie apart, so the margin is for the bumps between them.
        const double needed = std::min(most, most * (1 - wall->fraction) + kMargin);
        if (needed <= t.climb.wallGap) slight = std::max(slight, needed);
        deep = std::max(deep, needed);
        deepCount += needed > t.climb.wallGap;
    }
    return (isOften(deepCount) ? deep : slight) / t.body.handHeight;
}

} // namespace piton
