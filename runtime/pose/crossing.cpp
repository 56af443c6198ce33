// The pose in a vault, a mantle or a lowering. It goes by where the body is in relation to the lip, not by the time,
// so it also fits a game's own curve.
#include "runtime/pose/limbs.hpp"

namespace piton {

Pose crossingPose(const Actor& actor) {
    const Env& env = actor.env;
    const Move& move = actor.state.move;
    const Transform since = env.body(move.ledge.body).value_or(BodyState{}).pose * inverse(move.frame);
    const Vec3 lip = since.toWorld(move.ledge.point), normal = heading(rotate(since.rotation, move.ledge.normal)),
               right = rightOf(normal);
    const double tall = env.tuning.body.height, share = actor.state.progress;
    const bool lowers = move.kind == MoveKind::Lower;
    const double below = lip.y - actor.feet.y, out = dot(actor.feet - lip, normal);
    const double fromLow = smoothStep((lowers ? 1 - share : share) / 0.2),
                 toEnd = smoothStep(((lowers ? 1 - share : share) - 0.72) / 0.28);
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
        pose.hands[i] = mix(mix(pose.hands[i], {palm, kUp, 1}, hangsAtLowEnd ? 1 : fromLow), free, release);
        // A vault swings both legs to one side; a mantle brings one knee up first.
        if (move.kind == MoveKind::Vault)
            pose.feet[i].position += (right * (0.25 * tall) + up(0.06 * tall)) * fold;
        else
            pose.feet[i].position += (i == 0 ? up(0.14 * tall * saturate(below / (0.1 * tall))) -
                                                   normal * (0.12 * tall * saturate(out / env.standOff()))
                                             : normal * (0.08 * tall * fold)) *
                                     fromLow;
    }
    return mix(pose, standingPose(env, actor.feet, actor.facing, endHeight), toEnd);
}

} // namespace piton
