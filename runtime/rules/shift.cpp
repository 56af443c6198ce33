#include "runtime/rules/shift.hpp"

#include "runtime/rules/judge.hpp"
#include "runtime/rules/zones.hpp"

namespace piton {

bool mayFitAside(const Refusal& refusal) {
    const Rule rule = refusal.rule;
    return rule == Rule::NoRoom || rule == Rule::PathBlocked || rule == Rule::BodyCrouchHeight ||
           rule == Rule::GroundMaxSlope || rule == Rule::MantleMinDepth || rule == Rule::Taken;
}

std::optional<Move> planAside(const Env& env, CrossingRule rule, const Ledge& ledge, const Vec3& feet,
                              const Vec3& facing, double most) {
    if (most <= 0) return {};
    // These tries are not what the player asked for, so a debug view is spared them.
    Context quiet = env.context;
    quiet.debug = nullptr;
    Env trial(quiet, env.tuning);
    trial.isVerdictOnly = true;
    trial.gait = env.gait;
    for (const double shift : shiftsUpTo(most)) {
        Ledge aside = ledge;
        aside.point += rightOf(ledge.normal) * shift;
        if (!rule(trial, aside, feet, facing) || checkGripOf(trial, aside, LipSource::Baked) ||
            isLipBlocked(trial, aside.point, aside.normal))
            continue;
        if (const auto move = rule(env, aside, feet, facing)) return *move;
    }
    return {};
}

} // namespace piton
