// The buttons. A press that comes before it can act waits for up to `input.buffer`, or for the end of a move, and acts
// once.
#pragma once
#include "runtime/character/actor.hpp"

namespace piton {

struct ButtonRow {
    std::string_view name;
    bool Input::*field;
    bool isHeld = false; ///< Otherwise it is true only in the step of a press.
};
/// In the order of their bits.
inline constexpr ButtonRow kButtonRows[] = {
    {"jump", &Input::jump},           {"drop", &Input::drop},           {"grab", &Input::grab},
    {"dash", &Input::dash},           {"crouch", &Input::crouch, true}, {"sprint", &Input::sprint, true},
    {"plainJump", &Input::plainJump}, {"glide", &Input::glide, true},   {"own1", &Input::own1, true},
    {"own2", &Input::own2, true},     {"own3", &Input::own3, true},     {"own4", &Input::own4, true}};
inline constexpr Buttons kPresses = kJumpButton | kDropButton | kGrabButton | kDashButton | kPlainJumpButton;

Buttons buttonsOf(const Input& input);
void setButtons(Input& input, Buttons buttons, bool isDown = true);
inline void clearPresses(Input& input) {
    input.jump = input.drop = input.grab = input.dash = input.plainJump = false;
}
inline bool pressesJump(const Input& input) {
    return input.jump || input.plainJump;
}

/// Whether a press is answered now, if only by a refusal.
bool canAct(const State& state, Button button);
/// Before each substep: sets a new press aside if it cannot act yet, or hands over one that has waited.
void offerPress(Actor& actor);
/// Lets the press that was handed over wait for the next substep. False if its time is up.
bool deferPress(Actor& actor, double seconds);
/// Takes these presses out of the input, and out of the buffer.
void usePresses(Actor& actor, Buttons presses);
/// After a substep: the presses in the input are spent, and one that waits gets older.
void spendPresses(Actor& actor, double seconds);
/// The press that waits, as it counts for calling a move off.
Cancels waitingCancel(const State& state);

} // namespace piton
