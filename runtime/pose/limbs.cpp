#include "runtime/pose/limbs.hpp"

namespace piton {

Stride strideAt(double travelled, double stride, bool second) {
    const double fraction = strideCycleAt(second ? travelled + stride / 2 : travelled, stride);
    const double swing = std::max(0.0, 2 * fraction - 1);
    return {travelled + (kStrideLead - fraction + swing) * stride, 1 - liftAt(swing), swing};
}

LimbTarget plant(const Env& env, const Vec3& onPlane, const Vec3& normal, double weight, double reach) {
    const auto hit = env.ray(onPlane + normal * reach, onPlane - normal * reach, Probe::Limb);
    return hit ? LimbTarget{hit->point, hit->normal, weight} : LimbTarget{onPlane, normal, 0};
}

LimbTarget mix(const LimbTarget& a, const LimbTarget& b, double fraction) {
    return {mix(a.position, b.position, fraction), unit(mix(a.normal, b.normal, fraction), b.normal),
            mix(a.weight, b.weight, fraction)};
}

LimbTarget handOver(const LimbTarget& from, const LimbTarget& to, double fraction, double begin, const Vec3& out) {
    const double swing = smoothStep((fraction - begin) / kHandOverSpan);
    const double lift = liftAt(swing);
    LimbTarget limb = mix(from, to, swing);
    limb.position += out * lift;
    limb.weight *= 1 - lift;
    return limb;
}

Pose mix(const Pose& a, const Pose& b, double fraction) {
    Pose pose{.hips = mix(a.hips, b.hips, fraction),
              .lean = mix(a.lean, b.lean, fraction),
              .braced = fraction < 0.5 ? a.braced : b.braced};
    for (std::size_t i = 0; i < 2; ++i) {
        pose.hands[i] = mix(a.hands[i], b.hands[i], fraction);
        pose.feet[i] = mix(a.feet[i], b.feet[i], fraction);
    }
    return pose;
}

Pose shifted(Pose pose, const Vec3& by) {
    for (std::size_t i = 0; i < 2; ++i) {
        pose.hands[i].position += by;
        pose.feet[i].position += by;
    }
    pose.hips.position += by;
    return pose;
}

Pose movedBy(Pose pose, const Transform& by) {
    for (auto* limbs : {&pose.hands, &pose.feet})
        for (LimbTarget& limb : *limbs)
            limb = {by.toWorld(limb.position), rotate(by.rotation, limb.normal), limb.weight};
    pose.hips = by * pose.hips;
    return pose;
}

Pose standingPose(const Env& env, const Vec3& feet, const Vec3& facing, double height) {
    // Upright, the hands hang beside the thighs, just outside the shoulders.
    constexpr double kHandAside = 0.15;
    constexpr double kHandHeight = 0.5;
    constexpr double kHandAhead = 0.03;
    // For each unit of stoop: the hips sink and go back, while the chest and hands go forwards to keep the balance.
    constexpr double kHipDrop = 0.72;
    constexpr double kHipsBack = 0.25;
    constexpr double kLeanDegrees = 130;
    constexpr double kHandDrop = 0.6;
    constexpr double kHandReach = 0.4;

    const double tall = env.tuning.body.height;
    const double stoop = 1 - height / tall;
    const Vec3 right = rightOf(-facing);
    Pose pose{.hips = {feet + up((kHipHeight - kHipDrop * stoop) * tall) - facing * (kHipsBack * stoop * tall),
                       lookRotation(facing)},
              .lean = kLeanDegrees * stoop};
    for (std::size_t i = 0; i < 2; ++i) {
        pose.feet[i] = {feet + right * (sideOf(i) * kHalfStance * tall), kUp};
        pose.hands[i] = {feet + right * (sideOf(i) * kHandAside * tall) + up((kHandHeight - kHandDrop * stoop) * tall) +
                             facing * ((kHandAhead + kHandReach * stoop) * tall),
                         right * -sideOf(i)};
    }
    return pose;
}

Pose poseOf(const Context& context, const Character& character, const AnimatedLimbs* animated) {
    return poseOf(Actor(context, CharacterAccess::load(character)), {animated});
}

static Pose uprightPose(const Actor& actor, const Build& /*build*/) {
    return standingPose(actor.env, actor.shownFeet(), actor.shownFacing(), actor.height());
}

static Pose ownPose(const Actor& actor, const Build& build) {
    const OwnMove* move = actor.ownMove();
    if (!move) return uprightPose(actor, build);
    // A Mover that is const only reads.
    const Mover mover(const_cast<Actor&>(actor), actor.state.own.index);
    Pose pose = standingPose(actor.env, {}, kForward, actor.height());
    move->show(mover, pose);
    return movedBy(pose, mover.frame());
}

Pose poseOf(const Actor& actor, const Build& build) {
    static constexpr Pose (*kPosers[])(const Actor&, const Build&) = {
#define PITON_MODE(id, name, traits, locate, step, pack, pose, ...) pose,
#include "runtime/profile/move_table.inc"
    };
    const State& state = actor.state;
    if (actor.lost) return uprightPose(actor, build);
    Pose pose = kPosers[state.row()](actor, build);
    if (state.isFree()) return pose;
    pose = changingOver(actor, pose, build);
    // The hands are on the anchor at once; the rest of the body is still easing towards it.
    pose.hips.position += state.settle;
    for (LimbTarget& foot : pose.feet) foot.position += state.settle * (1 - foot.weight);
    return pose;
}

} // namespace piton
