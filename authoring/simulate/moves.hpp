// The moves that the tools play with: the abilities, and those of a game's own libraries.
#pragma once
#include "formats/system.hpp"
#include "piton/own_moves.hpp"

#include <memory>

namespace piton {

/// Loads these libraries, and has each World that is made play their moves, for as long as the result is kept. Throws a
/// FileError for a library that cannot be used.
std::shared_ptr<void> useMoves(std::span<const Path> libraries);
/// The moves that are in use. Those of the libraries are asked before the abilities.
std::shared_ptr<const MoveSet> movesInUse();

} // namespace piton
