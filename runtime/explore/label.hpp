// Reading a state: which cell it is in, what it holds, and what is round it.
#pragma once
#include "runtime/explore/archive.hpp"

namespace piton::explore {

/// Where the capsule is. What is drawn may lag behind.
Vec3 feetOf(const Character& character, const Status& status);

/// For a character that can stay where it is.
Label labelOf(const Field& field, const Context& context, const Snapshot& snapshot, const Status& status);

/// The lip or anchor that it holds or crosses; on a wall, its feet. Nothing on the way to a hold that is not yet known.
std::optional<Spot> gripOf(const Context& context, const Character& character, const Status& status);

/// Fills in the cell's drift, drops and walls.
void lookRound(Cell& cell, const ExploredPlace& place, const Context& context);

} // namespace piton::explore
