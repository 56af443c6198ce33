// Jumping and falling.
#include "runtime/character/modes.hpp"
#include "runtime/character/presses.hpp"
#include "runtime/character/slide.hpp"
#include "runtime/rules/detect.hpp"

namespace piton {
namespace {

/// Applies steering and gravity to the velocity, and returns the displacement over the step.
Vec3 fly(Actor& actor, double seconds) {
    const Tuning& t = actor.env.tuning;
    const Vec3 before = actor.velocity;
    // Steering never brakes a flight that is already faster that way than the stick asks for.
    const Vec3 way = heading(actor.input.move, {});
    const double speed = actor.state.crouched ? t.ground.crouchSpeed : t.ground.speed;
    const Vec3 wanted = way * std::max(length(actor.input.move) * speed, dot(before, way));
    if (way != Vec3{}) actor.velocity += limited(wanted - flat(before), t.air.acceleration * seconds);
    actor.velocity.y = std::max(before.y - t.gravity * actor.input.gravityScale * seconds, -t.air.maxFallSpeed);
    return (before + actor.velocity) * (seconds / 2) - up(actor.carriedRise * seconds);
}

bool fallsTooFast(const Actor& actor) {
    return -actor.velocity.y > actor.env.tuning.air.maxCatchSpeed;
}

std::optional<AirGrab> findCatchAhead(const Actor& actor, Vec3 from) {
    const Released& released = actor.state.released;
    // A leap along a wall goes on facing it, whichever way the stick points.
    if (actor.state.momentum.leaps)
        if (const auto caught = findCatch(actor.env, from, actor.feet, actor.facing, released)) return caught;
    if (actor.input.move == Vec3{} && !actor.input.grab) return {};
    return findCatch(actor.env, from, actor.feet, heading(actor.input.move, actor.facing), released);
}

/// Spends the rest of a landing's step on the ground, so that a run has no hitch. An edge is left to the next step.
void runOn(Actor& actor, BodyId body, double seconds) {
    const double braking = actor.state.momentum.slides ? actor.env.tuning.ground.slideDeceleration : 0;
    actor.velocity -= limited(actor.velocity, braking * seconds);
    const Vec3 motion = actor.velocity * seconds;
    const Slide slide = slideOnFoot(actor.env, actor.feet, actor.height(), motion);
    const auto footing = settleDown(actor.env, slide.feet, actor.height(), length(motion) + 2 * kSkin);
    if (footing && footing->body == body) actor.feet = footing->feet;
}

void jumpIfInTime(Actor& actor, double seconds) {
    double& grace = actor.state.momentum.grace;
    if (grace > 0 && pressesJump(actor.input)) {
        if (leapFromLostHold(actor)) return;
        actor.velocity.y = std::max(actor.velocity.y, jumpSpeed(actor.env.tuning));
        noteJump(actor);
    }
    grace = std::max(0.0, grace - seconds);
    if (grace == 0) actor.state.momentum.hadHold = false;
}

/// A moving body is already where it will be when the call ends, so a fast lift seems to run into whoever has jumped
/// from it. This gives the character the lift's rise first, and leaves the rest of the flight to the substeps.
void keepAheadOfLift(Actor& actor, double seconds) {
    const Env& env = actor.env;
    const auto contact = actor.velocity.y > 0 ? env.overlap(env.capsuleAt(actor.feet, actor.height())) : std::nullopt;
    const double speed = contact ? env.velocityAt(contact->body, actor.feet).y : 0;
    const double rise = speed * seconds;
    // A rise of less than the body's height cannot pass through a ceiling without ending in it.
    if (rise <= 0 || rise >= actor.height() || env.overlap(env.capsuleAt(actor.feet + up(rise), actor.height())))
        return;
    actor.feet.y += rise;
    actor.carriedRise = speed;
}

} // namespace

void enterAir(Actor& actor, Vec3 ownVelocity) {
    const Vec3 inherited = actor.env.velocityAt(actor.state.body, actor.feet);
    actor.state.mode = Mode::Air;
    actor.state.body = kStillBody;
    actor.state.carry = flat(inherited);
    actor.state.momentum = {.slides = actor.state.momentum.slides};
    actor.carriedRise = inherited.y;
    actor.velocity = ownVelocity + up(inherited.y);
}

void noteJump(Actor& actor) {
    actor.state.sinceJump = 0;
    actor.state.momentum.grace = 0;
    actor.tell({.kind = EventKind::Jump});
}

void jump(Actor& actor) {
    enterAir(actor, flat(actor.velocity) + up(jumpSpeed(actor.env.tuning)));
    noteJump(actor);
}

void leapOff(Actor& actor, Vec3 ownVelocity) {
    letGo(actor, EventKind::Release, ownVelocity);
    actor.state.momentum.leaps = true;
    noteJump(actor);
}

void carryThroughAir(Actor& actor, double seconds) {
    keepAheadOfLift(actor, seconds);
    if (actor.state.carry == Vec3{}) return;
    const Slide slide =
        slideInAir(actor.env, actor.feet, actor.height(), actor.state.carry * seconds, actor.state.carry);
    actor.feet = slide.feet;
    // Only the static level takes speed away. A wall of the train that it jumped from is moving along with it.
    if (slide.wall && slide.wall->body == kStillBody) actor.state.carry = flat(slide.velocity);
}

bool catchHold(Actor& actor, Vec3 from, bool hasMetWall) {
    const Tuning& t = actor.env.tuning;
    if (fallsTooFast(actor)) {
        if (actor.input.grab && !actor.isPressEarly)
            actor.refuse({Rule::AirMaxCatchSpeed, -actor.velocity.y, t.air.maxCatchSpeed, actor.feet});
        return false;
    }
    if (const auto caught = t.air.grab ? findCatchAhead(actor, from) : std::nullopt) {
        actor.feet = caught->feet;
        enterAnchor(actor, caught->hold);
        return true;
    }
    Refusal why;
    return (actor.input.grab || (actor.state.momentum.leaps && hasMetWall)) && takeSurface(actor, {}, why);
}

bool mantleAutomatically(Actor& actor) {
    const Tuning& t = actor.env.tuning;
    const bool forwardHeld =
        actor.input.move != Vec3{} && dot(heading(actor.input.move), actor.facing) >= cosDegrees(t.detect.angle);
    if (t.air.mantle == AirMantle::Off || !forwardHeld || actor.state.sinceJump < t.air.mantleDelay - kTimerRounding ||
        fallsTooFast(actor))
        return false;
    const auto move =
        detectMove(actor.env, {.feet = actor.feet,
                               .facing = actor.facing,
                               .reach = t.body.radius + t.air.reach,
                               .lowest = t.air.mantleMinHeight,
                               .highest = t.air.mantle == AirMantle::All ? t.mantle.maxHeight : t.mantle.shortHeight,
                               .actions = kMantle,
                               .isOffGround = true,
                               .gait = actor.gait()});
    if (!move || actor.state.released.covers(actor.env, move->ledge)) return false;
    const double height = move->ledge.point.y - actor.feet.y;
    const bool looksAtIt = -dot(heading(actor.look(), {}), move->ledge.normal) >= cosDegrees(t.air.lookAngle);
    if (height > t.mantle.shortHeight && !(looksAtIt && t.air.mantle == AirMantle::All)) return false;
    enterMove(actor, *move);
    return true;
}

void land(Actor& actor, BodyId body, Vec3 impact) {
    const auto& ground = actor.env.tuning.ground;
    const Vec3 ofGround = actor.env.velocityAt(body, actor.feet);
    const Vec3 level = flat(actor.velocity + actor.state.carry - ofGround);
    bool& slides = actor.state.momentum.slides;
    slides = slides && length(level) > ground.speed;
    // The legs keep up with a sprint of its own, but not with a train that it has jumped from.
    const double most = std::max(ground.speed, std::min(length(flat(actor.velocity)), ground.sprintSpeed));
    actor.velocity = slides ? level : limited(level, most);
    enterGround(actor, body);
    actor.tell({.kind = EventKind::Land, .speed = std::max(0.0, ofGround.y - impact.y)});
}

Flight flyBy(Actor& actor, Vec3 motion) {
    const Vec3 from = actor.feet;
    const Slide slide = slideInAir(actor.env, from, actor.height(), motion, actor.velocity);
    if (slide.wall) actor.bump(*slide.wall, -dot(actor.velocity, slide.wall->normal));
    actor.feet = slide.feet;
    actor.velocity = slide.velocity;
    if (slide.floor) return {slide.wall, slide.floor->body, slide.unspent};
    // If walls stopped most of the fall, the character may be wedged between them.
    const bool isHeldUp = motion.y < 0 && slide.wall && from.y - slide.feet.y < -motion.y / 4;
    const auto wedge = isHeldUp ? wedgedAt(actor.env, actor.feet, actor.height()) : std::nullopt;
    return {slide.wall, wedge ? std::optional(wedge->body) : std::nullopt};
}

void stepAir(Actor& actor, double seconds) {
    const Env& env = actor.env;
    const Vec3 before = actor.feet;
    getClear(actor);
    hideSnap(actor, before, seconds);
    if (actor.state.crouched && !actor.input.crouch)
        actor.state.crouched = env.overlap(env.standing(actor.feet)).has_value();
    if (!actor.state.momentum.leaps || actor.input.facing != Vec3{})
        turnWithStick(actor, seconds);
    else if (flat(actor.velocity) == Vec3{} && actor.velocity.y < 0)
        actor.state.released = {}; // A leap straight up may come down on what it left.
    jumpIfInTime(actor, seconds);
    if (actor.state.mode != Mode::Air || mantleAutomatically(actor)) return passOn(actor, seconds);

    const Vec3 from = actor.feet;
    const Vec3 motion = fly(actor, seconds);
    const Vec3 impact = motion / seconds + up(actor.carriedRise);
    const Flight flight = flyBy(actor, motion);
    actor.state.sinceJump = std::min(kLongAgo, actor.state.sinceJump + seconds);
    if (catchHold(actor, from, flight.wall.has_value()) || !flight.ground) return;
    land(actor, *flight.ground, impact);
    if (flight.unspent > 0) runOn(actor, *flight.ground, flight.unspent * seconds);
}

} // namespace piton
