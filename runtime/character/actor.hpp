// A character for the length of one call: its state, worked out into the world as it is now.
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
    bool lost = false;           ///< What it was on is gone, and it is where it was last seen.

    /// The state with its place put back into the frame of what it is on.
    State finished() const;

    void tell(const Event& event);
    void refuse(const Refusal& refusal) { tell({.kind = EventKind::Refused, .refusal = refusal}); }
    /// For a held stick, which asks again at every step.
    void refuseOnce(const Refusal& refusal);
    void tellPhase(EventKind kind, const Clip& clip, std::uint32_t phase, double fraction);
    /// Ends and begins the phases between two shares of a clip.
    void tellPhases(const Clip& clip, double from, double to);

    /// Puts the body here at once, while what is shown follows smoothly.
    void easeTo(Vec3 newFeet, Vec3 newFacing);
    Vec3 shownFeet() const { return feet + state.settle; }
    Vec3 shownFacing() const { return yawed(facing, state.settleYaw); }

    double height() const { return state.crouched ? env.tuning.body.crouchHeight : env.tuning.body.height; }
    Vec3 look() const { return input.look == Vec3{} ? facing : input.look; }
    std::optional<PlacedPosition> positionOf(const StoredPosition& grip) const;
    std::optional<Transition> transition() const;
    /// The clip of the move that it is in, or null.
    const Clip* clip() const;

private:
    bool locate();
};

inline StoredPosition gripOf(const PlacedPosition& hold) {
    return {hold.anchor.ref(), hold.along, hold.reversed};
}
} // namespace piton
