// Climbing freely on a wall, one step at a time: start, move, settle.
#include "runtime/character/wall.hpp"

namespace piton {
namespace {

void setStep(Actor& actor, const WallSpot& from, const OnWall& to) {
    State& state = actor.state;
    state.body = actor.env.body(to.body) ? to.body : kStillBody;
    const Transform toBody = inverse(actor.env.poseUnder(state.body, to.spot.chest));
    state.surface.step = {from.movedBy(toBody), to.spot.movedBy(toBody)};
    state.progress = 0;
    state.seen.stepCutAt = 1;
}

void enterPhase(Actor& actor, ClimbPhase phase) {
    actor.state.surface.phase = phase;
    actor.state.surface.time = 0;
}

/// Grabs an anchor within reach. If the stick is pushed, the anchor must lie in that direction.
bool takeAnchor(Actor& actor, const WallSpot& spot, Vec3 stick) {
    const Vec3 feet = standingFeetOf(actor.env, spot);
    const auto position = findGrab(actor.env, feet + spot.along(stick) * longStep(actor.env.tuning), actor.facing);
    if (!position ||
        (stick != Vec3{} && dot(hangPoseAt(actor.env, *position).feet - feet, spot.along(stick)) < kSamePlace))
        return false;
    enterAnchor(actor, *position);
    return true;
}

/// Where no step is possible, tries to leave the wall: over the top, onto the ground, or onto an anchor.
bool leaveWall(Actor& actor, const WallSpot& spot, Vec3 stick, const Refusal& why) {
    constexpr double kUpOrDown = 0.5; // Low enough to take in the stick's diagonals.
    if (const auto mantle = stick.y > kUpOrDown ? planWallTop(actor.env, spot) : why) {
        enterMove(actor, *mantle);
        return true;
    }
    const bool roundsOff = stick.y > kUpOrDown && (why.rule == Rule::SurfaceMinSlope || why.rule == Rule::NoSurface);
    const auto ground = stick.y < -kUpOrDown || roundsOff ? planWallExit(actor.env, spot, roundsOff) : why;
    if (!ground) return takeAnchor(actor, spot, stick);
    actor.tell({.kind = EventKind::Release});
    actor.easeTo(ground->feet, actor.facing);
    enterGround(actor, ground->body);
    return true;
}

/// With the stick still held, one step runs into the next, with the other hand leading.
void moveOn(Actor& actor, double seconds) {
    State& state = actor.state;
    double left = advanceOnWall(actor, actor.env.tuning.climb.speed * seconds);
    if (state.progress < 1) return;
    if (state.sector == Direction::Any || !beginWallStep(actor, state.sector, longStep(actor.env.tuning)))
        return enterPhase(actor, ClimbPhase::Settle);
    state.surface.cycleB = !state.surface.cycleB;
    advanceOnWall(actor, left);
}

} // namespace

WallStep wallStepOf(const Actor& actor) {
    const Transform frame = actor.env.poseAt(actor.state.body, actor.state.surface.step.to.chest);
    return {actor.state.surface.step.from.movedBy(frame), actor.state.surface.step.to.movedBy(frame)};
}

bool beginWallStep(Actor& actor, Direction direction, double length) {
    const WallStep last = wallStepOf(actor);
    const Vec3 stick = stickOf(direction);
    auto next = planWallStep(actor.env, last.to, stick, length);
    if (!next && leaveWall(actor, last.to, stick, next.refusal())) return false;
    // On a rough wall, a spot may not be found again from the other side. So it may always retrace its last step.
    constexpr double kBackwards = 0.3; // A cosine: the stick is within about 70° of straight back.
    const bool wantsBack = dot(last.from.chest - last.to.chest, last.to.along(stick)) >
                           kBackwards * distance(last.from.chest, last.to.chest) + kSkin;
    if (!next && wantsBack && !proveWallStep(actor.env, {last.to, last.from}))
        next = OnWall{last.from, actor.state.body};
    if (!next) {
        actor.refuseOnce(next.refusal());
        return false;
    }
    setStep(actor, last.to, *next);
    actor.state.direction = direction;
    return true;
}

double advanceOnWall(Actor& actor, double metres) {
    constexpr double kAtEnd = 1e-9;      // In metres. Rounding must not leave a sliver of the step for the next frame.
    constexpr double kFastestFeet = 1.5; // How much faster than the chest the feet are drawn moving, at most.
    const WallStep step = wallStepOf(actor);
    const double length = step.length();
    const double left = metres - (1 - actor.state.progress) * length;
    actor.state.progress = left >= -kAtEnd ? 1 : actor.state.progress + metres / length;
    const WallSpot spot = step.at(actor.state.progress);
    const Vec3 feet = feetOf(actor.env.tuning, spot);
    const Vec3 swing = feet - actor.feet;
    // Over a bump the body tilts, and the feet swing further than the chest goes.
    actor.state.settle -= swing - limited(swing, kFastestFeet * metres + kSkin);
    actor.feet = feet;
    actor.facing = -heading(spot.normal);
    return std::max(0.0, left);
}

bool keepsHold(Actor& actor, double effort) {
    if (actor.env.tuning.stamina.enabled) actor.state.stamina = std::max(0.0, actor.state.stamina - effort);
    if (!actor.input.drop && actor.state.stamina > 0) return true;
    fall(actor, actor.input.drop ? EventKind::Release : EventKind::Exhausted, {});
    return false;
}

bool takeSurface(Actor& actor, Vec3 stick, Refusal& why) {
    const auto wall = actor.state.stamina > 0 ? findWall(actor.env, actor.feet, actor.facing, stick)
                                              : Refusal{.rule = Rule::NothingAhead};
    if (!wall && why.rule == Rule::NothingAhead) why = wall.refusal();
    if (!wall) return false;
    State& state = actor.state;
    state.mode = Mode::Surface;
    state.surface = {};
    setStep(actor, wall->spot, *wall);
    state.progress = 1;
    state.direction = Direction::Any;
    state.crouched = false;
    state.refusing = false;
    state.carry = {};
    state.momentum = {};
    actor.velocity = {};
    actor.easeTo(feetOf(actor.env.tuning, wall->spot), -heading(wall->spot.normal));
    actor.tell({.kind = EventKind::Grab});
    return true;
}

void watchWall(Actor& actor) {
    State& state = actor.state;
    const WallStep step = wallStepOf(actor);
    const auto hit = checkCoreFree(actor.env, step.at(state.progress));
    const auto why = hit || state.progress >= 1 ? hit : checkSpotFree(actor.env, step.to);
    if (!why) return;
    if (state.progress < 1) actor.tell({.kind = EventKind::Interrupted, .refusal = *why});
    if (hit) return fall(actor, EventKind::Release, *why);
    WallStep& own = state.surface.step;
    if (checkSpotFree(actor.env, step.from)) {
        // Shut in from both sides, it stays where it is.
        own.to = own.at(state.progress);
        state.seen.stepCutAt = state.progress;
        state.progress = 1;
    } else {
        std::swap(own.from, own.to);
        state.progress = 1 - state.progress;
        state.direction = oppositeOnWall(state.direction);
    }
    state.mode = Mode::Surface;
    enterPhase(actor, ClimbPhase::Move);
}

void stepSurface(Actor& actor, double seconds) {
    const Tuning& t = actor.env.tuning;
    State& state = actor.state;
    SurfaceState& surface = state.surface;
    if (!keepsHold(actor, surface.phase == ClimbPhase::Move ? t.stamina.drain * seconds : 0)) return;
    if (actor.input.grab && takeAnchor(actor, wallStepOf(actor).at(state.progress), {})) return;
    if ((actor.input.dash || actor.input.jump) && enterDash(actor)) return passOn(actor, seconds);

    const bool isIdle = surface.phase == ClimbPhase::Rest || surface.phase == ClimbPhase::Settle;
    if (isIdle && state.sector != Direction::Any && beginWallStep(actor, state.sector, longStep(t))) {
        // The wind-up is for a body at rest; one that is still settling is already under way.
        surface.cycleB = surface.phase == ClimbPhase::Settle && !surface.cycleB;
        enterPhase(actor, surface.phase == ClimbPhase::Rest ? ClimbPhase::Start : ClimbPhase::Move);
    }
    if (state.mode != Mode::Surface || surface.phase == ClimbPhase::Rest) return;
    if (surface.phase == ClimbPhase::Move) return moveOn(actor, seconds);
    const bool isStart = surface.phase == ClimbPhase::Start;
    surface.time += seconds;
    if (surface.time >= (isStart ? t.surface.startTime : t.surface.settleTime) - kTimerRounding)
        enterPhase(actor, isStart ? ClimbPhase::Move : ClimbPhase::Rest);
}

void describeClimb(const Actor& actor, Status& status) {
    const Tuning& t = actor.env.tuning;
    const State& state = actor.state;
    const WallStep step = wallStepOf(actor);
    const WallSpot spot = step.at(state.progress);
    const ClimbPhase phase = state.surface.phase;
    const bool dashes = state.mode == Mode::Dash;
    double speed = 0;
    double length = 0;
    if (dashes) {
        speed = dashSpeed(t, state.surface.time);
        length = t.dash.distance;
    } else if (phase != ClimbPhase::Rest) {
        speed = phase == ClimbPhase::Move ? t.climb.speed : 0;
        length = step.length();
    }
    const Vec3 velocity = stickOf(state.direction) * speed;
    status.climb = {.phase = phase,
                    .cycleB = state.surface.cycleB,
                    .direction = phase == ClimbPhase::Rest ? Direction::Any : state.direction,
                    .length = length,
                    .right = velocity.x,
                    .up = velocity.y};
    const double phaseTime = dashes                       ? t.dash.pause + t.dash.rise + t.dash.decay
                             : phase == ClimbPhase::Start ? t.surface.startTime
                                                          : t.surface.settleTime;
    status.progress = phase == ClimbPhase::Move && !dashes ? state.progress : saturate(state.surface.time / phaseTime);
    status.pose.rotation = rotationAbout(kUp, state.settleYaw) * lookRotation(-spot.normal, spot.upwards());
}

} // namespace piton
