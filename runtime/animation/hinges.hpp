// Arms and legs as hinges. Places are in the frame that the pose's hips are in.
#pragma once
#include "runtime/animation/bones.hpp"

namespace piton {

/// A limb is asked for no more than this fraction of its length, since a joint that locks straight pops.
inline constexpr double kLongestReach = 0.992;

/// A hand that passes close to its shoulder would whip the elbow round, and so would a foot the knee. Returns how far
/// towards `aside` an end goes instead that is `way` from its root.
inline Vec3 roundRoot(const Vec3& way, double limbLength, const Vec3& aside) {
    constexpr double kCrowdedWithin = 0.7; // As shares of the limb's length.
    constexpr double kWidestBerth = 0.42;
    return limited(aside + way / (kWidestBerth * limbLength), 1) *
           (kWidestBerth * limbLength * smoothStep(1 - length(way) / (kCrowdedWithin * limbLength)));
}

/// A hand passes its shoulder outside it and in front.
constexpr Vec3 berthOfArm(std::size_t side) {
    return {0.7 * signOf(side), 0, -0.6};
}

/// A limb of a pose, while it is being solved. The bones above it must not change meanwhile.
class HingedLimb {
public:
    HingedLimb(BodyPose& pose, const Limb& limb) : HingedLimb(pose, limb, placeOf(pose, parentBone(limb.upper))) {}
    /// `base` is where the bone above the limb is.
    HingedLimb(BodyPose& pose, const Limb& limb, const Transform& base) : m_pose(pose), m_limb(limb), m_base(base) {}

    Vec3 root() const { return m_base.toWorld(m_pose[m_limb.upper].position); }
    Transform middle() const { return m_base * m_pose[m_limb.upper] * m_pose[m_limb.lower()]; }
    Transform end() const { return middle() * m_pose[m_limb.end()]; }

    /// Bends the hinge and swings the limb by the shortest way, until its end is on `target` or as near as it gets.
    void reach(const Vec3& target);
    /// Turns it about the line from its root to its end, until the knee or elbow points as near to `pole` as it can.
    void swivel(const Vec3& pole);
    /// Swivels it by as little as moves the knee or elbow by `push`, and in doubt towards `outwards`. That sets in
    /// gently over the first `margin` metres.
    void swivelClear(const Vec3& push, const Vec3& outwards, double margin);
    /// Bends it from straight, and reaches and swivels.
    void place(const Vec3& target, const Vec3& pole);
    /// The way that the knee or elbow points, which it does even while it is straight.
    Vec3 pole() const;
    void turnEnd(const Quat& rotation) { m_pose[m_limb.end()].rotation = inverse(middle().rotation) * rotation; }

private:
    void bendTo(double span);
    /// From the root to the end, in the frame of the upper bone.
    Vec3 chord() const { return m_pose[m_limb.lower()].toWorld(m_pose[m_limb.end()].position); }

    BodyPose& m_pose;
    Limb m_limb;
    Transform m_base;
};

} // namespace piton
