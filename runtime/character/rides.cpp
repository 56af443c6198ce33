// On an anchor where gravity moves the character: down a zip line, or to and fro on a rope.
#include "runtime/character/modes.hpp"
#include "runtime/character/presses.hpp"
#include "runtime/character/slide.hpp"

namespace piton {
namespace {

/// In m/s. Resting against an obstacle is not reported in every step, as running into it is.
constexpr double kLeastBump = 0.5;
/// In metres. Nearer to its top a rope swings as if it were this long, or it would swing without bound.
constexpr double kShortestPendulum = 0.5;

/// Returns true if a press has let go, with this velocity.
bool leaveOnPress(Actor& actor, const Env& env, Vec3 velocity) {
    // A press that was made before the catch was for the catch.
    if (actor.isPressEarly) return false;
    if (pressesJump(actor.input))
        leapOff(actor, velocity + up(env.tuning.climb.hopSpeed));
    else if (actor.input.drop)
        letGo(actor, EventKind::Release, velocity);
    return actor.state.mode != Mode::Anchor;
}

void reportBlocked(Actor& actor, const Hit& hit, double speed) {
    actor.bump(hit, speed);
    if (speed > kLeastBump) actor.refuse({.rule = Rule::PathBlocked, .at = hit.point, .body = hit.body});
}

bool isTakenAhead(const Env& env, const PlacedPosition& position, double way) {
    const double room = elbowRoom(env.tuning) / 2;
    const PlacedPosition ahead{position.anchor, position.along + std::copysign(room, way)};
    return way != 0 && env.context.shared && env.context.shared->isTaken(claimAt(env, ahead), room);
}

void moveTo(Actor& actor, const PlacedPosition& position, const HangPose& hangPose) {
    actor.state.grip = gripOf(position);
    actor.feet = hangPose.feet;
    actor.facing = -hangPose.normal;
}

/// The speed along a zip line after this long. Where the line is too flat to run, the stick goes on hand over hand.
double paceAfter(const Actor& actor, const Env& env, const PlacedPosition& position, double seconds) {
    constexpr double kSteepestHaul = 0.3; // The Y of the line's direction.
    const Tuning& t = env.tuning;
    const double slope = position.anchor.at(position.along).tangent.y;
    const double forwards = position.reversed ? -1 : 1;
    const double pace = actor.state.pace - (t.gravity * slope + t.zip.drag * actor.state.pace) * seconds;
    const double haul = actor.input.climbUp * climbingSpeed(t, actor.input.sprint) * position.anchor.type->speed;
    if (haul > 0 && pace * forwards < haul && slope * forwards < kSteepestHaul) return haul * forwards;
    return std::clamp(pace, -t.zip.maxSpeed, t.zip.maxSpeed);
}

double lengthOf(const PlacedPosition& onRope) {
    return std::max(kShortestPendulum, std::abs(onRope.along - pivotOf(onRope.anchor)));
}

/// One stick often feeds both `move` and the climbing stick. It then pumps, and climbs while `sprint` is held.
bool climbsRope(const Input& input) {
    return input.climbUp != 0 && input.freeHand == Hand::None && (input.move == Vec3{} || input.sprint);
}

/// Swings the rope on, and updates the velocity.
void swing(Actor& actor, const Env& env, PlacedPosition& position, double seconds) {
    // A swing that would go too high slows on its way up as under this many times gravity, and so has no sudden stop.
    constexpr double kBraking = 3;
    const Tuning& t = env.tuning;
    Vec3& way = position.rope.way;
    const double room = std::max(0.0, lengthOf(position) * (-way.y - cosDegrees(t.rope.maxAngle)));
    const double speedToTop = std::sqrt(2 * t.gravity * room);
    Vec3 push = climbsRope(actor.input) ? Vec3{} : actor.input.move * t.rope.pump;
    if (length(actor.velocity) >= speedToTop && dot(push, actor.velocity) > 0) push = {};
    Vec3 velocity = withoutPart(actor.velocity + (push - up(t.gravity)) * seconds, way) * (1 - t.rope.drag * seconds);
    if (velocity.y > 0) velocity = limited(velocity, std::sqrt(kBraking) * speedToTop);
    const Vec3 next = unit(way * lengthOf(position) + velocity * seconds, way);
    if (next.y > way.y && -next.y < cosDegrees(t.rope.maxAngle)) {
        actor.velocity = {};
        return;
    }
    way = next;
    actor.velocity = unit(withoutPart(velocity, way)) * length(velocity);
}

/// What the body, or the rope above it, would meet on the way from one hang to the next.
std::optional<Hit> findSnag(const Env& env, const Placed& rope, const HangPose& from, const HangPose& to) {
    if (const auto hit = env.sweep(env.standing(from.feet, kSlimming), to.feet - from.feet)) return hit;
    // Its top is as a rule tied round something.
    const Vec3 pivot = rope.at(pivotOf(rope)).point;
    const auto meets = [&](const Vec3& grip) {
        return env.ray(grip, pivot + limited(grip - pivot, kShortestPendulum));
    };
    auto hit = distance(to.grip, pivot) > kShortestPendulum ? meets(to.grip) : std::nullopt;
    if (!hit || meets(from.grip)) return {};
    hit->normal = unit(from.grip - to.grip);
    return hit;
}

void climbRope(Actor& actor, const Env& env, const PlacedPosition& position, double seconds) {
    const Placed& rope = position.anchor;
    // With both sticks held, `sprint` only says which of them counts.
    const bool hurries = actor.input.sprint && actor.input.move == Vec3{};
    const double speed = actor.input.climbUp * climbingSpeed(env.tuning, hurries) * rope.type->speed;
    const double pace = pivotOf(rope) == 0 ? -speed : speed;
    PlacedPosition next = position;
    next.along = clampAlong(rope, position.along + pace * seconds);
    const HangPose to = hangPoseAt(env, next);
    const bool moves = next.along != position.along && !isTakenAhead(env, position, pace);
    if (moves && !env.sweep(env.standing(actor.feet, kSlimming), to.feet - actor.feet)) {
        actor.state.pace = pace;
        return moveTo(actor, next, to);
    }
    if (const auto topOut = speed > 0 ? planTopOut(env, position) : Refusal{}) return enterMove(actor, *topOut);
    const Vec3 raised = actor.feet + up(kMargin);
    if (speed < 0 && settleDown(env, raised, env.tuning.body.height, env.tuning.ground.stepHeight))
        letGo(actor, EventKind::Release, actor.velocity);
}

void beginSwing(Actor& actor, PlacedPosition& position, Vec3 velocity) {
    const Placed& rope = position.anchor;
    const Vec3 pivot = rope.at(pivotOf(rope)).point;
    position.rope.way = unit(rope.at(position.along).point - pivot, -kUp);
    if (actor.state.mode == Mode::Air) {
        // The rope gives way to the hands, so that the body flies on without a jolt.
        const Vec3 toHands = actor.feet + up(actor.env.tuning.body.handHeight) - pivot;
        const bool isBelow = -unit(toHands).y > cosDegrees(actor.env.tuning.rope.maxAngle);
        if (isBelow) position.rope.way = unit(toHands);
        if (isBelow)
            position.along = clampAlong(rope, std::abs(pivotOf(rope) - std::min(length(toHands), rope.length())));
    }
    position.rope.facing = actor.facing;
    actor.velocity = withoutPart(velocity, position.rope.way);
}

} // namespace

void beginRide(Actor& actor, PlacedPosition& position, Vec3 velocity) {
    velocity -= actor.env.velocityAt(position.anchor.frame.body, actor.feet);
    if (swings(*position.anchor.type)) return beginSwing(actor, position, velocity);
    position = positionFacing(position.anchor, position.along, actor.facing);
    actor.state.pace = dot(velocity, position.anchor.at(position.along).tangent);
}

void stepZip(Actor& actor, const Env& env, const PlacedPosition& position, const HangPose& /*hangPose*/,
             double seconds) {
    State& state = actor.state;
    const Placed& line = position.anchor;
    const Vec3 velocity = line.at(position.along).tangent * state.pace;
    const double pace = paceAfter(actor, env, position, seconds);
    const double wanted = position.along + (state.pace + pace) / 2 * seconds;
    const bool isPastEnd = !line.closed() && (position.reversed ? wanted < 0 : wanted > line.length());
    if (leaveOnPress(actor, env, velocity)) return passOn(actor, seconds);

    PlacedPosition next = position;
    next.along = clampAlong(line, wanted);
    const HangPose to = hangPoseAt(env, next);
    const auto hit = env.sweep(env.standing(actor.feet, kSlimming), to.feet - actor.feet);
    if (hit ? isWalkable(env, hit->normal) : isPastEnd) {
        // It flies off the end, or runs out on ground that has come up to its feet.
        letGo(actor, EventKind::Release, velocity);
        state.momentum.grace = env.tuning.input.coyoteTime;
        return passOn(actor, seconds);
    }
    if (hit) reportBlocked(actor, *hit, std::abs(state.pace));
    const bool isStopped = hit || next.along == position.along || isTakenAhead(env, position, pace);
    state.pace = isStopped ? 0 : pace;
    if (!isStopped) moveTo(actor, next, to);
}

void stepRope(Actor& actor, const Env& env, const PlacedPosition& position, const HangPose& from, double seconds) {
    if (leaveOnPress(actor, env, actor.velocity)) return passOn(actor, seconds);
    actor.state.pace = 0;
    PlacedPosition held = position;
    const bool turns = actor.input.move == Vec3{} || actor.input.sprint;
    const double turnSpeed = env.tuning.ground.turnSpeed / 4; // There is nothing to push against.
    if (turns && actor.input.climbRight != 0)
        held.rope.facing = heading(yawed(actor.facing, -actor.input.climbRight * turnSpeed * seconds));
    PlacedPosition swung = held;
    swing(actor, env, swung, seconds);
    if (const auto snag = findSnag(env, position.anchor, from, hangPoseAt(env, swung))) {
        reportBlocked(actor, *snag, -dot(actor.velocity, snag->normal));
        actor.velocity =
            withoutPart(actor.velocity, unit(withoutPart(snag->normal, held.rope.way), unit(actor.velocity)));
    } else {
        held = swung;
    }
    moveTo(actor, held, hangPoseAt(env, held));
    if (climbsRope(actor.input)) climbRope(actor, env, held, seconds);
}

} // namespace piton
