// The pose in a vault, a mantle or a lowering. It goes by where the body is in relation to the lip, not by the time,
// so it also fits a game's own curve.
#include "runtime/character/wall.hpp"
#include "runtime/pose/limbs.hpp"

namespace piton {
namespace {

struct PoseAtRest {
    Pose pose;
    Vec3 feet;
};

/// The hang or the climb that a mantle or a change-over began from, or that a lowering ends in.
std::optional<PoseAtRest> attachedAt(const Actor& actor, const Vec3& lowEnd, const Vec3& facing,
                                     const AnimatedLimbs* animated) {
    const Env& env = actor.env;
    const State& state = actor.state;
    const Mode before = state.seen.cameFrom;
    const bool lowers = state.playsMove() && state.move.kind == MoveKind::Lower;
    const auto onWall = [&](const WallSpot& spot) {
        return PoseAtRest{restingPose(env, spot, animated), feetOf(env.tuning, spot)};
    };
    std::optional<PoseAtRest> found;
    if (const auto hold =
            lowers || before == Mode::Anchor ? actor.positionOf(lowers ? state.target : state.grip) : std::nullopt) {
        const Overridden settings = settingsOn(env, hold->anchor);
        found = {holdPose(settings.env(), *hold, state.seen.brace, false, animated),
                 hangPoseAt(settings.env(), *hold).feet};
    } else if (lowers) {
        if (const auto wall = findWall(env, lowEnd, facing)) found = onWall(wall->spot);
    } else if (isSurfaceMode(before)) {
        found = onWall(wallStepOf(actor).to);
    }
    // After `unpack`, what it remembers may be of another place.
    return found && distance(found->feet, lowEnd) < env.tuning.body.height ? found : std::nullopt;
}

/// As `share` goes from 0 to 1 the hands leave their holds one after the other, and the rest goes with the body.
Pose leaving(const Actor& actor, const PoseAtRest& from, const Pose& to, double fraction) {
    const Pose carried = shifted(from.pose, actor.feet - from.feet);
    Pose pose = mix(carried, to, smoothStep(fraction));
    for (std::size_t i = 0; i < 2; ++i) {
        pose.hands[i] = handOver(from.pose.hands[i], to.hands[i], fraction, i == 0 ? 0 : 0.25,
                                 up(0.03 * actor.env.tuning.body.height));
        const LimbTarget& planted = from.pose.feet[i];
        const LimbTarget free{carried.feet[i].position, planted.normal, 0};
        pose.feet[i] = mix(mix(planted, free, planted.weight > 0 ? smoothStep(3 * fraction) : 1), to.feet[i],
                           smoothStep(fraction));
    }
    return pose;
}

} // namespace

Pose changingOver(const Actor& actor, const Pose& to, const AnimatedLimbs* animated) {
    const double fraction = actor.state.seen.changeOver;
    const auto from = fraction < 1 ? attachedAt(actor, actor.feet, actor.facing, animated) : std::nullopt;
    return from ? leaving(actor, *from, to, fraction) : to;
}

Pose crossingPose(const Actor& actor, const AnimatedLimbs* animated) {
    const Env& env = actor.env;
    const Move& move = actor.state.move;
    const Transform since = env.body(move.ledge.body).value_or(BodyState{}).pose * inverse(move.frame);
    const Vec3 lip = since.toWorld(move.ledge.point);
    const Vec3 normal = heading(rotate(since.rotation, move.ledge.normal));
    const Vec3 right = rightOf(normal);
    const double tall = env.tuning.body.height;
    const double fraction = actor.state.progress;
    const bool lowers = move.kind == MoveKind::Lower;
    const double below = lip.y - actor.feet.y;
    const double out = dot(actor.feet - lip, normal);
    const double fromLow = smoothStep((lowers ? 1 - fraction : fraction) / 0.2);
    const double toEnd = smoothStep(((lowers ? 1 - fraction : fraction) - 0.72) / 0.28);
    const double endHeight = move.endsCrouched ? env.tuning.body.crouchHeight : tall;

    // The nearer the feet come to the lip, the more the body folds over its hands.
    const double fold = smoothStep(1 - below / (0.62 * tall)) * fromLow;
    Pose pose = standingPose(env, actor.feet, actor.facing, tall);
    pose.hips.position += up(-0.34 * tall * fold) - normal * (0.06 * tall * fromLow * saturate(out / env.standOff()));
    pose.lean = 12 * fromLow + 55 * fold;

    const bool hangsAtLowEnd =
        lip.y - since.toWorld(lowers ? move.landing : move.start).y > 0.9 * env.tuning.body.handHeight;
    const double release = smoothStep((-out - 0.05 * tall) / (0.12 * tall));
    for (std::size_t i = 0; i < 2; ++i) {
        const Vec3 palm = mix(lip, since.toWorld(move.ledgeTarget), hangsAtLowEnd ? fromLow : 1) +
                          right * (sideOf(i) * kHalfShoulders * tall);
        const LimbTarget free{pose.hips.position + right * (sideOf(i) * 0.17 * tall) + actor.facing * (0.2 * tall), kUp,
                              0};
        const double planted = hangsAtLowEnd ? 1 - 4 * fromLow * (1 - fromLow) : 1;
        pose.hands[i] = mix(mix(pose.hands[i], {palm, kUp, planted}, hangsAtLowEnd ? 1 : fromLow), free, release);
        // A vault swings both legs to one side; a mantle brings one knee up first.
        if (move.kind == MoveKind::Vault)
            pose.feet[i].position += (right * (0.25 * tall) + up(0.06 * tall)) * fold;
        else
            pose.feet[i].position += (i == 0 ? up(0.14 * tall * saturate(below / (0.1 * tall))) -
                                                   normal * (0.12 * tall * saturate(out / env.standOff()))
                                             : normal * (0.08 * tall * fold)) *
                                     fromLow;
    }
    pose = mix(pose, standingPose(env, actor.feet, actor.facing, endHeight), toEnd);
    const double sinceLow = (lowers ? 1 - fraction : fraction) / 0.25;
    const auto attached = sinceLow < 1
                              ? attachedAt(actor, since.toWorld(lowers ? move.landing : move.start), -normal, animated)
                              : std::nullopt;
    return attached ? leaving(actor, *attached, pose, sinceLow) : pose;
}

} // namespace piton
