// Motion warping: a clip's root motion, bent to fit a move. Times here are fractions of the clip.
#pragma once
#include "piton/moves.hpp"

namespace piton {

/// The curve between its keys, from where it starts. The clip must have one.
CurveKey keyAt(const Clip& clip, double time);

/// How far the root is moved from where the curve alone would have it.
Vec3 bendAt(const Move& move, const Clip& clip, double time);
/// The root in the world, as it was at planning.
Vec3 warped(const Move& move, const Clip& clip, double time);
/// By how many degrees the curve has turned to the left since the move began. 0 without a curve.
double turnOf(const Move& move, const Clip& clip, double time);

} // namespace piton
