// The pose on foot and in the air.
#pragma once
#include "runtime/animation/repertoire.hpp"

namespace piton {

class OnFoot {
public:
    /// Idle, walk, run and sprint are blended by speed, and played as fast as the ground goes by.
    void walk(Cue& cue, BodyPose& pose);
    /// `since` is the time in the air.
    static void fly(Cue& cue, double since, bool hasJumped, BodyPose& pose);
    /// It has come down at `impact` m/s, and goes on at `speed` with the left foot.
    void land(double impact, double speed);

private:
    struct Pace {
        const Animation* animation = nullptr; ///< Null for the procedural walk.
        double speed = 0;
    };
    /// Returns the metres that one of its cycles covers.
    double play(Cue& cue, const Pace& pace, BodyPose& pose) const;
    void playLanding(Cue& cue, BodyPose& pose);

    double m_phase = 0, m_idleSeconds = 0;
    Vec3 m_velocity; ///< Smoothed, since a character gets up to speed sooner than a body can change its gait.
    double m_impact = 0, m_sinceLanding = 0;
};

} // namespace piton
