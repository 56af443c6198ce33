// The pose in a vault, a mantle or a lowering. It depends mostly on where the character is relative to the lip,
// rather than on time, so it also fits a game's own root motion.
#include "runtime/character/wall.hpp"
#include "runtime/pose/limbs.hpp"
#include "runtime/profile/traits.hpp"
#include "runtime/rules/path.hpp"

namespace piton {
namespace {

// Times, as fractions of the move, counted from its low end: the start of a mantle, or the end of a lowering.
constexpr double kReachForLipTime = 0.2; ///< The hands get onto the top early, since they carry the weight.
constexpr double kLeaveHangTime = 0.25;  ///< The hanging pose fades out a little after that.
constexpr double kStandUpFrom = 0.72;    ///< When the built-in vault begins to land.
constexpr double kStandUpTime = 0.28;    ///< The rest of the move.

struct PoseAtRest {
    Pose pose;
    Vec3 feet;
};

/// The hang or the climb that a mantle or a change-over began from, or that a lowering ends in.
std::optional<PoseAtRest> attachedAt(const Actor& actor, const Vec3& lowEnd, const Vec3& facing, const Build& build) {
    const Env& env = actor.env;
    const State& state = actor.state;
    const Mode before = state.seen.cameFrom;
    const bool isLowering = state.playsMove() && lowers(state.move.kind);
    const auto onWall = [&](const WallSpot& spot) {
        return PoseAtRest{restingPose(env, spot, build), feetOf(env.tuning, spot)};
    };
    std::optional<PoseAtRest> found;
    const bool isOnAnchor = isLowering || before == Mode::Anchor;
    if (const auto position = isOnAnchor ? actor.positionOf(isLowering ? state.target : state.grip) : std::nullopt) {
        const Overridden settings = settingsOn(env, position->anchor);
        found = {anchorPose(settings.env(), *position, state.seen.brace, false, build),
                 hangPoseAt(settings.env(), *position).feet};
    } else if (isLowering) {
        if (const auto wall = findWall(env, lowEnd, facing)) found = onWall(wall->spot);
    } else if (isSurfaceMode(before)) {
        found = onWall(wallStepOf(actor).to);
    }
    // After `unpack`, the remembered anchor or wall may be somewhere else altogether.
    return found && distance(found->feet, lowEnd) < env.tuning.body.height ? found : std::nullopt;
}

/// Blends out of a hang. As `fraction` goes from 0 to 1 the hands let go one after the other, and everything else moves
/// with the character.
Pose leaving(const Actor& actor, const PoseAtRest& from, const Pose& to, double fraction) {
    constexpr double kSecondHandLeaves = 0.25; // Soon after the first, since the character is already moving.
    constexpr double kHandLift = 0.03;         // Enough to clear the lip.
    constexpr double kFootReleaseRate = 3;     // Planted feet let go in the first third, before the legs overstretch.
    const Pose carried = shifted(from.pose, actor.feet - from.feet);
    Pose pose = mix(carried, to, smoothStep(fraction));
    for (std::size_t i = 0; i < 2; ++i) {
        pose.hands[i] = handOver(from.pose.hands[i], to.hands[i], fraction, i == 0 ? 0 : kSecondHandLeaves,
                                 up(kHandLift * actor.env.tuning.body.height));
        const LimbTarget& planted = from.pose.feet[i];
        const LimbTarget free{carried.feet[i].position, planted.normal, 0};
        pose.feet[i] = mix(mix(planted, free, planted.weight > 0 ? smoothStep(kFootReleaseRate * fraction) : 1),
                           to.feet[i], smoothStep(fraction));
    }
    return pose;
}

/// Where the character is relative to the lip that it crosses.
struct AtLip {
    Vec3 lip;        ///< In the world as it is now.
    Vec3 handTarget; ///< Where the palms rest on the top.
    Vec3 normal;     ///< Out of the wall.
    double below;    ///< Metres from the feet up to the lip.
    double out;      ///< Metres from the lip out to the feet. Negative over the top.
    double fromLow;  ///< Rises from 0 to 1 as the character leaves the low end of the move.
    double fold;     ///< From 0 (upright) to 1 (folded over the hands).
    bool hangsAtLowEnd;
};

void foldOverLip(const Env& env, const AtLip& at, Pose& pose) {
    constexpr double kHipDrop = 0.34;    // Fully folded, the hips are nearly on the heels.
    constexpr double kHipsToWall = 0.06; // In front of the wall, the hips pull in to bring the weight over the hands.
    constexpr double kReachingLeanDegrees = 12; // A slight lean towards the lip.
    constexpr double kFoldedLeanDegrees = 55;   // Enough more to bring the shoulders over the hands.
    const double tall = env.tuning.body.height;
    pose.hips.position += up(-kHipDrop * tall * at.fold) -
                          at.normal * (kHipsToWall * tall * at.fromLow * saturate(at.out / env.standOff()));
    pose.lean = kReachingLeanDegrees * at.fromLow + kFoldedLeanDegrees * at.fold;
}

void putHandsOnLip(const Actor& actor, const AtLip& at, Pose& pose) {
    // The hands let go once the feet have passed them, and are free before the arms would trail behind.
    constexpr double kReleaseFrom = 0.05;
    constexpr double kReleaseOver = 0.12;
    // Free hands are held wide and ahead of the hips, for balance.
    constexpr double kFreeHandAside = 0.17;
    constexpr double kFreeHandAhead = 0.2;
    const double tall = actor.env.tuning.body.height;
    const Vec3 right = rightOf(at.normal);
    const double release = smoothStep((-at.out - kReleaseFrom * tall) / (kReleaseOver * tall));
    const double planted = at.hangsAtLowEnd ? 1 - liftAt(at.fromLow) : 1;
    for (std::size_t i = 0; i < 2; ++i) {
        const Vec3 palm =
            mix(at.lip, at.handTarget, at.hangsAtLowEnd ? at.fromLow : 1) + right * (sideOf(i) * kHalfShoulders * tall);
        const LimbTarget free{pose.hips.position + right * (sideOf(i) * kFreeHandAside * tall) +
                                  actor.facing * (kFreeHandAhead * tall),
                              kUp, 0};
        pose.hands[i] = mix(mix(pose.hands[i], {palm, kUp, planted}, at.hangsAtLowEnd ? 1 : at.fromLow), free, release);
    }
}

/// A vault swings both legs to one side.
void swingLegsAside(const Env& env, const AtLip& at, Pose& pose) {
    constexpr double kFeetAside = 0.25; // Well outside the supporting arm.
    constexpr double kFeetLift = 0.06;  // Visibly clear of the top.
    const double tall = env.tuning.body.height;
    for (LimbTarget& foot : pose.feet)
        foot.position += (rightOf(at.normal) * (kFeetAside * tall) + up(kFeetLift * tall)) * at.fold;
}

/// A mantle brings the left knee up first, while the right leg trails.
void raiseOneKnee(const Env& env, const AtLip& at, Pose& pose) {
    constexpr double kLeadFootLift = 0.14;     // About one stair higher than the other foot.
    constexpr double kLiftFadesOver = 0.1;     // The lift fades just below the lip, so that the foot lands on the top.
    constexpr double kLeadFootToWall = 0.12;   // About half of the way from the capsule's axis to the wall.
    constexpr double kTrailingFootBack = 0.08; // A counterweight to the folded chest.
    const double tall = env.tuning.body.height;
    const Vec3 lift = up(kLeadFootLift * tall * saturate(at.below / (kLiftFadesOver * tall)));
    pose.feet[0].position +=
        (lift - at.normal * (kLeadFootToWall * tall * saturate(at.out / env.standOff()))) * at.fromLow;
    pose.feet[1].position += at.normal * (kTrailingFootBack * tall * at.fold) * at.fromLow;
}

} // namespace

Pose changingOver(const Actor& actor, const Pose& to, const Build& build) {
    const double fraction = actor.state.seen.changeOver;
    const auto from = fraction < 1 ? attachedAt(actor, actor.feet, actor.facing, build) : std::nullopt;
    return from ? leaving(actor, *from, to, fraction) : to;
}

Pose crossingPose(const Actor& actor, const Build& build) {
    // The fold begins when the lip is at about waist height, where pulling turns into pushing.
    constexpr double kFoldFrom = 0.62;
    // The hands start for the lip from this far away, and are on it when the body has come this much nearer.
    constexpr double kReachFrom = 0.8;
    constexpr double kReachOver = 0.5;
    // A lip above this fraction of `body.handHeight` is held with straight arms, as in a hang.
    constexpr double kNearlyHanging = 0.9;

    const Env& env = actor.env;
    const Move& move = actor.state.move;
    const double tall = env.tuning.body.height;
    const bool isLowering = lowers(move.kind);
    // A lowering is posed as a mantle played backwards.
    const double upwards = isLowering ? 1 - actor.state.progress : actor.state.progress;
    const Transform sincePlanned = actor.sincePlanned();
    const Vec3 lowEnd = sincePlanned.toWorld(isLowering ? move.landing : move.start);

    AtLip at{};
    at.lip = sincePlanned.toWorld(move.ledge.point);
    at.handTarget = sincePlanned.toWorld(move.ledgeTarget);
    at.normal = heading(rotate(sincePlanned.rotation, move.ledge.normal));
    at.below = at.lip.y - actor.feet.y;
    at.out = dot(actor.feet - at.lip, at.normal);
    at.fromLow = smoothStep(upwards / kReachForLipTime);
    // A run takes off long before the lip is within reach.
    if (carriesRun(move)) at.fromLow *= smoothStep((kReachFrom - at.out / tall) / kReachOver);
    at.fold = smoothStep(1 - at.below / (kFoldFrom * tall)) * at.fromLow;
    at.hangsAtLowEnd = at.lip.y - lowEnd.y > kNearlyHanging * env.tuning.body.handHeight;

    Pose pose = standingPose(env, actor.feet, actor.facing, tall);
    foldOverLip(env, at, pose);
    putHandsOnLip(actor, at, pose);
    if (landsBeyond(move.kind))
        swingLegsAside(env, at, pose);
    else
        raiseOneKnee(env, at, pose);

    const double endHeight = move.endsCrouched ? env.tuning.body.crouchHeight : tall;
    pose = mix(pose, standingPose(env, actor.feet, actor.facing, endHeight),
               smoothStep((upwards - kStandUpFrom) / kStandUpTime));
    const double outOfHang = upwards / kLeaveHangTime;
    const auto attached = outOfHang < 1 ? attachedAt(actor, lowEnd, -at.normal, build) : std::nullopt;
    return attached ? leaving(actor, *attached, pose, outOfHang) : pose;
}

} // namespace piton
