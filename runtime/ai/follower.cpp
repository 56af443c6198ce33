#include "runtime/ai/steering.hpp"
#include "runtime/ai/ways.hpp"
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

/// Whether another character has the place where the next move ends. A press would now give some other move, or none.
bool mustQueue(const Steering& s) {
    const Context& context = s.actor.env.context;
    const bool isAboutToMove = s.step.kind == StepKind::Move && s.progress.seconds == 0 && !s.step.manoeuvre.rides;
    return isAboutToMove && context.shared && s.step.to.mode != Mode::Air &&
           context.shared->isTaken(claimOn(s.step.to, context.character), elbowRoom(s.actor.env.tuning));
}

/// Whether these steps are a walk, a vault or low mantle that lies ahead, and another walk.
bool leadsIntoRun(const Actor& actor, std::span<const RouteStep> steps) {
    if (steps.size() < 3 || steps[0].kind != StepKind::Walk || steps[2].kind != StepKind::Walk) return false;
    const RouteStep& crossing = steps[1];
    const bool mayRun = crossing.move == MoveKind::Vault || crossing.move == MoveKind::ShortMantle;
    if (crossing.kind != StepKind::Move || !mayRun || actor.state.mode != Mode::Ground) return false;
    const RoutePlace from = toWorld(actor.env, crossing.from);
    return dot(actor.facing, from.facing) >= leastFacingDot(actor.env.tuning) &&
           distance(from.point, actor.feet) > actor.env.tuning.body.radius;
}

/// Whether that move can be taken from here, instead of stopping in front of it.
bool canRunInto(const Steering& s, const Character& character, std::span<const RouteStep> steps) {
    const RouteStep& crossing = steps[1];
    const Tuning& t = s.actor.env.tuning;
    const auto pointOf = [&](const RoutePlace& place) { return toWorld(s.actor.env, place).point; };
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
    const Actor actor(context, character);
    const Status status = statusOf(actor);
    for (; m_next < m_steps.size(); ++m_next) {
        const Steering steering{actor, status, m_steps[m_next], m_progress, seconds, leadsIntoRun(actor, stepsLeft())};
        if (steering.keepsPace && canRunInto(steering, character, stepsLeft())) {
            ++m_next;
            m_progress = {.seconds = seconds, .bodyBefore = status.body, .hasPressed = true, .runsOn = true};
            return {.move = status.facing, .jump = true};
        }
        if (mustQueue(steering)) {
            constexpr double kLongestWait = 2; // In seconds. Two may be waiting for each other.
            m_progress.waited += seconds;
            if (m_progress.waited > kLongestWait) m_state = FollowState::NotStarted;
            return {};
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
