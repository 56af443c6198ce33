// Where players must not get, and where they die, as goals for the explorer.
#pragma once
#include "authoring/tile.hpp"
#include "piton/explore.hpp"

namespace piton {

/// A volume may take several: one for all of it, and one beyond each side of its outline to aim at.
struct Bound {
    ExploreGoal goal;
    std::string name; ///< "into 'moat'" or "beyond 'yard'". Empty for a volume with no id.
    GraphKey tile = 0;
    int line = 0;                ///< In that tile's edits.
    std::size_t volume = 0;      ///< The same for all the bounds of one volume.
    bool isSurroundings = false; ///< It is what lies outside the volumes that are in bounds.
};

std::vector<Bound> boundsOf(std::span<const Tile> tiles);
/// Walls just outside the volumes that are in bounds, and as high, except where those volumes meet.
std::vector<NoClimbBox> fenceRound(std::span<const Tile> tiles);
/// A box right under the volumes that are in bounds, into which a fall leads before it leads out of them.
NoClimbBox pitUnder(std::span<const Tile> tiles);
/// The kill volumes.
std::vector<ExploreGoal> hazardsOf(std::span<const Tile> tiles);

/// The box that the feet are in while a body is in this volume.
ExploreGoal goalOf(const NoClimbBox& volume, const Tuning& tuning);
bool holds(const ExploreGoal& goal, const Vec3& feet);
bool isInAny(std::span<const ExploreGoal> goals, const Vec3& feet);

} // namespace piton
