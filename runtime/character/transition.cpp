// On the way from one anchor to another.
#include "runtime/character/modes.hpp"
#include "runtime/character/presses.hpp"
#include "runtime/character/slide.hpp"
#include "runtime/rules/path.hpp"

namespace piton {
namespace {

bool isOutclaimedAt(const Actor& actor, const StoredPosition& grip) {
    const auto position = actor.env.context.shared ? actor.positionOf(grip) : std::nullopt;
    return position && isOutclaimed(actor, claimAt(actor.env, *position));
}

bool canGoBack(const Actor& actor) {
    const auto origin = actor.state.backs ? std::nullopt : actor.positionOf(actor.state.grip);
    return origin && !isOutclaimedAt(actor, actor.state.grip) && isEnabled(actor.env, origin->anchor.ref()) &&
           !checkStillThere(actor.env, origin->anchor, origin->anchor.at(origin->along).point);
}

void reverse(Actor& actor) {
    State& state = actor.state;
    actor.endPhase();
    std::swap(state.grip, state.target);
    std::swap(state.seen.grip, state.seen.target);
    state.progress = 1 - state.progress;
    state.direction = oppositeOnWall(state.direction);
    const Actor turned(actor.env.context, state);
    actor.easeTo(turned.feet, turned.facing);
    const auto back = actor.transition();
    if (!back) return;
    const Move move = layOut(actor.env, *back);
    const Clip& clip = clipOf(actor.env, move);
    // However short the way back is, a hand needs the clip's time to take hold again.
    const double needed = clip.duration / std::max(1 - state.progress, kTimerRounding);
    state.duration = std::max(std::min(state.duration, move.duration), std::min(needed, kLongestTransition));
    actor.followPhases(clip);
}

/// Returns to the anchor that it left, or falls if it cannot.
void turnBack(Actor& actor, const Refusal& why) {
    if (!canGoBack(actor)) return fall(actor, EventKind::Release, why);
    actor.state.backs = true;
    reverse(actor);
}

/// Turns back on input that the phase allows.
void turnBackOnInput(Actor& actor) {
    constexpr double kOpposite = -0.5; // A cosine: the opposite sector, or one next to it.
    State& state = actor.state;
    const Cancels asked =
        waitingCancel(state) | (dot(stickOf(state.sector), stickOf(state.direction)) < kOpposite ? kByStick : 0);
    const Clip* clip = asked ? actor.clip() : nullptr;
    const Cancels heeded = clip ? asked & clip->phases[phaseAt(*clip, state.progress)].cancel : 0;
    if (!heeded || !canGoBack(actor)) return;
    if (heeded != kByStick) state.early = {};
    reverse(actor);
}

/// The path is laid out between the two anchors as they are now, so their own bodies may only brush it.
std::optional<Refusal> checkWayAhead(const Actor& actor, const Transition& t, const Move& move, double seconds) {
    const Env& env = actor.env;
    const double progress = actor.state.progress;
    const double until = progress + std::max(seconds, env.tuning.move.lookAhead) / actor.state.duration;
    const auto hit = sweepPath(env, move, {}, env.tuning.body.height, 2 * kSlimming, progress, until);
    if (!hit) return {};
    const bool isOwn = hit->body == t.from.anchor.frame.body || hit->body == t.to.anchor.frame.body;
    if (isOwn && hit->body != kStillBody) return {};
    return Refusal{.rule = Rule::PathBlocked, .at = hit->point, .body = hit->body};
}

/// Returns false if the move cannot go on, and the character has turned back or fallen.
bool keepsGoing(Actor& actor, const Transition& t, const Move& move, double seconds) {
    State& state = actor.state;
    const Clip& clip = clipOf(actor.env, move);
    const std::uint32_t phase = phaseAt(clip, state.progress);
    const auto hit = checkNotHit(actor, actor.env.tuning.body.height, clip.phases[phase].tuck);
    const auto why = hit ? hit : checkWayAhead(actor, t, move, seconds);
    if (!why) return true;
    actor.tell({.kind = EventKind::Interrupted, .anchor = state.target.anchor, .refusal = *why});
    if (hit) {
        fall(actor, EventKind::Release, *why);
    } else if (isHandOverHand(t.kind) || (phase == 0 && clip.phases.size() > 1)) {
        turnBack(actor, *why);
    } else {
        // In flight there is nothing to turn back by.
        const Vec3 next = pointOnPath(move, clip, state.progress + seconds / state.duration);
        fall(actor, EventKind::Release, *why, (next - actor.feet) / seconds);
    }
    return false;
}

} // namespace

void enterTransition(Actor& actor, const Env& env, const Transition& transition) {
    State& state = actor.state;
    state.mode = Mode::Transition;
    state.grip = gripOf(transition.from);
    state.target = gripOf(transition.to);
    state.kind = transition.kind;
    state.direction = transition.direction;
    state.detour = transition.detour;
    state.progress = 0;
    state.backs = false;
    const GraphTables* graph = transition.from.anchor.frame.graph;
    const Overridden settings(
        env, graph, transition.link == cooked::kNone ? cooked::Range{} : graph->links[transition.link].overrides);
    const Tuning& tuning = settings.env().tuning;
    const bool hurries = actor.input.sprint && isHandOverHand(transition.kind);
    state.duration = std::max(kShortestTransition, layOut(settings.env(), transition).duration *
                                                       (tuning.climb.speed / climbingSpeed(tuning, hurries)));
    const Move move = pathOf(actor.env, transition);
    actor.easeTo(move.start, move.startFacing);
    actor.followPhases(clipOf(env, move));
}

void stepTransition(Actor& actor, double seconds) {
    State& state = actor.state;
    if (isOutclaimedAt(actor, state.target)) {
        const Refusal taken{.rule = Rule::Taken, .at = actor.feet};
        actor.refuse(taken);
        actor.tell({.kind = EventKind::Interrupted, .anchor = state.target.anchor, .refusal = taken});
        turnBack(actor, taken);
    }
    if (state.mode != Mode::Transition) return;
    turnBackOnInput(actor);
    const auto transition = actor.transition();
    if (!transition) return fall(actor, EventKind::AnchorLost, {.rule = Rule::HoldGone, .at = actor.feet});
    const Move move = pathOf(actor.env, *transition);
    if (!keepsGoing(actor, *transition, move, seconds)) return;

    const Clip& clip = clipOf(actor.env, move);
    const double secondsOver = seconds - (1 - state.progress) * state.duration;
    state.progress = std::min(1.0, state.progress + seconds / state.duration);
    actor.followPhases(clip);
    actor.feet = pointOnPath(move, clip, state.progress);
    actor.facing = facingOnPath(move, clip, state.progress);
    if (state.progress < 1) return;
    actor.endPhase();
    // A leap carries on into a zip line or a rope.
    actor.velocity = isLeapOrDrop(state.kind) ? flat(move.landing - move.start) / state.duration : Vec3{};
    enterAnchor(actor, transition->to);
    passOn(actor, secondsOver);
}

} // namespace piton
