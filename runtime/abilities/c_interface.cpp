#include "piton/abilities.hpp"
#include "piton/piton.h"

int piton_moves_add_abilities(PitonMoves* moves) {
    return std::ranges::all_of(piton::abilities(), [&](const piton::OwnMove* move) { return addMove(moves, *move); });
}
