// One substep: the modes that it passes through, and the timers that are only for drawing.
#include "runtime/character/modes.hpp"
#include "runtime/character/presses.hpp"

#include <utility>

namespace piton {
namespace {

constexpr void (*kSteppers[])(Actor&, double) = {
#define PITON_MODE(id, name, traits, locate, step, ...) step,
#include "runtime/profile/move_table.inc"
};

void fadeSettling(Actor& actor, double seconds) {
    State& state = actor.state;
    // A dash settles faster, in proportion to its speed.
    if (state.mode == Mode::Dash)
        seconds *= std::max(1.0, dashSpeed(actor.env.tuning, state.surface.time) / actor.env.tuning.climb.speed);
    const double turn = actor.env.tuning.ground.turnSpeed * seconds;
    state.settle -= limited(state.settle, actor.env.tuning.move.settleSpeed * seconds);
    state.settleYaw -= std::clamp(state.settleYaw, -turn, turn);
}

/// Caps the drawn speed of a dash. Over bumps, its own speed, the swing of the feet and the faster settling would add
/// up to what looks like a teleport.
void limitDashPace(Actor& actor, Vec3 shownBefore, double seconds) {
    constexpr double kFastestShown = 13; // In m/s: well above the 7.5 that the default dash peaks at.
    constexpr double kCatchUp = 1.5;     // In a faster dash, the drawn position must still be able to catch up.
    const double speed = actor.input.dashSpeed.value_or(dashSpeed(actor.env.tuning, actor.state.surface.time));
    const Vec3 way = actor.shownFeet() - shownBefore;
    actor.state.settle -= way - limited(way, std::max(kFastestShown, kCatchUp * speed) * seconds);
}

/// Runs the timer that blends the limbs from a surface to an anchor, or back.
void timeChangeOver(State& state, Mode before, double seconds) {
    const bool surfaceToAnchor = isSurfaceMode(before) && state.mode == Mode::Anchor;
    const bool anchorToSurface = before == Mode::Anchor && state.isOnSurface();
    if (surfaceToAnchor || anchorToSurface) {
        state.seen.cameFrom = before;
        state.seen.changeOver = 0;
    } else if (state.mode == Mode::Anchor || state.isOnSurface())
        state.seen.changeOver = std::min(1.0, state.seen.changeOver + seconds / kChangeOverTime);
    else
        state.seen.changeOver = 1;
}

/// One hand is back on the anchor before the other lets go.
void timeFreeHand(Actor& actor, double seconds) {
    FreeHand& free = actor.state.seen.freeHand;
    if (actor.state.mode != Mode::Anchor) {
        free = {};
        return;
    }
    if (free.share == 0) free.hand = actor.input.freeHand;
    const bool isAsked = free.hand != Hand::None && free.hand == actor.input.freeHand;
    free.share = saturate(free.share + (isAsked ? seconds : -seconds) / actor.env.tuning.pose.reachTime);
    if (isAsked) free.aim = actor.look();
}

} // namespace

void runSubstep(Actor& actor, double seconds) {
    // Enough for the end of one move, the hold that it leads to, a last bit of that, and the start of the next move.
    constexpr int kMostModes = 4;
    const Vec3 shown = actor.shownFeet();
    const Mode before = actor.state.mode;
    if (actor.state.isFree() || actor.state.isOnSurface()) actor.state.seen.brace = actor.state.isOnSurface() ? 1 : 0;
    fadeSettling(actor, seconds);
    actor.timeLeft = seconds;
    for (int i = 0; i < kMostModes && (i == 0 || actor.timeLeft > kTimerRounding); ++i) {
        if (i > 0) clearPresses(actor.input);
        offerPress(actor);
        if (i == 0 && actor.env.context.moves) startOwnMove(actor);
        kSteppers[actor.state.row()](actor, std::exchange(actor.timeLeft, 0));
    }
    if (before == Mode::Dash) limitDashPace(actor, shown, seconds);
    timeChangeOver(actor.state, before, seconds);
    timeFreeHand(actor, seconds);
    spendPresses(actor, seconds);
}

} // namespace piton
