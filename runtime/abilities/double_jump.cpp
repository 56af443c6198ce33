// A second jump in the air. It hands back at once, so the character stays in Mode::Air.
#include "common.hpp"

namespace piton::ability {
namespace {

class DoubleJump final : public OwnMove {
public:
    DoubleJump() : OwnMove({.name = "doubleJump", .buttons = kJumpButton, .memorySize = 1}) {}

    bool isOn(const Profile& profile) const override { return profile.abilities.doubleJump.enabled; }

    bool starts(Mover& mover) const override {
        const bool isUsed = recallFlight<std::uint8_t>(mover) != 0;
        return !isUsed && (mover.input().jump || mover.input().plainJump) && isFlying(mover) && !mover.canJump();
    }

    void step(Mover& mover, double /*seconds*/) const override {
        mover.remember(std::uint8_t(1));
        mover.spend(kJumpButton | kPlainJumpButton);
        // It never slows a rise that is faster already.
        const double rise = std::max(mover.velocity().y, speedToRise(mover, settingsOf(mover).doubleJump.height));
        mover.jump(flat(mover.velocity()) + up(rise));
    }
};

} // namespace

const OwnMove& doubleJump() {
    static const DoubleJump move;
    return move;
}

} // namespace piton::ability
