// The buttons of the pad, and short runs of presses. Nothing here says what a button does.
#pragma once
#include "piton/explore.hpp"
#include "runtime/explore/dice.hpp"

namespace piton::explore {

inline constexpr double kStepSeconds = 1 / kExploreRate;

/// What the hands do from a cue on, such as an edge or a wall.
struct Gambit {
    struct Press {
        Buttons button = 0; ///< 0 only marks the moment from which `heldAfter` counts.
        int delay = 0;      ///< In steps since the press before. The first is made at the cue.
    };
    static constexpr int kMostPresses = 3;
    static constexpr int kJustBeforeEdge = -1;
    static constexpr int kLongestDelay = 45;

    std::array<Press, kMostPresses> presses{};
    int count = 0;
    Buttons held = 0, heldAfter = 0; ///< Up to the first press, and after it.
    int lateness = kJustBeforeEdge;  ///< The steps in the air after which an edge is the cue.
};

/// Piton's buttons, and those that the game's own moves listen to.
class Pad {
public:
    explicit Pad(const Context& context);

    bool hasOwnMoves() const { return !m_chords.empty(); }
    /// Whether a move of the game's is aimed with `look`.
    bool aims() const { return !m_aimedChords.empty(); }

    std::size_t pressCount() const { return m_pressed.size(); }
    Buttons press(std::size_t index) const { return m_pressed[index % m_pressed.size()].button; }
    Buttons anyPress(Dice& dice, bool isDownwards) const;
    Buttons anyHeld(Dice& dice) const;
    /// Any set of the held buttons, each as likely as another.
    Buttons anyMixOfHeld(Dice& dice) const;
    Gambit anyGambit(Dice& dice, bool isDownwards) const;
    /// The input of a move that is aimed.
    Gambit anyAimedGambit(Dice& dice) const;

private:
    struct Pressed {
        Buttons button;
        int upwards, downwards; ///< How often it is picked for an aim above, and for one below.
    };
    struct Held {
        Buttons button;
        double share; ///< Of the tries that hold it.
    };

    std::vector<Pressed> m_pressed{
        {kJumpButton, 8, 5}, {kPlainJumpButton, 6, 4}, {kGrabButton, 3, 1}, {kDropButton, 1, 6}, {kDashButton, 1, 1}};
    std::vector<Held> m_held{{kSprintButton, 0.6}, {kCrouchButton, 0.06}};
    std::vector<Buttons> m_chords, m_aimedChords; ///< The buttons of each move that is on.
};

} // namespace piton::explore
