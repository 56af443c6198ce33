// A character during one call: its stored state, plus its position in the world as it is now.
#pragma once
#include "runtime/character/state.hpp"

namespace piton {

class Actor {
public:
    Actor(const Context& context, const State& from);

    Env env;
    State state;
    Input input;
    Events events;
    Vec3 feet, facing, velocity; ///< In the world.
    bool lost = false;           ///< The anchor or body that it was on is gone. `feet` is where it was last seen.
    /// A moving body carries its rider for the whole of a call before the first substep. If the rider leaves it during
    /// the call, this is the body's upward speed in m/s, which the flight must not apply a second time.
    double carriedRise = 0;

    /// The state to store, with the position converted back into the local space of the body that it is on.
    State finished() const;

    /// Adds an event for the game.
    void tell(const Event& event);
    void refuse(const Refusal& refusal) { tell({.kind = EventKind::Refused, .refusal = refusal}); }
    /// Reports a refusal only once while the stick is held, although a held stick asks again at every step.
    void refuseOnce(const Refusal& refusal);
    void tellPhase(EventKind kind, const Clip& clip, std::uint32_t phase, double fraction);
    /// Reports the phases that end and begin between two fractions of a clip.
    void tellPhases(const Clip& clip, double from, double to);

    /// Moves the capsule at once. The drawn position follows smoothly.
    void easeTo(Vec3 newFeet, Vec3 newFacing);
    Vec3 shownFeet() const { return feet + state.settle; }
    Vec3 shownFacing() const { return yawed(facing, state.settleYaw); }

    double height() const { return state.crouched ? env.tuning.body.crouchHeight : env.tuning.body.height; }
    Vec3 look() const { return input.look == Vec3{} ? facing : input.look; }
    /// Looks a stored position up in the scene. Returns nothing if its graph or body is gone.
    std::optional<PlacedPosition> positionOf(const StoredPosition& grip) const;
    /// The move from `state.grip` to `state.target`, or nothing if either anchor is gone.
    std::optional<Transition> transition() const;
    /// The clip of the move that it is in, or null.
    const Clip* clip() const;

private:
    /// Sets `feet` and `facing` from the state. Returns false if what the character is on is gone.
    bool locate();
};

inline StoredPosition gripOf(const PlacedPosition& position) {
    return {position.anchor.ref(), position.along, position.reversed};
}
} // namespace piton
