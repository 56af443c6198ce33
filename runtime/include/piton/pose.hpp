// IK targets for a character's hands, feet and hips. They are only for drawing, so a server needs none of this.
#pragma once
#include "piton/character.hpp"

namespace piton {

/// Where a hand or foot should be.
struct LimbTarget {
    Vec3 position;
    Vec3 normal;       ///< The normal of the surface that it rests on.
    double weight = 0; ///< The IK weight: 1 while it is planted and must not slide, 0 to leave it to the animation.
};

/// All the targets, in world space. Each array is left, then right.
struct Pose {
    std::array<LimbTarget, 2> hands, feet;
    Transform hips;      ///< -Z is forward. They are kept clear of the wall, and tilt with it.
    double lean = 0;     ///< How far the spine leans forwards, in degrees. Negative is backwards.
    bool braced = false; ///< True while the feet are against a wall.
};

/// Where the game's animation puts a hand or foot on the plane of the wall: metres to the right of and above the
/// character's position. `weight` becomes LimbTarget::weight.
struct WallLimb {
    double right = 0, up = 0, weight = 1;
};
/// Each array is left, then right.
struct AnimatedLimbs {
    std::array<WallLimb, 2> hands, feet;
};

/// The character's current pose. On foot and in the air it is a plain standing pose, with all weights 0. If `animated`
/// is given, it replaces the built-in positions of the limbs that rest on a wall: all four on a surface, and the feet
/// in a braced hang.
Pose poseOf(const Context& context, const Character& character, const AnimatedLimbs* animated = nullptr);

} // namespace piton
