// Button presses. One that comes before it can act waits for up to `input.buffer`, and acts once.
#pragma once
#include "runtime/character/actor.hpp"

namespace piton {

/// Before each substep: sets a new press aside if it cannot act yet, or hands over one that has waited.
void offerPress(Actor& actor);
/// Lets the press that was handed over wait for the next substep. False if its time is up.
bool deferPress(Actor& actor, double seconds);
/// After a substep: the presses in the input are spent, and one that waits gets older.
void spendPresses(Actor& actor, double seconds);
void clearPresses(Input& input);

inline bool pressesJump(const Input& input) {
    return input.jump || input.plainJump;
}

} // namespace piton
