// The pose on a bare wall.
#include "runtime/character/wall.hpp"
#include "runtime/pose/limbs.hpp"

namespace piton {
namespace {

/// One hand and the opposite foot are a little higher, as a climber's are.
AnimatedLimbs builtInLimbs(const Tuning& t) {
    const double tall = t.body.height, hands = (kChestHeight + kHandsAbove - 0.025) * tall,
                 feet = (kChestHeight - kFeetBelow + 0.04) * tall, stagger = 0.025 * tall;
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
    for (std::size_t i = 0; i < 2; ++i) pose.hands[i] = place(limbs.hands[i]), pose.feet[i] = place(limbs.feet[i]);
    return pose;
}

} // namespace

Pose surfacePose(const Actor& actor, const AnimatedLimbs* animated) {
    const Env& env = actor.env;
    const State& state = actor.state;
    const WallStep step = wallStepOf(actor);
    const WallSpot spot = step.at(state.progress);
    const AnimatedLimbs limbs = animated ? *animated : builtInLimbs(env.tuning);
    Pose pose = poseAt(env, spot, limbs);
    if (animated || state.progress <= 0 || state.progress >= 1) return pose;

    // Diagonal pairs move one after the other, so two limbs always hold. The cycle says which pair leads.
    const Pose from = poseAt(env, step.from, limbs), to = poseAt(env, step.to, limbs);
    const Vec3 out = spot.normal * (0.04 * env.tuning.body.height);
    const double flight = state.mode == Mode::Dash
                              ? saturate(dashSpeed(env.tuning, state.surface.time) / (2 * env.tuning.climb.speed))
                              : 0;
    const auto move = [&](LimbTarget carried, const LimbTarget& a, const LimbTarget& b, bool leads) {
        carried.weight = 0;
        return mix(handOver(a, b, state.progress, leads ? 0 : 0.45, out), carried, flight);
    };
    for (std::size_t i = 0; i < 2; ++i) {
        const bool leads = (i == 1) == state.surface.cycleB;
        const auto gliding = [&](const LimbTarget& a, const LimbTarget& b) { return mix(a, b, state.progress); };
        pose.hands[i] = move(gliding(from.hands[i], to.hands[i]), from.hands[i], to.hands[i], leads);
        pose.feet[i] = move(gliding(from.feet[i], to.feet[i]), from.feet[i], to.feet[i], !leads);
    }
    return pose;
}

} // namespace piton
