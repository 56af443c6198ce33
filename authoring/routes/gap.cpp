#include "authoring/routes/gap.hpp"

#include "runtime/document/rounding.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/rules/transition.hpp"

namespace piton {
namespace {

std::string inMetres(double value) {
    return formatNumber(rounded(value, 100)) + " m";
}

/// Seconds from the start of a jump until the feet come down to `rise`, which must be within the jump.
double secondsAloft(const Tuning& t, double rise) {
    return std::sqrt(2 * t.ground.jumpHeight / t.gravity) + std::sqrt(2 * (t.ground.jumpHeight - rise) / t.gravity);
}

std::string fromGround(const Tuning& t, const Vec3& gap) {
    const double across = length(flat(gap));
    if (across <= t.body.radius && std::abs(gap.y) <= t.ground.stepHeight) return "a step crosses it";
    if (across <= t.detect.reach && gap.y > t.ground.stepHeight) {
        if (gap.y <= t.vault.maxHeight) return "a vault or a mantle crosses it";
        if (gap.y <= t.mantle.maxHeight) return "a mantle crosses it";
    }
    const double catchRise = gap.y - t.body.handHeight;
    if (catchRise > t.ground.jumpHeight)
        return "no move crosses it: the hands get " + inMetres(t.body.handHeight + t.ground.jumpHeight) + " up";
    const double landing = gap.y <= t.ground.jumpHeight ? secondsAloft(t, gap.y) : -1;
    const double catching = secondsAloft(t, catchRise);
    const double sprint = std::max(t.ground.speed, t.ground.sprintSpeed);
    if (across <= landing * t.ground.speed) return "a running jump crosses it";
    if (across <= catching * t.ground.speed) return "a jump that catches the far lip crosses it";
    if (across <= landing * sprint) return "a sprinting jump crosses it";
    if (across <= catching * sprint) return "a sprinting jump that catches the far lip crosses it";
    return "no move crosses it: a sprinting jump carries " + inMetres(catching * sprint);
}

std::string betweenHolds(const Tuning& t, const Vec3& gap) {
    if (!checkRange(t, MoveKind::Reach, length(gap), gap.y)) return "a reach crosses it";
    const auto refusal = checkRange(t, MoveKind::Leap, length(gap), gap.y);
    if (!refusal) return "a leap crosses it";
    if (gap.y < 0 && !checkRange(t, MoveKind::Drop, length(gap), gap.y)) return "a drop crosses it";
    return "no move from a hang crosses it (" + describe(*refusal) + "); from the top of the lip, " +
           fromGround(t, gap);
}

} // namespace

std::string describeGap(const Tuning& t, const GapEnd& from, const GapEnd& to) {
    const Vec3 gap = to.point - from.point;
    if (!from.isHold) return fromGround(t, gap);
    if (to.isHold) return betweenHolds(t, gap);
    const double fall = -gap.y - t.body.handHeight;
    if (gap.y >= 0 || length(flat(gap)) > t.detect.reach) return "from the top of the lip, " + fromGround(t, gap);
    return fall <= t.climb.maxDrop
               ? "a drop crosses it"
               : "it is a fall of " + inMetres(fall) + "; climb.maxDrop is " + formatNumber(t.climb.maxDrop);
}

} // namespace piton
