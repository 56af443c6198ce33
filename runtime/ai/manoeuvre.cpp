// Steering through one move, from the press to the place where it ends.
#include "runtime/ai/steering.hpp"
#include "runtime/character/presses.hpp"

namespace piton {
namespace {

/// In seconds: longer than any fall that ends on ground, and than any other move.
constexpr double kLongestFlight = 4;
constexpr double kLongestMove = 60;

/// Rides on, and lets go where it is told to, or where something has stopped it.
Input rideZip(const Steering& s, const PlacedPosition& position) {
    constexpr double kSecondsToGetGoing = 0.5;
    const std::optional<double>& drop = s.step.manoeuvre.dropAlong;
    const bool isThere = drop && (position.along - *drop) * (position.reversed ? -1 : 1) >= 0;
    const bool hasStopped = s.actor.state.pace == 0 && s.progress.seconds > kSecondsToGetGoing;
    return {.climbUp = 1, .drop = isThere || hasStopped};
}

/// Pumps or brakes until the swing is as wide as it should be, and straight; then jumps off on the way up. So the
/// landing hardly depends on how the rope was caught.
Input swingOnRope(const Steering& s, const PlacedPosition& position, const Vec3& towards) {
    constexpr double kWidthTolerance = 0.015; // In the cosine of the widest angle.
    constexpr double kMostDrift = 0.25;       // In m/s: the most that the swing goes across its plane.
    constexpr double kDriftGain = 2;          // Stick for each m/s of that.
    const Tuning& t = s.actor.env.tuning;
    const Vec3& way = position.rope.way;
    const Vec3& velocity = s.actor.velocity;
    const double rope = std::max(t.body.radius, std::abs(position.along - pivotOf(position.anchor)));
    const double widest = -way.y - dot(velocity, velocity) / (2 * t.gravity * rope);
    const double angle = s.step.manoeuvre.swingAngle;
    const double shortfall = widest - cosDegrees(angle);
    const Vec3 aside = rightOf(towards);
    const double drift = std::abs(dot(velocity, aside)) + std::abs(dot(way, aside)) * std::sqrt(t.gravity * rope);
    const bool isReady = std::abs(shortfall) < kWidthTolerance && drift < kMostDrift;
    // It leaves as it passes half of the angle, which is about where a jump goes furthest.
    const double past = dot(way, towards) - sinDegrees(angle / 2);
    const double stride = dot(velocity, towards) * s.seconds / rope;
    if (isReady && past >= 0 && past < 2 * stride) return {.move = towards, .jump = true};
    const double pump = std::clamp(shortfall / kWidthTolerance, -1.0, 1.0) * (dot(velocity, towards) >= 0 ? 1 : -1);
    return {.move = towards * pump - aside * std::clamp(kDriftGain * dot(velocity, aside), -1.0, 1.0)};
}

Input heldNow(const Steering& s) {
    const Manoeuvre& manoeuvre = s.step.manoeuvre;
    RouteFollower::Progress& progress = s.progress;
    Input input = manoeuvre.input;
    input.move = rotate(progress.turn, input.move);
    input.look = rotate(progress.turn, input.look);
    if (s.status.clip) return {.move = progress.runsOn ? s.status.facing : Vec3{}};
    const auto position = s.status.mode == Mode::Anchor ? s.actor.positionOf(s.actor.state.grip) : std::nullopt;
    if (position && manoeuvre.rides)
        return runsDownhill(*position->anchor.type) ? rideZip(s, *position)
                                                    : swingOnRope(s, *position, heading(input.move));
    const bool isDue = progress.seconds + kTimerRounding >= manoeuvre.pressAfter;
    if (progress.hasPressed || !isDue) clearPresses(input);
    progress.hasPressed = progress.hasPressed || isDue;
    if (manoeuvre.then != 0 && progress.seconds + kTimerRounding >= manoeuvre.thenAfter) {
        setButtons(input, progress.hasPressedAgain ? manoeuvre.then & ~kPresses : manoeuvre.then);
        progress.hasPressedAgain = true;
    }
    if (progress.seconds + kTimerRounding < manoeuvre.moveAfter) input.move = {};
    return input;
}

/// A landing counts only if the character is still there once it has stopped.
bool isStillStopping(const Steering& s) {
    constexpr double kLeastSeconds = 0.03;
    constexpr double kMostSeconds = 0.25;
    constexpr double kStandstillSpeed = 0.01; // In m/s.
    const double since = s.progress.sinceArrival.value_or(0);
    s.progress.sinceArrival = since + s.seconds;
    return s.status.mode == Mode::Ground && !s.progress.runsOn && since < kMostSeconds &&
           (since < kLeastSeconds || length(s.status.velocity) > kStandstillSpeed);
}

bool isWhereItShouldBe(const Steering& s) {
    const RoutePlace& to = s.step.to;
    if (to.mode == Mode::Air) return true;
    if (to.mode != s.status.mode) return false;
    if (to.mode != Mode::Ground) return to.anchor == s.status.anchor;
    // How far it got over the ground depends on its speed, and the next walk makes up for that.
    const Tuning& t = s.actor.env.tuning;
    const Vec3 miss = s.frameOf(to).toWorld(to.point) - s.status.pose.position;
    return std::abs(miss.y) <= 2 * t.ground.stepHeight;
}

} // namespace

Steered steerManoeuvre(const Steering& s) {
    RouteFollower::Progress& progress = s.progress;
    if (progress.seconds == 0) {
        progress.modeBefore = s.status.mode;
        progress.bodyBefore = s.status.body;
        progress.turn = s.frameOf(s.step.from).rotation;
    }
    progress.isUnderWay =
        progress.isUnderWay || s.status.mode != progress.modeBefore || s.status.body != progress.bodyBefore;
    if (progress.isUnderWay && canStay(s.status.mode))
        return isStillStopping(s) ? Steered{} : Steered::endingIf(isWhereItShouldBe(s), FollowState::Astray);
    progress.sinceArrival.reset();
    const double overdue = progress.seconds + kTimerRounding - s.step.manoeuvre.startTimeout;
    if (!progress.isUnderWay && overdue >= 0 && progress.seconds > 0) return {FollowState::NotStarted};
    // With the stick centred, a move of the game's that rests will rest for ever.
    const bool isAdrift = s.status.mode == Mode::Own && s.status.canStay && s.step.manoeuvre.input.move == Vec3{};
    if (s.status.mode != Mode::Air && !isAdrift) progress.heldUntil = overdue;
    if (overdue >= kLongestMove || overdue - std::max(0.0, progress.heldUntil) >= kLongestFlight)
        return {FollowState::Astray};
    return Steered::holding(heldNow(s));
}

} // namespace piton
