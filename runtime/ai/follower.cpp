#include "runtime/ai/steering.hpp"
#include "runtime/profile/names.hpp"
#include "runtime/rules/path.hpp"

namespace piton {
namespace {

Steered steerStep(const Steering& s) {
    switch (s.step.kind) {
    case StepKind::Walk: return steerWalk(s);
    case StepKind::Shimmy: return steerShimmy(s);
    case StepKind::Climb: return steerClimb(s);
    default: return steerManoeuvre(s);
    }
}

/// Whether a walk up to a vault or a low mantle can take it at a run from here, instead of stopping in front of it.
/// `steps` are that walk and what follows.
bool canRunInto(const Steering& s, const Character& character, std::span<const RouteStep> steps) {
    if (steps.size() < 3 || steps[0].kind != StepKind::Walk || steps[2].kind != StepKind::Walk) return false;
    const RouteStep& crossing = steps[1];
    const bool mayRun = crossing.move == MoveKind::Vault || crossing.move == MoveKind::ShortMantle;
    if (crossing.kind != StepKind::Move || !mayRun || s.status.mode != Mode::Ground) return false;
    const Tuning& t = s.actor.env.tuning;
    const auto pointOf = [&](const RoutePlace& place) { return s.frameOf(place).toWorld(place.point); };
    if (distance(pointOf(crossing.from), s.status.pose.position) > t.detect.reach) return false;
    const auto move = detectMove(s.actor.env.context, character);
    if (!move || !carriesRun(*move) || move->kind != crossing.move || move->ledge.anchor != crossing.anchor)
        return false;
    // It lands further on than was planned, which must not be past the next corner.
    return std::abs(move->landing.y - pointOf(crossing.to).y) < t.ground.stepHeight &&
           dot(pointOf(steps[2].to) - move->landing, headingOf(*move)) > t.body.radius;
}

} // namespace

std::string_view nameOf(FollowState state) {
    constexpr auto kNames = wordList("following", "arrived", "stuck", "notStarted", "astray");
    return kNames[std::size_t(state)];
}

void RouteFollower::follow(std::span<const RouteStep> steps) {
    // The steps may be this follower's own.
    m_steps = std::vector(steps.begin(), steps.end());
    m_next = 0;
    m_state = steps.empty() ? FollowState::Arrived : FollowState::Following;
    m_progress = {};
}

Input RouteFollower::steer(const Context& context, const Character& character, double seconds) {
    if (m_state != FollowState::Following || !(seconds > 0)) return {};
    const Actor actor(context, CharacterAccess::load(character));
    const Status status = statusOf(context, character);
    for (; m_next < m_steps.size(); ++m_next) {
        const Steering steering{actor, status, m_steps[m_next], m_progress, seconds};
        if (canRunInto(steering, character, stepsLeft())) {
            ++m_next;
            m_progress = {.seconds = seconds, .bodyBefore = status.body, .hasPressed = true, .runsOn = true};
            return {.move = status.facing, .jump = true};
        }
        const Steered steered = steerStep(steering);
        m_progress.seconds += seconds;
        if (steered.state != FollowState::Arrived) {
            m_state = steered.state;
            return steered.input;
        }
        m_progress = {};
    }
    m_state = FollowState::Arrived;
    return {};
}

} // namespace piton
