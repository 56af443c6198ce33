// The buttons of the pad, and short runs of presses. Nothing here says what a button does.
#pragma once
#include "piton/explore.hpp"
#include "runtime/explore/dice.hpp"

namespace piton::explore {

inline constexpr double kStepSeconds = 1 / kExploreRate;

struct PadButton {
    bool Input::*field;
    int upwards, downwards; ///< How often it is picked for an aim above, and for one below.
};
inline constexpr PadButton kPressed[] = {
    {&Input::jump, 8, 5}, {&Input::plainJump, 6, 4}, {&Input::grab, 3, 1}, {&Input::drop, 1, 6}, {&Input::dash, 1, 1}};

struct HeldButton {
    bool Input::*field;
    double share; ///< Of the tries that hold it.
};
inline constexpr HeldButton kHeld[] = {{&Input::sprint, 0.6}, {&Input::crouch, 0.06}};

/// An index into kPressed.
inline std::uint8_t anyButton(Dice& dice, bool isDownwards) {
    const auto weightOf = [&](const PadButton& button) { return isDownwards ? button.downwards : button.upwards; };
    int total = 0;
    for (const PadButton& button : kPressed) total += weightOf(button);
    std::uint8_t index = 0;
    for (int left = dice.whole(0, total - 1); left >= weightOf(kPressed[index]); ++index)
        left -= weightOf(kPressed[index]);
    return index;
}

/// A bit for each of kHeld.
inline std::uint8_t anyHeld(Dice& dice) {
    unsigned bits = 0;
    for (std::size_t i = 0; i < std::size(kHeld); ++i) bits |= unsigned(dice.chance(kHeld[i].share)) << i;
    return std::uint8_t(bits);
}

inline void hold(Input& input, std::uint8_t bits) {
    for (std::size_t i = 0; i < std::size(kHeld); ++i) input.*kHeld[i].field = (bits >> i) & 1U;
}

/// What the hands do from a cue on, such as an edge or a wall.
struct Gambit {
    struct Press {
        std::uint8_t button = 0;
        int delay = 0; ///< In steps since the press before. The first is made at the cue.
    };
    static constexpr int kMostPresses = 3;
    static constexpr int kJustBeforeEdge = -1;

    std::array<Press, kMostPresses> presses{};
    int count = 0;
    std::uint8_t held = 0, heldAfter = 0; ///< Up to the first press, and after it.
    int lateness = kJustBeforeEdge;       ///< The steps in the air after which an edge is the cue.
};

} // namespace piton::explore
