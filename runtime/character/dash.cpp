// A dash: the steps of a surface climb, each proven in its turn, at a speed that follows a curve.
#include "runtime/character/wall.hpp"

namespace piton {
namespace {

double topSpeed(const Tuning& t) {
    return 2 * t.dash.distance / (t.dash.rise + t.dash.decay);
}

/// The integral of `dashSpeed`.
double wayBy(const Tuning& t, double seconds) {
    const double risen = saturate((seconds - t.dash.pause) / t.dash.rise);
    const double decayed = saturate((seconds - t.dash.pause - t.dash.rise) / t.dash.decay);
    return topSpeed(t) / 2 * (t.dash.rise * squared(risen) + t.dash.decay * (1 - squared(1 - decayed)));
}

void endDash(Actor& actor) {
    State& state = actor.state;
    if (state.mode != Mode::Dash) return;
    state.mode = Mode::Surface;
    state.surface.phase = state.progress < 1 ? ClimbPhase::Move : ClimbPhase::Settle;
    state.surface.time = 0;
}

} // namespace

double dashSpeed(const Tuning& t, double seconds) {
    const double since = seconds - t.dash.pause;
    return topSpeed(t) * saturate(std::min(since / t.dash.rise, 1 - (since - t.dash.rise) / t.dash.decay));
}

bool enterDash(Actor& actor) {
    const Tuning& t = actor.env.tuning;
    State& state = actor.state;
    if (t.stamina.enabled && state.stamina <= t.stamina.dashCost) {
        actor.refuse({Rule::Stamina, state.stamina, t.stamina.dashCost, actor.feet});
        return false;
    }
    if (t.stamina.enabled) state.stamina -= t.stamina.dashCost;
    state.direction = state.sector == Direction::Any ? Direction::Up : state.sector;
    // A step ends where it has got to, unless that is halfway round a corner, or a place that the dash cannot go on
    // from: on a rough wall, the rest of the step may be the only way out of it.
    WallStep& step = state.surface.step;
    if ((state.progress == 0 || dot(step.from.normal, step.to.normal) > 0.9) &&
        planWallStep(actor.env, wallStepOf(actor).at(state.progress), stickOf(state.direction), longStep(t))) {
        step.to = step.at(state.progress);
        state.seen.stepCutAt = state.progress;
        state.progress = 1;
    }
    state.mode = Mode::Dash;
    state.surface.phase = ClimbPhase::Move;
    state.surface.time = 0;
    state.refusing = false;
    return true;
}

void stepDash(Actor& actor, double seconds) {
    const Tuning& t = actor.env.tuning;
    State& state = actor.state;
    if (!keepsHold(actor, 0)) return;
    const double covered = wayBy(t, state.surface.time);
    state.surface.time += seconds;
    const double planned = wayBy(t, state.surface.time) - covered;
    // Each step is cut to what the dash has left, so that it ends on one.
    double left = actor.input.dashSpeed ? *actor.input.dashSpeed * seconds : planned;
    double toGo = t.dash.distance - covered;
    for (int steps = 0; steps < 8 && left > 1e-6; ++steps) {
        const double length = actor.input.dashSpeed ? longStep(t) : std::min(longStep(t), toGo);
        if (state.progress >= 1 && length < kSkin) break;
        if (state.progress >= 1 && !beginWallStep(actor, state.direction, length)) return endDash(actor);
        const double before = left;
        left = advanceOnWall(actor, left);
        toGo -= before - left;
    }
    if (state.surface.time >= t.dash.pause + t.dash.rise + t.dash.decay - 1e-9) endDash(actor);
}

} // namespace piton
