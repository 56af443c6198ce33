#include "runtime/animation/momentum.hpp"

namespace piton {
namespace {

/// In m/s²: a third of what a climber's wrist or ankle reaches at most.
constexpr double kBriskAcceleration = 75;

double secondsToCover(const Vec3& way) {
    return std::sqrt(6 * length(way) / kBriskAcceleration);
}

/// How long a limb takes to make up an offset, and a difference of speed, on a cubic.
double secondsToRejoin(const Vec3& offset, const Vec3& speed, const Tuning& tuning) {
    const double braking = length(speed) / kBriskAcceleration;
    const double unhurried = std::max(
        {tuning.pose.reachTime, 1.5 * length(offset) / tuning.pose.limbSpeed, secondsToCover(offset), 3 * braking});
    // A hand that is flying at its hold must be there in less time, or it would fly past.
    const double closing = -dot(offset, speed);
    return closing > 0 ? std::min(unhurried, std::max(3 * dot(offset, offset) / closing, 1.5 * braking)) : unhurried;
}

} // namespace

Vec3 Straying::notePlan(const Vec3& planned, const FrameMotion& frame) {
    const Vec3 speed = m_hasPlan ? (planned - m_planned) / frame.seconds : Vec3{};
    const Vec3 change = m_hasPlan ? speed - m_plannedSpeed + frame.jolt : Vec3{};
    m_planned = planned;
    m_plannedSpeed = speed;
    m_hasPlan = true;
    return change;
}

Vec3 Straying::stopBy(const Vec3& push, const FrameMotion& frame) {
    // A wall stands still in the world, and a hold goes with the character.
    const Vec3 velocity = m_plannedSpeed + m_speed;
    const double against = std::max({0.0, -dot(velocity, unit(push)), -dot(velocity + frame.velocity, unit(push))});
    const Vec3 moved = limited(push, against * frame.seconds);
    m_offset += moved;
    m_speed += moved / frame.seconds;
    return moved;
}

void HipMass::follow(const Vec3& planned, const Vec3& looseness, double strength, const FrameMotion& frame) {
    // As springs, in radians a second and as shares of critical damping: bent legs, and a body that hangs by its arms.
    constexpr double kBracedRate = 11;
    constexpr double kHangingRate = 4.2;
    constexpr double kHangingDamping = 0.28;
    constexpr double kHangingStrength = 0.4;
    // Muscle that is stretched pulls harder: from the first of these metres on, and with its utmost at the second.
    constexpr double kSlack = 0.1;
    constexpr double kFullStretch = 0.25;
    constexpr double kMostEffort = 1.8;
    const double dt = frame.seconds;
    const Vec3 change = notePlan(planned, frame);
    const double most =
        strength * mix(1, kMostEffort, saturate((length(m_offset) - kSlack) / (kFullStretch - kSlack))) * dt;
    Vec3 pushed;
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        const double rate = mix(kBracedRate, kHangingRate, looseness.*axis);
        const double damping = 2 * rate * mix(1, kHangingDamping, looseness.*axis);
        // Integrated implicitly, so that a long frame cannot make it blow up.
        const double speed =
            (m_speed.*axis - m_offset.*axis * squared(rate) * dt) / (1 + damping * dt + squared(rate * dt));
        const double limit = most * mix(1, kHangingStrength, looseness.*axis);
        pushed.*axis = std::clamp(speed - m_speed.*axis + change.*axis, -limit, limit);
    }
    m_speed += limited(pushed, most) - change;
    m_offset += m_speed * dt;
}

void LimbPath::follow(const Vec3& planned, bool mayBreak, const Tuning& tuning, const FrameMotion& frame) {
    constexpr double kBreak = 2.5; // In m/s, from one frame to the next at 60 Hz or faster.
    const double dt = frame.seconds;
    const Vec3 change = notePlan(planned, frame);
    // A plan that has jumped comes to rest in the next frame, and that is part of the same break.
    const bool breaks = length(change) > kBreak * std::max(1.0, 60 * dt) ||
                        plannedSpeed() > std::max(tuning.pose.limbSpeed, 2 * length(flat(frame.velocity)));
    if (breaks && (mayBreak || m_secondsLeft > 0)) {
        m_speed -= change;
        m_secondsLeft = secondsToRejoin(m_offset, m_speed, tuning);
    }
    const Vec3 before = m_offset;
    if (m_secondsLeft > dt) {
        const double share = dt / m_secondsLeft;
        m_offset = before * (1 - smoothStep(share)) + m_speed * (dt * squared(1 - share));
        m_speed = (before * (-6 * share / m_secondsLeft) + m_speed * (1 - 3 * share)) * (1 - share);
    } else {
        m_offset = m_speed = {};
    }
    m_secondsLeft = std::max(0.0, m_secondsLeft - dt);
}

Vec3 LimbPath::heldUpBy(const Vec3& push, const FrameMotion& frame) {
    const Vec3 moved = stopBy(push, frame);
    if (moved != Vec3{}) m_secondsLeft = std::max(m_secondsLeft, secondsToCover(m_offset));
    return moved;
}

Vec3 SwivelPath::follow(const Vec3& axis, const Vec3& planned, bool mayBreak, const Tuning& tuning,
                        const FrameMotion& frame) {
    constexpr double kMetresPerDegree = 0.008; // Along the circle of a knee that is bent double.
    // The last way to point is carried along with the limb, so that only a turn about the limb counts.
    const Vec3 before = m_axis ? rotate(rotationBetween(*m_axis, axis), m_planned) : planned;
    const double turned = atan2Degrees(dot(cross(before, planned), axis), dot(before, planned));
    m_arc += turned * kMetresPerDegree;
    m_axis = axis;
    m_planned = planned;
    m_path.follow({m_arc, 0, 0}, mayBreak, tuning, {frame.seconds});
    return m_path.offset().x == 0 ? planned
                                  : rotate(rotationAbout(axis, m_path.offset().x / kMetresPerDegree), planned);
}

} // namespace piton
