// Choosing the row of the clip table for a move over a lip, and proving the path that it gives.
#pragma once
#include "runtime/rules/path.hpp"

namespace piton {

/// Whether the gait allows this kind of move. One that names a clip allows only that clip's.
bool allowsMove(const Env& env, MoveKind kind);

/// Completes a move with the best row whose path is clear, or refuses it as the best row is refused. A row with no
/// curve follows `route`, whose landing ends the leg `lastLeg`. `depth` is that of the top, where it has been measured.
Verdict<Move> proveWithBestRow(const Env& env, Move move, const Route& route, std::uint32_t lastLeg,
                               std::optional<double> depth);

} // namespace piton
