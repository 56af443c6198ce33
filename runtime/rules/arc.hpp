// The built-in path of a vault or low mantle that carries a run. Seen from above it is a straight line, covered at the
// run's speed wherever there is room for that. The feet rise, cross the top, and fall.
#pragma once
#include "runtime/rules/env.hpp"

namespace piton {

/// The running form of a move whose standing form crosses at the height `crossY`, with its own landing. Nothing if the
/// gait is too slow for one, or none is clear.
std::optional<Move> planArc(const Env& env, const Move& standing, double depth, double crossY);

Vec3 pointOnArc(const Move& move, double fraction);
/// The end of the piece that follows this fraction. Each is within about a centimetre of a straight line.
double nextBreakOfArc(const Move& move, double after);

} // namespace piton
