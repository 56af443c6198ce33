// Rods that belong together: the sections of one pipe, the bars of a fence, and monkey bars.
#pragma once
#include "authoring/bake/box_index.hpp"
#include "authoring/bake/rods.hpp"

namespace piton {

/// The dot product above which two rods are parallel (about 11°).
inline constexpr double kParallelRods = 0.98;

BoxIndex indexOfRods(std::span<const Rod> rods);

/// Makes one rod of those that lie end to end and are no thicker than `thickest`.
std::vector<Rod> withSectionsJoined(std::vector<Rod> rods, double thickest);

/// The other rods, no thicker than `thickest`, that run beside this one within `reach`.
std::vector<std::size_t> rodsBeside(std::span<const Rod> rods, const BoxIndex& index, std::size_t own, double reach,
                                    double thickest);

/// Whether a level rod is one of a row of like rods, each within `reach` of the next.
bool isMonkeyBar(std::span<const Rod> rods, const BoxIndex& index, std::size_t own, double reach, double thickest);

} // namespace piton
