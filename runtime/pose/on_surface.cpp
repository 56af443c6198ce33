// The pose while climbing freely on a wall.
#include "runtime/character/wall.hpp"
#include "runtime/pose/limbs.hpp"

namespace piton {
namespace {

/// One hand and the opposite foot are a little higher, as a climber's are.
AnimatedLimbs builtInLimbs(const Tuning& t, double stretch) {
    constexpr double kStagger = 0.025; // Just enough to break the symmetry.
    constexpr double kFeetUp = 0.04;   // Above the lowest point that the rules probe, so that the knees stay bent.
    const double tall = t.body.height;
    const double hands = (kChestHeight + kHandsAbove - kStagger) * tall;
    const double feet = mix(hands, (kChestHeight - kFeetBelow + kFeetUp) * tall, stretch);
    const double stagger = kStagger * tall;
    return {{{{-kLimbsAside * tall, hands + stagger}, {kLimbsAside * tall, hands - stagger}}},
            {{{-kLimbsAside * tall, feet - stagger}, {kLimbsAside * tall, feet + stagger}}}};
}

Pose poseAt(const Env& env, const WallSpot& spot, const AnimatedLimbs& limbs) {
    const Tuning& t = env.tuning;
    const Vec3 onWall = feetOf(t, spot) - spot.normal * t.surface.standOff;
    // The hips tilt with the wall, and the spine leans back towards upright by a third of that.
    Pose pose{.hips = {onWall + spot.upwards() * (kHipHeight * t.body.height) +
                           spot.normal * std::max(t.pose.hipGap, t.surface.standOff),
                       lookRotation(-spot.normal, spot.upwards())},
              .lean = (slopeDegrees(spot.normal) - 90) / 3,
              .braced = true};
    const auto place = [&](const WallLimb& limb) {
        return plant(env, onWall + spot.along({limb.right, limb.up, 0}), spot.normal, limb.weight, t.surface.roughness);
    };
    for (std::size_t i = 0; i < 2; ++i) {
        pose.hands[i] = place(limbs.hands[i]);
        pose.feet[i] = place(limbs.feet[i]);
    }
    return pose;
}

/// Diagonal pairs move one after the other, so two limbs always hold. The cycle says which pair leads.
Pose steppingPose(const Actor& actor, const WallStep& step, double progress, double stretch) {
    constexpr double kLimbLift = 0.04; // How far a travelling limb arcs out, to clear small bumps.
    const Env& env = actor.env;
    const State& state = actor.state;
    const WallSpot spot = step.at(progress);
    const AnimatedLimbs limbs = builtInLimbs(env.tuning, stretch);
    Pose pose = poseAt(env, spot, limbs);
    // At twice the climbing speed, a dash has all four limbs off the wall.
    const double flight = state.mode == Mode::Dash
                              ? saturate(dashSpeed(env.tuning, state.surface.time) / (2 * env.tuning.climb.speed))
                              : 0;
    if (flight == 0 && (progress <= 0 || progress >= 1)) return pose;

    const Pose from = poseAt(env, step.from, limbs);
    const Pose to = poseAt(env, step.to, limbs);
    const Vec3 out = spot.normal * (kLimbLift * env.tuning.body.height);
    const auto move = [&](const LimbTarget& a, const LimbTarget& b, bool leads) {
        LimbTarget carried = mix(a, b, progress);
        carried.weight = 0;
        return mix(handOver(a, b, progress, leads ? 0 : kLastHandOver, out), carried, flight);
    };
    for (std::size_t i = 0; i < 2; ++i) {
        const bool leads = (i == 1) == state.surface.cycleB;
        pose.hands[i] = move(from.hands[i], to.hands[i], leads);
        pose.feet[i] = move(from.feet[i], to.feet[i], !leads);
    }
    return pose;
}

} // namespace

Pose restingPose(const Env& env, const WallSpot& spot, const Build& build) {
    return poseAt(env, spot, build.animated ? *build.animated : builtInLimbs(env.tuning, build.stretch));
}

Pose surfacePose(const Actor& actor, const Build& build) {
    const State& state = actor.state;
    const WallStep step = wallStepOf(actor);
    if (build.animated) return poseAt(actor.env, step.at(state.progress), *build.animated);
    Pose pose = steppingPose(actor, step, state.progress, build.stretch);
    const double cut = state.seen.stepCutAt;
    const double pause = actor.env.tuning.dash.pause;
    if (state.mode != Mode::Dash || cut <= 0 || cut >= 1 || state.surface.time >= pause) return pose;

    // The dash interrupted a step. During its wind-up, the limbs move in from where that step had left them.
    constexpr double kFeetLeave = 0.4; // A fraction of the wind-up: the feet wait until the hands have nearly arrived.
    const WallStep whole{step.from, {mix(step.from.chest, step.to.chest, 1 / cut), step.to.normal}};
    const Pose left = steppingPose(actor, whole, cut, build.stretch);
    for (std::size_t i = 0; i < 2; ++i) {
        pose.hands[i] = handOver(left.hands[i], pose.hands[i], state.surface.time / pause, 0, {});
        pose.feet[i] = handOver(left.feet[i], pose.feet[i], state.surface.time / pause, kFeetLeave, {});
    }
    return pose;
}

} // namespace piton
