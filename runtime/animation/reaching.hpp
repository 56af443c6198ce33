// One arm or leg during the last pass: where its end is to go, and how it gets there.
#pragma once
#include "runtime/animation/grasp.hpp"
#include "runtime/animation/hinges.hpp"
#include "runtime/animation/last_pass.hpp"

namespace piton {

/// What the trunk and the limbs of one pass share.
struct Pass {
    const SkeletonData& body;
    Mode mode;
    const Contacts& contacts;
    const Walls& walls;
    BodyPose& pose;
    const InMotion* motion;
    Transform chest{}; ///< Its position is relative to that of the hips.

    Vec3& hips() const { return pose[Bone::Hips].position; }
    bool isMoving() const { return motion && motion->frame.seconds > 0; }
};

class Reaching {
public:
    /// `index` is as in Extremity. The pass has its `chest`, and the trunk is still as it was posed.
    Reaching(const Pass& pass, std::size_t index);

    /// How much it is drawn to its contact.
    double pull() const { return m_pull; }
    /// Relative to the hips' position.
    Vec3 root() const;
    /// How hips that are here would have to move for the limb to span between these shares of its length.
    Vec3 tug(const Vec3& hips, double shortest, double longest) const;

    /// Call these in turn, once the trunk is where it will be.
    void plan();
    void solve() const;

private:
    HingedLimb hinge() const;
    bool isOnFoot() const { return m_pass.mode == Mode::Ground && !m_isArm; }
    bool mayBreak() const { return m_pass.motion->isProcedural || m_pass.motion->hasCut || m_pull > 0; }
    LimbMomentum& momentum() const { return m_pass.motion->momenta.limbs[(m_isArm ? 0 : 2) + m_side]; }
    double middleRadius() const { return (m_isArm ? 0.09 : 0.07) * m_length; }
    Vec3 pushOut(const Vec3& end) const;
    Vec3 freeEnd() const;
    Vec3 easedEnd() const;
    void clearMiddle(HingedLimb& limb) const;
    void layOnContact(HingedLimb& limb) const;

    const Pass& m_pass;
    bool m_isArm;
    std::size_t m_side;
    const LimbContact& m_contact;
    double m_length; ///< From its root to its end, stretched out.
    double m_pull = 0;
    double m_bears = 0; ///< How much it holds the body back.
    Transform m_posed;  ///< Its end, as the pose had it.
    Vec3 m_posedMiddle, m_posedRoot;
    Grasping m_grasp; ///< Its end on the contact.
    Vec3 m_end;       ///< Where that is to go.
};

} // namespace piton
