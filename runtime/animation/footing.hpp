// Keeping planted feet still, and on the real ground.
#pragma once
#include "runtime/animation/repertoire.hpp"

namespace piton {

class FootPlanter {
public:
    /// With no `ground`, the floor is level with the character.
    void plant(const Cue& cue, const CollisionWorld* ground, BodyPose& pose);

private:
    struct Foot {
        std::optional<Vec3> ball; ///< Where it was shown in the last frame.
        Vec3 slip;                ///< From where the animation has it to where it is held.
        double rise = 0;          ///< Of the ground under it.
        Vec3 normal{0, 1, 0};
    };
    void holdStill(const Cue& cue, Foot& foot, const Vec3& ball, double planted) const;

    std::array<Foot, 2> m_feet;
    Quat m_facing;
    double m_hipsRise = 0;
};

} // namespace piton
