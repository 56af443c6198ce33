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

} // namespace

Buttons buttonsOf(const Input& input) {
    unsigned bits = 0;
    for (std::size_t i = 0; i < std::size(kButtonRows); ++i) bits |= unsigned(input.*kButtonRows[i].field) << i;
    return Buttons(bits);
}

void setButtons(Input& input, Buttons buttons, bool isDown) {
    for (std::size_t i = 0; i < std::size(kButtonRows); ++i)
        if (buttons >> i & 1U) input.*kButtonRows[i].field = isDown;
}

bool canAct(const State& state, Button button) {
    if (canStay(state.mode)) return true;
    if (state.isOnSurface()) return button == Button::Drop;
    return state.mode == Mode::Air && state.momentum.grace > 0 &&
           (button == Button::Jump || button == Button::PlainJump);
}

void offerPress(Actor& actor) {
    EarlyPress& early = actor.state.early;
    const Button pressed = firstPressed(actor.input);
    if (pressed != Button::None) early = {pressed, actor.env.tuning.input.buffer};
    actor.isPressEarly = pressed == Button::None;
    if (early.button == Button::None) return;
    // It waits for the end of a move, however long that takes.
    if (actor.state.playsClip()) early.secondsLeft = actor.env.tuning.input.buffer;
    // In the air, the hands stay open for as long as the press waits.
    if (actor.state.mode == Mode::Air && early.button == Button::Grab) actor.input.grab = true;
    if (!canAct(actor.state, early.button)) return;
    flagOf(actor.input, early.button) = true;
    actor.offered = early;
    early = {};
}

bool deferPress(Actor& actor, double seconds) {
    if (!actor.mayWait || actor.offered.secondsLeft - seconds < -kTimerRounding) return false;
    actor.state.early = actor.offered;
    return true;
}

void usePresses(Actor& actor, Buttons presses) {
    setButtons(actor.input, presses & kPresses, false);
    EarlyPress& early = actor.state.early;
    Input used;
    setButtons(used, presses);
    if (early.button != Button::None && flagOf(used, early.button)) early = {};
}

void spendPresses(Actor& actor, double seconds) {
    EarlyPress& early = actor.state.early;
    const bool hasCaught = actor.state.mode == Mode::Anchor || actor.state.mode == Mode::Surface;
    if (!actor.state.playsClip()) early.secondsLeft -= seconds;
    if (early.secondsLeft < -kTimerRounding || (early.button == Button::Grab && actor.input.grab && hasCaught))
        early = {};
    clearPresses(actor.input);
}

Cancels waitingCancel(const State& state) {
    const Button button = state.early.button;
    return button == Button::Drop ? kByDrop : button == Button::Jump || button == Button::PlainJump ? kByJump : 0;
}

} // namespace piton
