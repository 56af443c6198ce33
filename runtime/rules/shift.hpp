// Shifting a move along its lip until it fits: through a window, past a post, or round the rail of a ladder.
#pragma once
#include "runtime/rules/crossing.hpp"

namespace piton {

/// The shifts to try, in metres to the right, the least first.
inline std::array<double, 6> shiftsUpTo(double most) {
    return {most / 3, -most / 3, 2 * most / 3, -2 * most / 3, most, -most};
}

/// Whether a move with this refusal might fit a little to one side.
bool mayFitAside(const Refusal& refusal);

/// The rule's move over the nearest place, up to `most` metres to either side of the ledge, where it fits. The caller
/// has tried the ledge itself.
std::optional<Move> planAside(const Env& env, CrossingRule rule, const Ledge& ledge, const Vec3& feet,
                              const Vec3& facing, double most);

} // namespace piton
