// A rotation's offset is held as its modified Rodrigues parameters: a vector that can be scaled and added, and that
// needs no trigonometry.
#include "piton/animation.hpp"
#include "runtime/animation/bones.hpp"

namespace piton {
namespace {

/// Only this much of the old pose's speed is carried over. All of it would fling a fast limb past its joint's limit.
constexpr double kCarriedSpeed = 0.4;

Vec3 turnBetween(const Quat& from, const Quat& to) {
    const Quat q = to * inverse(from);
    return Vec3{q.x, q.y, q.z} / (q.w < 0 ? q.w - 1 : q.w + 1);
}

Quat rotationOf(const Vec3& turn) {
    const double scale = 2 / (1 + dot(turn, turn));
    return {turn.x * scale, turn.y * scale, turn.z * scale, scale - 1};
}

} // namespace

void Inertialiser::apply(BodyPose& pose, double seconds) {
    if (m_cutSeconds > 0 && m_frames > 0) {
        const BodyPose& last = m_past[(m_frames - 1) % 2];
        const BodyPose& before = m_frames > 1 ? m_past[m_frames % 2] : last;
        const double rate = m_lastSeconds > 0 ? kCarriedSpeed / m_lastSeconds : 0;
        for (std::size_t i = 0; i < kBoneCount; ++i)
            m_turns[i] = {turnBetween(pose[i].rotation, last[i].rotation),
                          turnBetween(before[i].rotation, last[i].rotation) * rate};
        m_hips = {last[0].position - pose[0].position, (last[0].position - before[0].position) * rate};
        m_duration = m_cutSeconds;
        // Half a turn has the length 1.
        for (const Limb& limb : {armOn(0), armOn(1), legOn(0), legOn(1)})
            m_duration = std::max(m_duration, m_secondsToSwing * std::sqrt(length(m_turns[limb.upper].value)));
        m_time = 0;
    }
    m_cutSeconds = 0;
    m_time += seconds;
    if (m_time >= m_duration) return;
    // A cubic that starts with the offset's value and speed, and comes to rest on zero.
    const double share = m_time / m_duration;
    const double ofValue = 1 - smoothStep(share);
    const double ofSpeed = m_time * squared(1 - share);
    for (std::size_t i = 0; i < kBoneCount; ++i)
        pose[i].rotation = rotationOf(m_turns[i].value * ofValue + m_turns[i].speed * ofSpeed) * pose[i].rotation;
    pose[0].position += m_hips.value * ofValue + m_hips.speed * ofSpeed;
}

void Inertialiser::remember(const BodyPose& pose, double seconds) {
    m_past[m_frames++ % 2] = pose;
    m_lastSeconds = seconds;
}

} // namespace piton
