// Finding a character's place again when its graph has been replaced.
#pragma once
#include "runtime/character/state.hpp"

namespace piton {

RememberedPosition remembered(const Env& env, const PlacedPosition& position);

enum class Homing : std::uint8_t {
    Unchanged,
    Moved, ///< It is on a new anchor or a live lip, which may put the body a little elsewhere.
    Lost,
};
/// Puts what is at the same place now in place of each stale anchor that the state depends on.
Homing rehome(const Env& env, State& state);

} // namespace piton
