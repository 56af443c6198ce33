// Graphs and levels in a few lines.
#pragma once
#include "authoring/import/level.hpp"
#include "piton/moves.hpp"

namespace piton {

/// What was found: anchors by type, ledge length by action, links by move.
std::string summarise(const GraphDoc& graph);
std::string summariseRefusals(std::span<const std::pair<Rule, double>> refused);
std::string summariseAsJson(const GraphDoc& graph);
/// Its size, and its nodes with their roles.
std::string summarise(const Level& level);

/// One row of the table of transitions, as a level uses it.
struct TransitionUse {
    std::string from, to;
    MoveKind move = MoveKind::Reach;
    Direction direction = Direction::Any;
    std::size_t links = 0;
    const Clip* clip = nullptr; ///< The one that would be played; into the graph's profile.
};
/// The most used first.
std::vector<TransitionUse> transitionsIn(const GraphDoc& graph);

} // namespace piton
