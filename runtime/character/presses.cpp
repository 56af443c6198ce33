#include "runtime/character/presses.hpp"

namespace piton {
namespace {

/// In the order of Button, from Jump on. Of two that are pressed at once, the earlier waits.
constexpr bool Input::*kButtons[] = {&Input::jump, &Input::plainJump, &Input::grab, &Input::drop, &Input::dash};

bool& flagOf(Input& input, Button button) {
    return input.*kButtons[std::size_t(button) - 1];
}

Button firstPressed(const Input& input) {
    for (std::size_t i = 0; i < std::size(kButtons); ++i)
        if (input.*kButtons[i]) return Button(i + 1);
    return Button::None;
}

/// Whether the press is answered now, if only by a refusal.
bool canAct(const State& state, Button button) {
    switch (state.mode) {
    case Mode::Ground:
    case Mode::Anchor:
    case Mode::Surface: return true;
    case Mode::Air: return (button == Button::Jump || button == Button::PlainJump) && state.momentum.grace > 0;
    case Mode::Dash: return button == Button::Drop;
    default: return false;
    }
}

} // namespace

void offerPress(Actor& actor) {
    EarlyPress& early = actor.state.early;
    const Button pressed = firstPressed(actor.input);
    if (pressed != Button::None) early = {pressed, actor.env.tuning.input.buffer};
    actor.isPressEarly = pressed == Button::None;
    if (early.button == Button::None) return;
    // In the air, the hands stay open for as long as the press waits.
    if (actor.state.mode == Mode::Air && early.button == Button::Grab) actor.input.grab = true;
    if (!canAct(actor.state, early.button)) return;
    flagOf(actor.input, early.button) = true;
    actor.offered = early;
    early = {};
}

bool deferPress(Actor& actor, double seconds) {
    if (actor.offered.secondsLeft - seconds < -kTimerRounding) return false;
    actor.state.early = actor.offered;
    return true;
}

void spendPresses(Actor& actor, double seconds) {
    EarlyPress& early = actor.state.early;
    const bool hasCaught = actor.state.mode == Mode::Anchor || actor.state.mode == Mode::Surface;
    early.secondsLeft -= seconds;
    if (early.secondsLeft < -kTimerRounding || (early.button == Button::Grab && actor.input.grab && hasCaught))
        early = {};
    clearPresses(actor.input);
}

void clearPresses(Input& input) {
    for (const auto button : kButtons) input.*button = false;
}

} // namespace piton
