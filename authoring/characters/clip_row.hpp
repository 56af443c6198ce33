// A row of the profile's clips, taken from an animation.
#pragma once
#include "piton/avatar.hpp"
#include "piton/profile.hpp"

namespace piton {

/// The obstacle that an animation was made for, in the axes of its curve.
struct Obstacle {
    double height = 0;
    double lip = 0;   ///< How far ahead of the start its face is.
    double depth = 0; ///< 0 for a top that the move ends on.
};

struct TakenClip {
    Clip row;
    std::optional<Obstacle> obstacle; ///< For a vault, mantle or climb-over with root motion.
};

/// `skeleton` is as tall as the profile's body. `like` gives the move, and the types and direction that the row is for.
TakenClip takeClip(const Skeleton& skeleton, const Animation& animation, const Profile& profile, const Clip& like);

/// Plays the row against plain walls, by the real rules. It tucks the legs and holds the root off the wall as much as
/// the capsule needs, and sets `when` to the heights and depths at which the row can be played. Returns why not, if it
/// cannot be played even at its own obstacle.
std::optional<std::string> fitToWalls(Clip& row, const Obstacle& obstacle, const Profile& profile);

} // namespace piton
