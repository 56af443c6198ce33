// When two places or two directions count as the same, for the baker and the running game alike. Lengths are in metres,
// at the scale of what a hand can tell apart. A figure that a studio may want to change is in the profile instead.
#pragma once

namespace piton {

/// The gap that a body keeps from what it rests on. It is above the rounding of a level that lies kilometres out.
inline constexpr double kSkin = 0.002;

/// A finger's width. Two places this close are one place to a character, and no end of a lip is found more exactly.
inline constexpr double kSamePlace = 0.03;
/// How far a probe or a limit is taken past the exact measure, so that a case right at the limit does not turn on
/// rounding.
inline constexpr double kMargin = kSamePlace;
/// How much slimmer than the body a capsule is made, to test it between the places where the bake proved it.
inline constexpr double kSlimming = kSamePlace;

/// Half a hand's width. A hand lies across a joint this wide, and holds two lips that are this close as one.
inline constexpr double kHalfHand = 0.07;
/// A hand's width. A hand goes round a baluster this wide, and follows a lip through a chip, a bend or a step of this
/// size. A stair's riser is higher.
inline constexpr double kHand = 2 * kHalfHand;
/// A lip this near to an anchor, or to a blocked lip, is the same lip. A game's collision may be that much coarser than
/// the mesh that was baked.
inline constexpr double kSameLip = 0.25;

/// How far a ray looks for a roof, for the ground, or for the way out of a solid. No room is larger.
inline constexpr double kFarthestSight = 100;

/// The cosine of 25°. Two normals or directions that agree better belong to one wall or one straight lip.
inline constexpr double kSameWallDot = 0.9;
/// The cosine of 45°. It tells steep from level, and along from across.
inline constexpr double kDiagonalDot = 0.7;
/// The cosine of 60°. It tells the two sides of a corner apart.
inline constexpr double kSameSideDot = 0.5;

} // namespace piton
