// The input of one try. It depends only on the plan and on what the character does, so a try can be played again.
#pragma once
#include "runtime/explore/controls.hpp"

namespace piton::explore {

/// Where the feet should get to, in the local space of `body`.
struct Aim {
    Vec3 feet;
    Vec3 facing; ///< To have there; zero for any.
    BodyId body = kStillBody;
};

enum class Style : std::uint8_t {
    Walk,   ///< Straight at the aim, with no press.
    Leap,   ///< At the aim, with a gambit.
    Wander, ///< Random input, which sets out towards the aim.
    Ride,   ///< No input.
};

struct Plan {
    std::uint32_t from = 0; ///< The cell that it starts in.
    Style style = Style::Walk;
    Aim aim;
    int wait = 0;  ///< Steps with no input, before all else.
    int steps = 0; ///< After this many more, it ends as soon as the character can stay where it is.
    std::vector<BodyId> takesAway;
    std::uint64_t seed = 0;

    Gambit gambit;
    double cueRange = 0; ///< It is also a cue to be this near to the aim,
    int cueStep = 0;     ///< or to have played this many steps.
    bool mashes = false; ///< At the aim, it tries one button after another.
    int backSteps = 0;   ///< For a run-up.
    double veer = 0;     ///< In degrees off the aim, until `veerSteps` have been played, or `veerAloft` in the air.
    int veerSteps = 0, veerAloft = 0;
    std::optional<Vec3> via;   ///< In the world. It heads there until it is abreast of it.
    std::optional<Vec3> stick; ///< For climbing. Without it, the stick points at the aim.
    bool brakes = false;       ///< In the air, so as to come down on the aim.
    bool looksAtAim = false;
    double lookAbove = 0; ///< In metres: how far above the aim it then looks.
};

class Pilot {
public:
    /// Borrows the pad and the plan.
    Pilot(const Pad& pad, const Plan& plan, const Status& start, const Aim& aimInWorld, double gravity);

    /// `wouldLeave` tells whether an input takes the character off the ground in this step.
    Input steer(const Status& now, const Aim& aimInWorld, const std::function<bool(const Input&)>& wouldLeave);
    /// Call it after each step.
    void note(const Status& now, const Aim& aimInWorld);
    /// It asks for no more steps, unless the character is in the midst of something.
    bool isDone() const;
    bool hasArrived() const { return m_hasArrived; }

private:
    Input wander(const Status& now);
    Vec3 wayTo(const Status& now, const Aim& aim) const;
    bool isCue(const Status& now, const Aim& aim) const;
    bool isMashDue(const Status& now, const Aim& aim) const;
    void press(Input& input, const Status& now, const Aim& aim);

    const Pad& m_pad;
    const Plan& m_plan;
    double m_gravity;
    Dice m_dice;
    Vec3 m_firstWay;
    Input m_held;
    int m_step = 0;
    int m_nextChange = 0;
    int m_aloft = 0;   ///< Steps since it could last stay.
    int m_stalled = 0; ///< Steps in which it has hardly moved.
    int m_presses = 0;
    int m_lastPress = 0;
    bool m_pumps = false;
    bool m_hasLanded = false;
    bool m_hasArrived = false;
    int m_mashes = 0;
};

} // namespace piton::explore
