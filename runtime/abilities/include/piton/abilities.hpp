// Five moves that many games have: double jump, air dash, glide, wall run and slide. They use only the interface of
// piton/own_moves.hpp. Each acts only for a character whose profile turns it on; see docs/own-moves.md.
#pragma once
#include "piton/own_moves.hpp"

namespace piton {

/// They last for good. Add them to a MoveSet in this order.
std::array<const OwnMove*, 5> abilities();

/// Adds all five. Returns what is wrong, as MoveSet::add does.
std::string_view addAbilities(MoveSet& moves);

} // namespace piton
