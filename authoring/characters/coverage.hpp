// Which of a level's moves are left to Piton's own clips.
#pragma once
#include "runtime/document/graph_doc.hpp"

namespace piton {

/// Whether the profile has a row that is not one of the built-in ones.
bool hasOwnClips(const Profile& profile);
/// A line for each kind of move that has no such row, such as "mantle, 1.5 to 1.75 m high: 12 places". The most used
/// come first.
std::vector<std::string> findUncoveredMoves(const GraphDoc& graph);

} // namespace piton
