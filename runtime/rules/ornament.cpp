#include "runtime/rules/ornament.hpp"

#include "runtime/rules/grip.hpp"

namespace piton {
namespace {

/// The sine of the steepest slope that the eye takes for level: about 10°.
constexpr double kLooksLevel = 0.17;

/// Whether a hand could close round it: there is open air over it, behind it and under it.
bool isOnRod(const Env& env, const Vec3& lip, const Vec3& normal) {
    const double width = env.tuning.bake.maxGripWidth;
    const Vec3 over = lip + up(width / 4);
    const Vec3 back = normal * (-0.75 * width);
    return !env.ray(over + back, over + back - up(width)) && !env.ray(over, over + back) &&
           !env.ray(over - up(width) - back, over - up(width) + back);
}

bool runsLevel(const LipSpan& lip) {
    return std::abs(unit(lip.first.point - lip.middle.point).y) < kLooksLevel &&
           std::abs(unit(lip.last.point - lip.middle.point).y) < kLooksLevel;
}

/// Under all the fingers of a hand.
bool hasLevelTop(const Env& env, const Vec3& lip, const Vec3& normal) {
    const double depth = kJustShortOfDepth * env.tuning.ledge.minDepth;
    const double halfWidth = kJustShortOfDepth * env.tuning.bake.minHoldLength / 2;
    const auto isLevelAt = [&](double aside) {
        const Vec3 behind = lip - normal * depth + rightOf(normal) * aside;
        const auto top = env.ray(behind + up(2 * depth), behind - up(depth));
        return top && length(flat(top->normal)) < 2 * kLooksLevel;
    };
    return isLevelAt(-halfWidth) && isLevelAt(halfWidth);
}

/// Whether a wall as wide as a body is close behind what is under the lip.
bool isOnWall(const Env& env, const Vec3& lip, const Vec3& normal) {
    const double radius = env.tuning.body.radius;
    const auto hasWallAt = [&](double aside) {
        const Vec3 below = lip + rightOf(normal) * aside - up(radius);
        const auto wall = env.ray(below + normal * radius, below - normal * radius);
        return wall && dot(wall->normal, normal) > kDiagonalDot;
    };
    return hasWallAt(-radius) && hasWallAt(radius);
}

} // namespace

bool isOrnament(const Env& env, const LipSpan& stretch, bool isHold) {
    const Vec3 lip = stretch.middle.point;
    const Vec3 normal = heading(stretch.middle.normal);
    if (isHold) return !hasLevelTop(env, lip, normal) && !isOnWall(env, lip, normal);
    return !runsLevel(stretch) && isOnRod(env, lip, normal);
}

} // namespace piton
