// What an exploration says of a level as a whole: what is reached, and where a player is trapped or play goes wrong.
#pragma once
#include "authoring/routes/maze.hpp"

#include <set>

namespace piton {

/// Each list of places has one for each spot of the level.
struct Reach {
    std::vector<bool> leadsBack; ///< For each place: whether a start can be reached from it.
    std::set<AnchorRef> anchors; ///< Those that a character gets to hold or cross.
    std::set<BodyId> bodies;
    std::vector<std::uint32_t> traps;   ///< Ground from which no start can be reached.
    std::vector<std::uint32_t> stuck;   ///< Where no input gets a character away at all.
    std::vector<std::uint32_t> through; ///< Where it passes through the level.
};

/// What is inside the first `volumes` goals is left out of the lists of places.
Reach findReach(Exploration& exploration, std::size_t volumes);

} // namespace piton
