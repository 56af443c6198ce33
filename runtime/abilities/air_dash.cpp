// A level burst through the air, with no gravity.
#include "common.hpp"

namespace piton::ability {
namespace {

/// It remembers the seconds that it has lasted, which are 0 until it has been used in this flight.
class AirDash final : public OwnMove {
public:
    AirDash() : OwnMove({.name = "airDash", .buttons = kDashButton, .memorySize = sizeof(float)}) {}

    bool isOn(const Profile& profile) const override { return profile.abilities.airDash.enabled; }

    bool starts(Mover& mover) const override {
        return recallFlight<float>(mover) == 0 && mover.input().dash && mover.isAloft();
    }

    void step(Mover& mover, double seconds) const override {
        constexpr double kHeadOn = -0.7; // A cosine: a wall within 45° of square stops the dash.
        const auto& dash = settingsOf(mover).airDash;
        const double lasted = mover.recall<float>();
        if (lasted == 0) {
            mover.spend(kDashButton);
            mover.setFacing(heading(mover.input().move, mover.facing()));
        }
        mover.remember(float(lasted + seconds));
        const Vec3 way = mover.facing();
        const double speed = dash.distance / dash.time;
        const Travel travel = mover.travel(way * speed, std::min(seconds, dash.time - lasted));
        if (mover.catchHold(way)) return;
        const Vec3 onwards = limited(flat(mover.velocity()), mover.context().profile.ground.speed);
        const bool isStopped = travel.isOnGround || (travel.wall && dot(travel.wall->normal, way) < kHeadOn);
        if (isStopped || lasted + seconds >= dash.time) mover.fly(onwards);
    }

    void show(const Mover& mover, Pose& pose) const override {
        draw(mover,
             {.hips = {0, 0.55, 0.03},
              .pitch = 35,
              .lean = 12,
              .hands = {{{-0.2, 0.62, 0.1}, {0.2, 0.64, 0.12}}},
              .feet = {{{-0.06, 0.25, 0.1}, {0.06, 0.24, 0.4}}}},
             pose);
    }
};

} // namespace

const OwnMove& airDash() {
    static const AirDash move;
    return move;
}

} // namespace piton::ability
