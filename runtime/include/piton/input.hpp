// The controls for one step of a character.
#pragma once
#include "piton/profile.hpp"

#include <optional>

namespace piton {

enum class Hand : std::uint8_t { None, Left, Right };

/// The controls for one step. NaN and infinite values count as zero, and sticks are clamped to a length of 1.
struct Input {
    Vec3 move; ///< The movement stick as a horizontal direction in the world. Used on foot and in the air.
    double climbRight = 0, climbUp = 0; ///< The stick while climbing, from -1 to 1, as the character sees the wall.
    Vec3 look;                          ///< The camera's direction. Zero means the way that the character faces.
    bool crouch = false;                ///< True for as long as the button is down.
    bool jump = false, drop = false, grab = false, dash = false; ///< True only in the step of the button press.
    /// Set it to drive a dash by the game's root motion, in m/s, instead of by the profile's speed curve.
    std::optional<double> dashSpeed;
    bool sprint = false;    ///< True for as long as the button is down.
    bool plainJump = false; ///< A press that only jumps: it never vaults, mantles or follows a link.
    /// Set them to drive the character on foot by the game's root motion, instead of by `move`: a velocity in m/s along
    /// the ground, and a turn to the left in degrees a second.
    std::optional<Vec3> rootVelocity{};
    std::optional<double> rootTurn{};
    /// For a vault, mantle or climb-over that starts in this step; see Gait.
    Foot foot = Foot::Any;
    std::optional<std::uint16_t> clip{};

    /// Buttons that only abilities and the game's own moves read. Each is true for as long as it is down.
    bool glide = false, own1 = false, own2 = false, own3 = false, own4 = false;
    /// Replaces the velocity of a character in the air, in m/s. An upward one also takes it off the ground. It causes
    /// no event, and the character lands as from a jump.
    std::optional<Vec3> airVelocity{};
    double gravityScale = 1; ///< A factor on `gravity` in the air, from 0 to 100.
    Vec3 facing{};           ///< On foot and in the air, it turns to this direction instead of to `move`.
    /// On an anchor: the hand that lets go and points along `look`. The climbing stick does nothing meanwhile.
    Hand freeHand = Hand::None;
};

/// A set of the buttons of Input: any combination of the bits below.
using Buttons = std::uint16_t;
inline constexpr Buttons kJumpButton = 1, kDropButton = 2, kGrabButton = 4, kDashButton = 8, kCrouchButton = 16,
                         kSprintButton = 32, kPlainJumpButton = 64, kGlideButton = 128, kOwn1Button = 256,
                         kOwn2Button = 512, kOwn3Button = 1024, kOwn4Button = 2048;

} // namespace piton
