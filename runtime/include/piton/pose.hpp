// Where the limbs go. A server needs none of this.
#pragma once
#include "piton/character.hpp"

namespace piton {

struct LimbTarget {
    Vec3 position;
    Vec3 normal;       ///< Of what it rests on.
    double weight = 0; ///< 1 while it is planted, and then it does not slide; 0 where the animation is free.
};

/// In world space; left, then right.
struct Pose {
    std::array<LimbTarget, 2> hands, feet;
    Transform hips;      ///< With -Z forward, at a good distance from the wall and tilted with it.
    double lean = 0;     ///< Of the spine, in degrees; forwards is positive.
    bool braced = false; ///< Hanging with the feet on a wall.
};

/// A limb as the game's animation has it, on the plane of the wall: from the character's position, as it faces.
struct WallLimb {
    double right = 0, up = 0, weight = 1;
};
struct AnimatedLimbs {
    std::array<WallLimb, 2> hands, feet;
};

/// On foot and in the air the weights are 0, and the limbs are those of a plain stand. `animated` takes the place of
/// the built-in limbs that rest on a wall: all four on a surface, and the feet in a braced hang.
Pose poseOf(const Context& context, const Character& character, const AnimatedLimbs* animated = nullptr);

} // namespace piton
