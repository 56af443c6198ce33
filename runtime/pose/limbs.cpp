#include "runtime/pose/limbs.hpp"

namespace piton {

Stride strideAt(double way, double stride, bool second) {
    const double cycles = way / stride + (second ? 0.75 : 0.25);
    const double fraction = cycles - std::floor(cycles);
    const double swing = std::max(0.0, 2 * fraction - 1);
    return {way + (0.25 - fraction + swing) * stride, 1 - 4 * swing * (1 - swing)};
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
    const double swing = smoothStep((fraction - begin) / 0.55);
    const double lift = 4 * swing * (1 - swing);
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

Pose standingPose(const Env& env, const Vec3& feet, const Vec3& facing, double height) {
    const double tall = env.tuning.body.height;
    const double stoop = 1 - height / tall;
    const Vec3 right = rightOf(-facing);
    Pose pose{
        .hips = {feet + up((kHipHeight - 0.72 * stoop) * tall) - facing * (0.25 * stoop * tall), lookRotation(facing)},
        .lean = 130 * stoop};
    for (std::size_t i = 0; i < 2; ++i) {
        pose.feet[i] = {feet + right * (sideOf(i) * kHalfStance * tall), kUp};
        pose.hands[i] = {feet + right * (sideOf(i) * 0.15 * tall) + up((0.5 - 0.6 * stoop) * tall) +
                             facing * ((0.03 + 0.4 * stoop) * tall),
                         right * -sideOf(i)};
    }
    return pose;
}

Pose poseOf(const Context& context, const Character& character, const AnimatedLimbs* animated) {
    const Actor actor(context, CharacterAccess::load(character));
    const State& state = actor.state;
    std::optional<Pose> pose;
    if (!actor.lost && state.playsMove())
        pose = crossingPose(actor, animated);
    else if (!actor.lost && state.isOnSurface())
        pose = surfacePose(actor, animated);
    else if (const auto between = state.mode == Mode::Transition ? actor.transition() : std::nullopt)
        pose = transitionPose(actor, *between);
    else if (const auto hold = state.mode == Mode::Anchor ? actor.positionOf(state.grip) : std::nullopt)
        pose = holdPose(settingsOn(actor.env, hold->anchor).env(), *hold, state.seen.brace,
                        state.sector != Direction::Any, animated);
    if (!pose) return standingPose(actor.env, actor.shownFeet(), actor.shownFacing(), actor.height());
    pose = changingOver(actor, *pose, animated);
    // The hands are on their hold at once; the rest of the body is still easing towards it.
    pose->hips.position += state.settle;
    for (LimbTarget& foot : pose->feet) foot.position += state.settle * (1 - foot.weight);
    return *pose;
}

} // namespace piton
