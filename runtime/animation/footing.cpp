#include "runtime/animation/footing.hpp"

#include "runtime/animation/grasp.hpp"
#include "runtime/animation/hinges.hpp"

namespace piton {
namespace {

struct GroundUnder {
    double rise = 0;
    Vec3 normal = kUp;
};

/// The higher of the ground under the ankle and under the ball of the foot, carried on to under the ankle.
GroundUnder feelGround(const Cue& cue, const CollisionWorld& world, const Vec3& ankle, const Vec3& ball) {
    const Transform& place = cue.status.pose;
    const double reach = std::min(1.3 * cue.profile.ground.stepHeight, 0.6 * cue.skeleton.measures().leg);
    const double leastUpward = cosDegrees(cue.profile.ground.maxSlope + 5);
    std::optional<GroundUnder> found;
    for (const Vec3& point : {ankle, ball}) {
        const Vec3 level = place.toWorld(flat(point));
        const auto hit = world.raycast(level + up(reach), level - up(reach), Probe::Limb);
        if (!hit || hit->normal.y < leastUpward) continue;
        const Vec3 normal = rotate(inverse(place.rotation), hit->normal);
        const double rise = hit->point.y - level.y - dot(flat(ankle - point), normal) / normal.y;
        if (!found || rise > found->rise) found = {rise, normal};
    }
    return found.value_or(GroundUnder{});
}

double movedTowards(double value, double wanted, double most) {
    return value + std::clamp(wanted - value, -most, most);
}

} // namespace

// The foot is carried back by the character's own velocity, so that this holds on a moving body too.
void FootPlanter::holdStill(const Cue& cue, Foot& foot, const Vec3& ball, double planted) const {
    constexpr double kMostSlip = 0.2;   // In legs. Beyond it the foot is dragged.
    constexpr double kLeastSpeed = 0.3; // In m/s. At rest the feet go back to the animation's stance.
    constexpr double kRecoverySeconds = 0.08;
    foot.slip = foot.slip * (1 - saturate(cue.seconds / kRecoverySeconds));
    if (foot.ball && length(cue.velocity) > kLeastSpeed) {
        const Vec3 still =
            rotate(inverse(cue.status.pose.rotation) * m_facing, *foot.ball) - cue.velocity * cue.seconds;
        foot.slip = mix(foot.slip, limited(flat(still - ball), kMostSlip * cue.skeleton.measures().leg),
                        smoothStep(2 * planted - 0.5));
    }
    foot.ball = ball + foot.slip;
}

void FootPlanter::plant(const Cue& cue, const CollisionWorld* ground, BodyPose& pose) {
    constexpr double kSettleSeconds = 0.06;
    const Measures& m = cue.skeleton.measures();
    const double settling = saturate(cue.seconds / kSettleSeconds);
    const bool isOnFoot = cue.status.mode == Mode::Ground;
    std::array<Transform, 2> ankles;
    double lowest = m.leg;
    for (const std::size_t side : kSides) {
        Foot& foot = m_feet[side];
        ankles[side] = placeOf(pose, legOn(side).end());
        const Vec3 ball = ankles[side].toWorld(ballOffset(m));
        holdStill(cue, foot, ball, cue.planted[side]);
        ankles[side].position += foot.slip;
        GroundUnder under = ground ? feelGround(cue, *ground, ankles[side].position, ball + foot.slip) : GroundUnder{};
        // In a move, a foot is drawn to the ground only while its animation has it planted, and if that is near.
        if (!isOnFoot)
            under.rise = (under.rise - ball.y) * cue.planted[side] *
                         (1 - smoothStep(std::abs(under.rise - ball.y) / (0.4 * m.leg)));
        foot.rise = movedTowards(foot.rise, under.rise, 1.5 * cue.profile.move.settleSpeed * cue.seconds);
        foot.normal = unit(mix(foot.normal, under.normal, settling), kUp);
        ankles[side].position.y += foot.rise;
        const double nearGround = 1 - smoothStep(ball.y / (0.2 * m.leg));
        ankles[side].rotation = mix(Quat{}, rotationBetween(kUp, foot.normal), nearGround) * ankles[side].rotation;
        lowest = std::min(lowest, foot.rise);
    }
    m_facing = cue.status.pose.rotation;
    m_hipsRise = mix(m_hipsRise, isOnFoot ? lowest : 0, settling);
    pose[Bone::Hips].position.y += m_hipsRise;
    for (const std::size_t side : kSides) {
        HingedLimb leg(pose, legOn(side));
        leg.reach(ankles[side].position);
        leg.turnEnd(ankles[side].rotation);
    }
}

} // namespace piton
