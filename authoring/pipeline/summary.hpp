// Short text summaries of graphs and levels.
#pragma once
#include "authoring/import/level.hpp"
#include "piton/moves.hpp"

namespace piton {

/// What was found: anchors by type, ledge length by action, links by move.
std::string summarise(const GraphDoc& graph);
/// How many metres of lip each rule refused.
std::string summariseRefusals(std::span<const std::pair<Rule, double>> refused);
std::string summariseAsJson(const GraphDoc& graph);
/// Its size, and its nodes with their roles.
std::string summarise(const Level& level);

/// One row of the table of transitions, as a level uses it.
struct TransitionUse {
    std::string from; ///< The type of the anchor that is left.
    std::string to;   ///< The type of the anchor that is reached.
    MoveKind move = MoveKind::Reach;
    Direction direction = Direction::Any;
    std::size_t links = 0;      ///< How many links use this row.
    const Clip* clip = nullptr; ///< The clip that would be played. It points into the graph's profile.
};
/// The most used first.
std::vector<TransitionUse> transitionsIn(const GraphDoc& graph);

} // namespace piton
