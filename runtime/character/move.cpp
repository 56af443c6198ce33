// Playing a vault, a mantle, a climb-over or a lowering, in the frame of the body whose lip it crosses.
#include "runtime/character/modes.hpp"
#include "runtime/character/slide.hpp"
#include "runtime/profile/move_kinds.hpp"
#include "runtime/rules/path.hpp"

namespace piton {
namespace {

void finishMove(Actor& actor, BodyId body) {
    State& state = actor.state;
    const Clip& clip = clipOf(actor.env, state.move);
    actor.tellPhase(EventKind::PhaseEnd, clip, phaseAt(clip, state.progress), 1);
    if (state.move.kind == MoveKind::Lower) {
        const auto position = actor.positionOf(state.target);
        if (position) return enterAnchor(actor, *position);
        if (Refusal why; !takeSurface(actor, {}, why)) letGo(actor, EventKind::AnchorLost);
        return;
    }
    state.crouched = actor.env.overlap(actor.env.standing(actor.feet)).has_value();
    actor.velocity = state.move.kind == MoveKind::Vault ? actor.input.move * actor.env.tuning.ground.speed : Vec3{};
    enterGround(actor, body);
    actor.tell({.kind = EventKind::Land});
}

/// Ground that has come up under the last phase of a vault, such as a crate pushed there, ends it early.
std::optional<Hit> groundOnTheWay(const Actor& actor, const MoveSample& next) {
    const Env& env = actor.env;
    const Clip& clip = clipOf(env, actor.state.move);
    if (!landsBeyond(actor.state.kind) || next.phase + 1 < clip.phases.size() || next.position.y >= actor.feet.y)
        return {};
    const double tuck = clip.phases[next.phase].tuck;
    const auto hit = env.sweep(env.capsuleAt(actor.feet + up(tuck), env.tuning.body.crouchHeight - tuck),
                               next.position - actor.feet);
    return hit && isWalkable(env, hit->normal) ? hit : std::nullopt;
}

} // namespace

void enterMove(Actor& actor, const Move& move) {
    const auto start = sampleMove(actor.env.context, move, 0);
    if (!start || !isFinite(start->position) || !(move.duration > 0) || !crossesLip(move.kind) ||
        move.waypointCount > move.waypoints.size())
        return;
    State& state = actor.state;
    state.seen.cameFrom = state.mode;
    state.mode = move.kind == MoveKind::Vault   ? Mode::Vault
                 : move.kind == MoveKind::Lower ? Mode::Transition
                                                : Mode::Mantle;
    state.kind = move.kind;
    state.move = move;
    state.progress = 0;
    state.body = move.ledge.body;
    state.carry = {};
    actor.velocity = {};
    actor.easeTo(start->position, start->facing);
    actor.tellPhase(EventKind::PhaseBegin, clipOf(actor.env, move), 0, 0);
}

void stepMove(Actor& actor, double seconds) {
    State& state = actor.state;
    const Clip& clip = clipOf(actor.env, state.move);
    if (isCarriedIntoSolid(actor, clip, actor.env.tuning.body.crouchHeight, state.body, state.body)) {
        state.crouched = true; // The path was checked crouched. It stands up in the air once there is room.
        return letGo(actor, EventKind::Release);
    }
    const double before = state.progress;
    state.progress = std::min(1.0, before + seconds / state.move.duration);
    const auto next = sampleMove(actor.env.context, state.move, state.progress * state.move.duration);
    if (!next) return enterAir(actor, {});
    actor.tellPhases(clip, before, state.progress);
    const auto ground = groundOnTheWay(actor, *next);
    actor.feet = ground ? mix(actor.feet, next->position, ground->fraction) + up(kSkin) : next->position;
    actor.facing = next->facing;
    if (ground || state.progress >= 1) finishMove(actor, ground ? ground->body : state.move.landingBody);
}

} // namespace piton
