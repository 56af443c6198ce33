// A slide out of a sprint, and the crawl that follows where there is no room to get up.
#include "common.hpp"

namespace piton::ability {
namespace {

/// It remembers how far it has crawled, plus 1; or 0 while it slides.
class Slide final : public OwnMove {
public:
    Slide() : OwnMove({.name = "slide", .buttons = kSprintButton | kCrouchButton, .memorySize = sizeof(float)}) {}

    bool isOn(const Profile& profile) const override { return profile.abilities.slide.enabled; }

    bool starts(Mover& mover) const override {
        mover.remember(0.0F);
        const auto& ground = mover.context().profile.ground;
        const double sprinting = std::max(ground.crouchSpeed, (ground.speed + ground.sprintSpeed) / 2);
        return mover.mode() == Mode::Ground && mover.input().crouch && length(mover.velocity()) > sprinting;
    }

    void step(Mover& mover, double seconds) const override {
        const Profile& profile = mover.context().profile;
        const Input& input = mover.input();
        mover.setHeight(profile.abilities.slide.height);
        double crawled = mover.recall<float>();
        const bool isSpent = crawled > 0 || length(flat(mover.velocity())) <= profile.ground.crouchSpeed;
        // A press of `jump` is left for Piton, which may vault or jump.
        if ((isSpent || !input.crouch || input.jump || input.plainJump) && mover.stand()) return;
        const Vec3 velocity = isSpent ? input.move * profile.abilities.slide.crawlSpeed : slowed(mover, seconds);
        if (isSpent) crawled = std::max(1.0, crawled) + length(velocity) * seconds;
        mover.remember(float(crawled));
        mover.setResting(isSpent);
        mover.setFacing(velocity);
        if (!mover.walk(velocity, seconds).isOnGround) fall(mover, seconds);
    }

    void show(const Mover& mover, Pose& pose) const override {
        const double crawled = mover.recall<float>();
        if (crawled == 0) {
            draw(mover,
                 {.hips = {0, 0.08, 0},
                  .pitch = -68,
                  .lean = 16,
                  .hands = {{{-0.24, 0.03, 0.14}, {0.2, 0.24, 0}}},
                  .feet = {{{-0.05, 0.01, -0.3}, {0.07, 0.02, -0.48}}}},
                 pose);
            return;
        }
        constexpr double kDegreesPerMetre = 400;
        const double pull = 0.09 * sinDegrees(kDegreesPerMetre * crawled);
        draw(mover,
             {.hips = {0, 0.1, 0.14},
              .pitch = 84,
              .lean = -10,
              .hands = {{{-0.17, 0.02, -0.3 + pull}, {0.17, 0.02, -0.3 - pull}}},
              .feet = {{{-0.12, 0.02, 0.55 - pull / 2}, {0.12, 0.02, 0.55 + pull / 2}}}},
             pose);
    }

private:
    static Vec3 slowed(const Mover& mover, double seconds) {
        const double change = settingsOf(mover).slide.deceleration * seconds;
        const Vec3 before = flat(mover.velocity());
        return unit(before + mover.input().move * change) * std::max(0.0, length(before) - change);
    }

    /// Off an edge under a low ceiling, it stays low until it has dropped clear.
    static void fall(Mover& mover, double seconds) {
        const Profile& profile = mover.context().profile;
        mover.setResting(false);
        if (mover.fits(profile.body.crouchHeight)) return mover.fly(mover.velocity());
        mover.travel(up(-speedToRise(mover, profile.ground.stepHeight)), seconds);
    }
};

} // namespace

const OwnMove& slide() {
    static const Slide move;
    return move;
}

} // namespace piton::ability
