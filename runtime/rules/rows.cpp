#include "runtime/rules/rows.hpp"

#include "runtime/profile/traits.hpp"
#include "runtime/rules/arc.hpp"
#include "runtime/rules/grip.hpp"
#include "runtime/rules/placed.hpp"
#include "runtime/rules/running.hpp"
#include "runtime/rules/warp.hpp"

namespace piton {
namespace {

using Rows = Shortlist<std::uint16_t, 8, int>;

bool isWithin(const std::optional<Interval>& range, double value) {
    return !range || (value >= range->low - kSkin && value <= range->high + kSkin);
}

int countConditions(const ClipConditions& when) {
    return int(when.height.has_value()) + int(when.depth.has_value()) + int(when.speed.has_value()) +
           int(when.foot != Foot::Any);
}

/// A mantle has no use for the depth of its top, so that is measured only for a row that asks.
bool suitsDepth(const Env& env, const Ledge& ledge, const std::optional<Interval>& range, std::optional<double> depth) {
    constexpr double kDeepestMeasured = 10;
    if (!range) return true;
    const double most = std::min(range->high + 2 * kMargin, kDeepestMeasured);
    return isWithin(range, depth ? *depth : measureTop(env, ledge.point, ledge.normal, most));
}

bool suits(const Env& env, const Move& move, const Clip& clip, std::optional<double> depth) {
    const ClipConditions& when = clip.when;
    const Foot foot = env.gait ? env.gait->foot : Foot::Any;
    return clip.move == move.kind && clip.from.empty() && clip.to.empty() && clip.direction == Direction::Any &&
           (when.foot == Foot::Any || foot == Foot::Any || when.foot == foot) &&
           isWithin(when.height, move.ledge.point.y - move.start.y) && isWithin(when.speed, length(move.velocity)) &&
           suitsDepth(env, move.ledge, when.depth, depth);
}

/// The rows that suit the move: those with more conditions first, and of two alike the later.
Rows rowsFor(const Env& env, const Move& move, std::optional<double> depth) {
    const std::vector<Clip>& clips = env.context.profile.clips;
    Rows rows;
    if (env.gait && env.gait->clip) {
        rows.offer(*env.gait->clip, 0);
        return rows;
    }
    for (std::size_t i = 0; i < clips.size(); ++i)
        if (suits(env, move, clips[i], depth))
            rows.offer(std::uint16_t(i), -countConditions(clips[i].when), std::uint32_t(clips.size() - i));
    return rows;
}

Verdict<Move> proveRow(const Env& env, Move& move, const Route& route, std::uint32_t lastLeg, double depth) {
    const Clip& clip = clipOf(env, move);
    if (isRunThrough(clip)) return planRunThrough(env, move, depth);
    if (env.gait && clip.curve.empty())
        if (const auto arc = planArc(env, move, depth, route.top())) return *arc;
    route.layInto(move, clip, lastLeg);
    if (const auto refusal = checkWarp(env, move)) return *refusal;
    // A route onto the ground ends with a drop that was swept to find the landing.
    const bool lands = getsOverLip(move.kind);
    const double until = lands && clip.curve.empty() ? move.waypoints[move.waypointCount - 1U].time : 1;
    if (const auto refusal = provePath(env, move, env.tuning.body.crouchHeight, 0, until)) return *refusal;
    if (env.isVerdictOnly) return move;
    move.duration = durationWithin(move, clip, clip.duration, env.tuning.move.maxSpeed);
    if (const double turn = lands ? turnOf(move, clip, 1) : 0; turn != 0) move.endFacing = yawed(move.endFacing, turn);
    return move;
}

} // namespace

bool allowsMove(const Env& env, MoveKind kind) {
    if (!env.gait || !env.gait->clip) return true;
    const std::vector<Clip>& clips = env.context.profile.clips;
    if (*env.gait->clip >= clips.size()) return false;
    const MoveKind named = clips[*env.gait->clip].move;
    return named == kind || (isMantle(named) && isMantle(kind));
}

Verdict<Move> proveWithBestRow(const Env& env, Move move, const Route& route, std::uint32_t lastLeg,
                               std::optional<double> depth) {
    for (const std::uint16_t row : rowsFor(env, move, depth)) {
        move.clip = row;
        const auto plan = proveRow(env, move, route, lastLeg, depth.value_or(0));
        if (plan) return plan;
        if (move.passedOver) continue;
        move.passedOver = plan.refusal();
        move.passedOver->clip = row;
    }
    return move.passedOver.value_or(Refusal{.rule = Rule::NotOffered, .at = move.ledge.point});
}

} // namespace piton
