// What a body keeps from one frame to the next. The contacts plan each move ahead, but a player's press, or a hold that
// is found or lost, changes the plan at once, and no body can. Everything is in the character's frame.
#pragma once
#include "piton/profile.hpp"
#include "runtime/animation/bones.hpp"

namespace piton {

/// How the character's frame has moved since the last frame.
struct FrameMotion {
    double seconds = 0;
    Vec3 velocity;
    Vec3 jolt; ///< The change of that velocity, or as much of it as a body can take up. A turn carries the body along.
};

/// A point that is planned for, and a point of the body that is off it by `offset`.
class Straying {
public:
    const Vec3& offset() const { return m_offset; }
    /// Something is in the body's way, and would move it by `push`. That can stop the body's own motion, and no more,
    /// so that a wall which has only just been found throws nothing. Returns how far the body moves.
    Vec3 stopBy(const Vec3& push, const FrameMotion& frame);

protected:
    /// Takes the plan's new place, and returns by how much its velocity has changed.
    Vec3 notePlan(const Vec3& planned, const FrameMotion& frame);

    double plannedSpeed() const { return length(m_plannedSpeed); }

    Vec3 m_offset, m_speed;

private:
    Vec3 m_planned, m_plannedSpeed; ///< Relative to the character.
    bool m_hasPlan = false;
};

/// The hips, as a mass that the limbs carry along the plan with all the strength that they have.
class HipMass : public Straying {
public:
    /// `looseness` is 1 along an axis in which the body swings from its hands, and 0 in one in which it is braced.
    void follow(const Vec3& planned, const Vec3& looseness, double strength, const FrameMotion& frame);
};

/// A limb's way back onto its plan. While the plan runs smoothly, the limb is exactly on it. Where the plan breaks off,
/// the limb goes on as it was, and is given a path that meets the new plan at that plan's own speed.
class LimbPath : public Straying {
public:
    /// `mayBreak` is false while an animator's own motion plays, however brisk that is.
    void follow(const Vec3& planned, bool mayBreak, const Tuning& tuning, const FrameMotion& frame);
    /// Like `stopBy`. What is left of the path then takes longer.
    Vec3 heldUpBy(const Vec3& push, const FrameMotion& frame);

private:
    double m_secondsLeft = 0;
};

/// The same for the way that a knee or elbow points, as an angle about its limb.
class SwivelPath {
public:
    /// Returns the way to point. Both vectors are of unit length, and square to each other.
    Vec3 follow(const Vec3& axis, const Vec3& planned, bool mayBreak, const Tuning& tuning, const FrameMotion& frame);

private:
    LimbPath m_path;
    std::optional<Vec3> m_axis;
    Vec3 m_planned;
    double m_arc = 0;
};

/// How much of something applies, from 0 to 1. It takes a moment to come and to go.
class Onset {
public:
    double follow(double wanted, double seconds) {
        constexpr double kSeconds = 0.12;
        m_share =
            m_share < 0 ? wanted : m_share + std::clamp(wanted - m_share, -seconds / kSeconds, seconds / kSeconds);
        return smoothStep(m_share);
    }

private:
    double m_share = -1;
};

struct LimbMomentum {
    LimbPath end;
    SwivelPath swivel;
    Onset slack, berth;
};

struct Momenta {
    HipMass hips;
    Vec3 yield; ///< How far the trunk has given way to the hips: aside in a swing, and down in a landing.
    std::array<LimbMomentum, 4> limbs;
};

} // namespace piton
