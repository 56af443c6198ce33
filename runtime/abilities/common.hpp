// What the abilities share. Like them, it includes only public headers.
#pragma once
#include "piton/abilities.hpp"

namespace piton::ability {

const OwnMove& doubleJump();
const OwnMove& airDash();
const OwnMove& glide();
const OwnMove& wallRun();
const OwnMove& slide();

inline const auto& settingsOf(const Mover& mover) {
    return mover.context().profile.abilities;
}

/// The upward speed of a jump that rises this far.
inline double speedToRise(const Mover& mover, double height) {
    return std::sqrt(2 * mover.context().profile.gravity * height);
}

/// Whether another ability may break in: it falls freely, or glides.
inline bool isFlying(const Mover& mover) {
    return mover.mode() == Mode::Air || mover.playing() == &glide();
}

/// What a move remembers of this flight. It forgets that once the character is on anything.
template <class Memory>
Memory recallFlight(Mover& mover) {
    if (!mover.isAloft()) mover.remember(Memory{});
    return mover.recall<Memory>();
}

/// A pose in fractions of the body's height, with the feet's place at the origin and -Z forward. Each array is left,
/// then right. The figures are chosen by eye, and no rule depends on them.
struct Sketch {
    Vec3 hips;
    double pitch = 0, roll = 0; ///< Of the pelvis: forwards, and to the right, in degrees.
    double lean = 0;
    std::array<Vec3, 2> hands, feet;
};

inline void draw(const Mover& mover, const Sketch& sketch, Pose& pose) {
    const double tall = mover.context().profile.body.height;
    pose.hips = {sketch.hips * tall, rotationAbout(kForward, sketch.roll) * rotationAbout({1, 0, 0}, -sketch.pitch)};
    pose.lean = sketch.lean;
    for (std::size_t side = 0; side < 2; ++side) {
        pose.hands[side] = {sketch.hands[side] * tall, kUp};
        pose.feet[side] = {sketch.feet[side] * tall, kUp};
    }
}

} // namespace piton::ability
