// A slow, steered fall.
#include "common.hpp"

namespace piton::ability {
namespace {

class Glide final : public OwnMove {
public:
    Glide() : OwnMove({.name = "glide", .buttons = kGlideButton}) {}

    bool isOn(const Profile& profile) const override { return profile.abilities.glide.enabled; }

    bool starts(Mover& mover) const override {
        return mover.input().glide && mover.mode() == Mode::Air && mover.velocity().y <= 0 && !mover.canJump();
    }

    void step(Mover& mover, double seconds) const override {
        const Input& input = mover.input();
        if (!input.glide) return mover.fly(mover.velocity());
        const Vec3 velocity = steered(mover, seconds);
        mover.setFacing(input.facing != Vec3{} ? input.facing : heading(input.move, mover.facing()));
        const Travel travel = mover.travel(velocity, seconds);
        if (!mover.catchHold(input.move) && travel.isOnGround && !mover.stand()) mover.fly(mover.velocity());
    }

    void show(const Mover& mover, Pose& pose) const override {
        constexpr double kBankDegrees = 25;
        // It banks into a turn, until its flight has come round to its facing.
        const double bank = -kBankDegrees * rotate(inverse(mover.frame().rotation), heading(mover.velocity(), {})).x;
        const double tip = bank / 250;
        draw(mover,
             {.hips = {0, 0.56, 0.08},
              .pitch = 58,
              .roll = bank,
              .lean = -12,
              .hands = {{{-0.46, 0.74 + tip, -0.12}, {0.46, 0.74 - tip, -0.12}}},
              .feet = {{{-0.1, 0.3, 0.5}, {0.1, 0.33, 0.52}}}},
             pose);
    }

private:
    static Vec3 steered(const Mover& mover, double seconds) {
        constexpr double kBraking = 4; // Times gravity: how hard a fast fall is slowed.
        const Profile& profile = mover.context().profile;
        const auto& glide = profile.abilities.glide;
        const Vec3 before = mover.velocity();
        const double pull = profile.gravity * seconds;
        const Vec3 wanted =
            mover.input().move == Vec3{} ? limited(flat(before), glide.speed) : mover.input().move * glide.speed;
        return before + limited(wanted - flat(before), profile.air.acceleration * seconds) +
               up(std::clamp(-glide.sink - before.y, -pull, kBraking * pull));
    }
};

} // namespace

const OwnMove& glide() {
    static const Glide move;
    return move;
}

} // namespace piton::ability
