#include "piton/abilities.hpp"
#include "piton/piton.h"

int piton_moves_add_abilities(PitonMoves* moves) {
    const auto all = piton::abilities();
    return std::all_of(all.begin(), all.end(), [&](const piton::OwnMove* move) { return addMove(moves, *move); });
}
