// A character during one call: its stored state, plus its position in the world as it is now.
#pragma once
#include "piton/own_moves.hpp"
#include "runtime/character/event_log.hpp"
#include "runtime/character/state.hpp"

namespace piton {

/// The collision that is nearest to a point, within some reach.
struct NearSurface {
    Vec3 point;
    double reach = 0;
    std::optional<Contact> contact{};

    /// Box::kHuge where there is none.
    double gap() const { return contact ? std::max(0.0, reach - contact->depth) : Box::kHuge; }
};

class Actor {
public:
    Actor(const Context& context, const State& from);
    Actor(const Context& context, const Character& character);

    Env env;
    State state;
    Input input;
    bool isPressEarly = false; ///< The press in `input` was made before this substep, and has waited.
    EarlyPress offered;        ///< That press, with the time for which it could wait on.
    bool mayWait = true;       ///< False where a press must be answered at once.
    EventLog events;
    Vec3 feet, facing, velocity; ///< In the world.
    bool lost = false;           ///< The anchor or body that it was on is gone. `feet` is where it was last seen.
    /// A moving body carries its rider for the whole of a call before the first substep. If the rider leaves it during
    /// the call, this is the body's upward speed in m/s, which the flight must not apply a second time.
    double carriedRise = 0;

    /// The seconds of this substep that one mode has left for the next, so that no change of mode loses time.
    double timeLeft = 0;

    /// The state to store, with the position converted back into the local space of the body that it is on.
    State finished() const;

    /// Adds an event for the game.
    void tell(const Event& event);
    void refuse(const Refusal& refusal);
    /// Reports a refusal only once while the stick is held, although a held stick asks again at every step.
    void refuseOnce(const Refusal& refusal);
    /// Reports the phases that have ended and begun on the way to `clipProgress`, in either direction.
    void followPhases(const Clip& clip);
    /// Reports the end of the phase that is open, if one is.
    void endPhase();
    void tickPhase(const Clip& clip);

    /// Records what it stands on, or a wall that it has run into at `speed` m/s.
    void standOn(const Footing& footing);
    void bump(const Hit& wall, double speed);
    Vec3 weight() const { return up(-env.tuning.body.mass * env.tuning.gravity); }

    /// Moves the capsule at once. The drawn position follows smoothly.
    void easeTo(Vec3 newFeet, Vec3 newFacing);
    Vec3 shownFeet() const { return feet + state.settle; }
    Vec3 shownFacing() const { return yawed(facing, state.settleYaw); }

    /// The height that a move of the game's has given the body, or 0.
    double ownHeight() const { return state.mode == Mode::Own ? state.own.height : 0; }
    double height() const {
        if (ownHeight() > 0) return ownHeight();
        return state.crouched ? env.tuning.body.crouchHeight : env.tuning.body.height;
    }
    /// The move of the game's own that plays, or null.
    const OwnMove* ownMove() const;
    Vec3 look() const { return input.look == Vec3{} ? facing : input.look; }
    /// Looks a stored position up in the scene. Returns nothing if its graph or body is gone.
    std::optional<PlacedPosition> positionOf(const StoredPosition& grip) const;
    /// The move from `state.grip` to `state.target`, or nothing if either anchor is gone.
    std::optional<Transition> transition() const;
    /// The clip of the move that it is in, or null.
    const Clip* clip() const;
    /// The fraction of that clip that is shown.
    double clipProgress() const;
    /// How it comes up to a ledge now.
    Gait gait() const { return {state.momentum.stalled ? Vec3{} : flat(velocity), input.foot, input.clip}; }
    /// How the body of `state.move` has moved since that was planned.
    Transform sincePlanned() const;
    /// The place that it hangs at or is moving to.
    Claim claim() const;
    /// As `nearestSurface`. The world stands still during a call, so the last answer serves again for the same
    /// question.
    const NearSurface& surfaceNear(const Vec3& point, double reach);

private:
    NearSurface m_near;

    void locate();
    void tellPhase(EventKind kind, const Clip& clip, std::uint32_t phase, double fraction);
};

Status statusOf(const Actor& actor);

inline StoredPosition gripOf(const PlacedPosition& position) {
    const Placed& anchor = position.anchor;
    return {anchor.ref(),    position.along,    position.reversed, position.stridePhase,
            anchor.isLive(), anchor.frame.body, anchor.live,       position.rope};
}

struct MoverAccess {
    static Mover make(Actor& actor, std::size_t move) { return {actor, move}; }
    /// What `travel` and `walk` have taken.
    static double secondsSpent(const Mover& mover) { return mover.m_spent; }
};

} // namespace piton
