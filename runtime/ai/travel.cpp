// Steering along the ground, an anchor or a surface.
#include "runtime/ai/steering.hpp"
#include "runtime/rules/footing.hpp"

namespace piton {
namespace {

/// The gentlest push of the stick that is safely outside its dead zone.
double creepingPush(const Tuning& t) {
    constexpr double kDeadZones = 1.1;
    return kDeadZones * t.climb.deadZone;
}

double turnTime(const Tuning& t) {
    return 180 / t.ground.turnSpeed;
}

/// How far to turn from the straight line, in degrees. One who is stuck tries each side in turn, and goes straight in
/// between.
double detourDegrees(double secondsWithoutProgress) {
    constexpr double kSecondsPerTry = 0.5;
    constexpr double kDegrees[] = {0, 75, 0, -75};
    return kDegrees[std::size_t((secondsWithoutProgress + kTimerRounding) / kSecondsPerTry) % std::size(kDegrees)];
}

/// Notes how far there is still to go, and returns for how long that has not shrunk by `least`.
double noteWayLeft(const Steering& s, double metres, double least) {
    RouteFollower::Progress& progress = s.progress;
    progress.sinceNearer += s.seconds;
    if (!progress.nearest || metres < *progress.nearest - least) {
        progress.nearest = metres;
        progress.sinceNearer = 0;
    }
    return progress.sinceNearer;
}

Steered headFor(const Steering& s, const Vec3& corner) {
    constexpr double kLeastProgress = 0.01; // In metres. Less than this is only sliding along an obstacle.
    constexpr double kSecondsUntilStuck = 3;
    constexpr double kPushWhenStopping = 0.6; // A fraction of the usual push, so as not to overshoot.
    const Tuning& t = s.actor.env.tuning;
    const Vec3 way = flat(corner - s.status.pose.position);
    const bool isOnFoot = s.status.mode == Mode::Ground;
    if (length(way) < (s.step.stops ? kSamePlace : t.body.radius / 2) && isOnFoot) return {FollowState::Arrived};
    const double stuckFor = noteWayLeft(s, length(way), kLeastProgress);
    if (stuckFor >= kSecondsUntilStuck - kTimerRounding)
        return Steered::endingIf(s.progress.nearest < t.body.radius && isOnFoot, FollowState::Stuck);
    // Slow down for a corner, or the character would swing wide and fall off a narrow top. A long step must not carry
    // it past.
    const double care = s.step.stops && !s.keepsPace ? kPushWhenStopping : 1;
    const double braking = std::sqrt(length(way) * t.ground.acceleration / 2) * care;
    const double push = std::clamp(std::min(braking, length(way) / s.seconds) / t.ground.speed, creepingPush(t), 1.0);
    return Steered::holding({.move = yawed(unit(way), detourDegrees(stuckFor)) * push});
}

} // namespace

Steered steerWalk(const Steering& s) {
    constexpr double kSecondsToStop = 0.05;
    const Tuning& t = s.actor.env.tuning;
    const Transform frame = s.frameOf(s.step.to);
    const Vec3 corner = frame.toWorld(s.step.to.point);
    const Vec3 facing = s.step.stops ? heading(rotate(frame.rotation, s.step.to.facing), {}) : Vec3{};
    if (!s.progress.sinceArrival) {
        // A character turns only while it moves, so it stops short, and turns while creeping over the last centimetres.
        // On a narrow top there may be no ground to do that from.
        const Vec3 before = corner - facing * (creepingPush(t) * t.ground.speed * turnTime(t));
        const bool hasRoom =
            before == corner || traceDown(s.actor.env, before, t.ground.stepHeight, t.ground.stepHeight);
        const Steered steered = headFor(s, hasRoom ? before : corner);
        if (steered.state != FollowState::Arrived || !s.step.stops) return steered;
    }
    const double since = s.progress.sinceArrival.value_or(0) + kTimerRounding;
    s.progress.sinceArrival = s.progress.sinceArrival.value_or(0) + s.seconds;
    const double turning = facing == Vec3{} ? 0 : turnTime(t);
    if (since < turning) return Steered::holding({.move = facing * creepingPush(t)});
    if (since < turning + kSecondsToStop) return {};
    // The walk compares places as seen from above, so it may have ended on another floor.
    const bool isOnFloor = std::abs(corner.y - s.status.pose.position.y) < 2 * t.ground.stepHeight;
    return Steered::endingIf(s.status.mode == Mode::Ground && isOnFloor, FollowState::Astray);
}

Steered steerShimmy(const Steering& s) {
    // Long enough for another character to get out of the way.
    constexpr double kSecondsUntilStuck = 1;
    const bool isOnIt = s.status.mode == Mode::Anchor && s.status.anchor == s.step.to.anchor;
    const auto position = isOnIt ? s.actor.positionOf(s.actor.state.grip) : std::nullopt;
    if (!position) return {FollowState::Astray};
    if (runsDownhill(*position->anchor.type)) return {FollowState::Arrived}; // Gravity decides there.
    const Overridden settings = settingsOn(s.actor.env, position->anchor);
    const Vec3 stick = stickTowards(settings.env(), *position, s.step.to.along, s.seconds);
    if (stick == Vec3{}) return {FollowState::Arrived};
    const double way = std::abs(s.step.to.along - position->along);
    const double left = position->anchor.closed() ? std::min(way, position->anchor.length() - way) : way;
    if (noteWayLeft(s, left, 0) > kSecondsUntilStuck) return {FollowState::Stuck};
    return Steered::holding({.climbRight = stick.x, .climbUp = stick.y});
}

Steered steerClimb(const Steering& s) {
    constexpr int kMostClimbingSteps = 10;
    constexpr double kRoundingFactor = 1.01;
    // A fraction of a climbing step. It is over a half, since from there another step would end no nearer.
    constexpr double kNearEnough = 0.6;
    const Tuning& t = s.actor.env.tuning;
    const Status& status = s.status;
    if (status.mode != Mode::Surface) return {FollowState::Astray};
    if (s.progress.seconds >= t.surface.startTime + kMostClimbingSteps * t.surface.moveTime)
        return {FollowState::Stuck};
    const Vec3 way =
        rotate(inverse(status.pose.rotation), s.frameOf(s.step.to).toWorld(s.step.to.point) - status.pose.position);
    const bool stepIsEnding =
        status.climb.phase != ClimbPhase::Start &&
        (status.climb.phase != ClimbPhase::Move ||
         (1 - status.progress) * status.climb.length <= t.climb.speed * s.seconds * kRoundingFactor);
    if (stepIsEnding && length(way) < kNearEnough * longStep(t)) return {FollowState::Arrived};
    const Vec3 stick = stickOf(sectorOf(way.x, way.y));
    return Steered::holding({.climbRight = stick.x, .climbUp = stick.y});
}

} // namespace piton
