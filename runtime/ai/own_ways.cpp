#include "runtime/ai/own_ways.hpp"

#include "runtime/ai/offers.hpp"
#include "runtime/character/modes.hpp"
#include "runtime/character/presses.hpp"

namespace piton {
namespace {

std::vector<OwnMove::Traits> ownMovesThatAreOn(const Env& env, bool areAimed) {
    std::vector<OwnMove::Traits> found;
    if (!env.context.moves) return found;
    for (const OwnMove* move : env.context.moves->all())
        if (move->isOn(env.context.profile) && move->traits.usesLook == areAimed) found.push_back(move->traits);
    return found;
}

double secondsToApex(const Tuning& tuning) {
    return jumpSpeed(tuning) / tuning.gravity;
}

} // namespace

bool hasUnaskedMove(const Env& env) {
    const std::vector<OwnMove::Traits> moves = ownMovesThatAreOn(env, false);
    return std::any_of(moves.begin(), moves.end(), [](const OwnMove::Traits& move) { return move.buttons == 0; });
}

std::vector<Manoeuvre> ownWaysOffEdge(const Env& env, const Vec3& way, double runUp) {
    std::vector<Manoeuvre> ways;
    for (const OwnMove::Traits& move : ownMovesThatAreOn(env, false)) {
        if (move.buttons == 0) continue; // The plain ways off the edge start such a move.
        const bool sprints = move.buttons & kSprintButton;
        Manoeuvre run = runOffEdge(env.tuning, way, runUp, true, sprints);
        run.then = move.buttons;
        // At the take-off, at the top of the jump, and when it is back at the height that it left.
        for (const double apexes : {0.1, 1.0, 2.0}) {
            if ((apexes < 1) == bool(move.buttons & kPresses)) continue;
            run.thenAfter = run.pressAfter + apexes * secondsToApex(env.tuning);
            ways.push_back(run);
        }
        if (move.buttons & kPresses) continue;
        // With no jump, for a move that starts on the ground, once the run is up to speed.
        run.input.jump = false;
        run.thenAfter = env.tuning.ground.sprintSpeed / env.tuning.ground.acceleration;
        if (run.thenAfter < run.pressAfter) ways.push_back(run);
    }
    return ways;
}

std::vector<Manoeuvre> ownWaysUp(const Env& env, const Vec3& way) {
    std::vector<Manoeuvre> ways;
    for (const OwnMove::Traits& move : ownMovesThatAreOn(env, false))
        if (move.buttons != 0)
            ways.push_back({.input = {.move = way, .plainJump = true},
                            .then = move.buttons,
                            .thenAfter = secondsToApex(env.tuning)});
    return ways;
}

std::vector<Manoeuvre> ownWaysAlong(const Env& env, const Vec3& look) {
    std::vector<Manoeuvre> ways;
    for (const OwnMove::Traits& move : ownMovesThatAreOn(env, true))
        ways.push_back({.input = {.move = heading(look, {}), .look = look}, .then = move.buttons});
    return ways;
}

} // namespace piton
