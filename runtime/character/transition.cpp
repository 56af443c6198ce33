// On the way from one anchor to another.
#include "runtime/character/modes.hpp"
#include "runtime/character/slide.hpp"
#include "runtime/rules/path.hpp"

namespace piton {
namespace {

/// The opposite direction on the wall. Back and Any have none, and stay as they are.
Direction oppositeOnWall(Direction direction) {
    switch (direction) {
    case Direction::Right: return Direction::Left;
    case Direction::UpRight: return Direction::DownLeft;
    case Direction::Up: return Direction::Down;
    case Direction::UpLeft: return Direction::DownRight;
    case Direction::Left: return Direction::Right;
    case Direction::DownLeft: return Direction::UpRight;
    case Direction::Down: return Direction::Up;
    case Direction::DownRight: return Direction::UpLeft;
    default: return direction;
    }
}

/// Another character claimed the target first, so this one returns to the anchor that it left.
void turnBack(Actor& actor) {
    State& state = actor.state;
    actor.refuse({.rule = Rule::Taken, .at = actor.feet});
    if (isOutclaimed(actor, state.grip)) return letGo(actor, EventKind::Release);
    if (const Clip* clip = actor.clip())
        actor.tellPhase(EventKind::PhaseEnd, *clip, phaseAt(*clip, state.progress), state.progress);
    std::swap(state.grip, state.target);
    state.progress = 1 - state.progress;
    state.direction = oppositeOnWall(state.direction);
    const Actor turned(actor.env.context, state);
    actor.easeTo(turned.feet, turned.facing);
    if (const Clip* clip = actor.clip())
        actor.tellPhase(EventKind::PhaseBegin, *clip, phaseAt(*clip, state.progress), state.progress);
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
    const GraphTables* graph = transition.from.anchor.frame.graph;
    const Overridden settings(
        env, graph, transition.link == cooked::kNone ? cooked::Range{} : graph->links[transition.link].overrides);
    state.duration = layOut(settings.env(), transition).duration;
    const Move move = layOut(actor.env, transition);
    actor.easeTo(move.start, move.startFacing);
    actor.tellPhase(EventKind::PhaseBegin, clipOf(env, move), 0, 0);
}

void stepTransition(Actor& actor, double seconds) {
    State& state = actor.state;
    if (isOutclaimed(actor, state.target)) turnBack(actor);
    if (state.mode != Mode::Transition) return;
    const auto transition = actor.transition();
    if (!transition || !isEnabled(actor.env, state.target.anchor)) return letGo(actor, EventKind::AnchorLost);

    const Move move = layOut(actor.env, *transition);
    const Clip& clip = clipOf(actor.env, move);
    if (isCarriedIntoSolid(actor, clip, actor.env.tuning.body.height, transition->from.anchor.frame.body,
                           transition->to.anchor.frame.body))
        return letGo(actor, EventKind::Release);
    const double before = state.progress;
    state.progress = std::min(1.0, before + seconds / state.duration);
    actor.tellPhases(clip, before, state.progress);
    actor.feet = pointOnPath(move, clip, state.progress);
    actor.facing = facingOnPath(move, state.progress);
    if (state.progress < 1) return;
    actor.tellPhase(EventKind::PhaseEnd, clip, phaseAt(clip, 1), 1);
    enterAnchor(actor, transition->to);
}

} // namespace piton
