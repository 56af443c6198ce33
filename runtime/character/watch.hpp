// Noticing how the world has changed since the last step. It does not change during one, so each is asked once.
#pragma once
#include "runtime/character/actor.hpp"

namespace piton {

/// Lets go of a hold that is gone or disabled, or has turned too far.
void watchHold(Actor& actor);
/// At the end of a step: reports what the character holds, and remembers it for `watchHold`.
void noteHold(Actor& actor);

/// Gets the character out of a solid that has appeared round it without touching it, and reports Crushed.
void watchEnclosure(Actor& actor);

} // namespace piton
