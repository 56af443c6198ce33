// Making up tries. The shares in here only say how the tries are spent; any input can come up.
#pragma once
#include "runtime/explore/archive.hpp"

namespace piton::explore {

struct Planner {
    const Field& field;
    const Archive& archive;
    Dice dice;
    bool bodiesGo = false;

    /// Where an aim is for a try from this cell. On a moving body it is the handiest place along its track.
    static Vec3 aimFor(const Field& field, const ExploredPlace& from, const Aim& aim);

    Plan walk(CellId from, const Aim& aim);
    /// `tries` is how many this pair has had. The first is the plainest.
    Plan leap(CellId from, const Target& target, bool isHidden, int tries);
    /// At nothing in particular.
    Plan random(CellId from);
    Plan ride(CellId from) const;

private:
    void leapFromGround(Plan& plan, const Vec3& way, bool isFirst);
    void leapFromHold(Plan& plan, const Vec3& way, bool isFirst);
    void shoot(Plan& plan);
    void goRound(Plan& plan, const Vec3& way);
    void time(Plan& plan);
    void takeAwayBodies(Plan& plan, const Vec3& to, double share);
    /// One of the compass ways whose bits are set, give or take.
    Vec3 anyWayOf(std::uint8_t bits);
};

} // namespace piton::explore
