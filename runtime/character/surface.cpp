// On a bare surface: start, move, settle.
#include "runtime/character/wall.hpp"

namespace piton {
namespace {

void setStep(Actor& actor, const WallSpot& from, const OnWall& to) {
    State& state = actor.state;
    state.body = actor.env.body(to.body) ? to.body : kStillBody;
    const Transform toBody = inverse(actor.env.body(state.body)->pose);
    state.surface.step = {from.movedBy(toBody), to.spot.movedBy(toBody)};
    state.progress = 0;
    state.seen.stepCutAt = 1;
}

void enterPhase(Actor& actor, ClimbPhase phase) {
    actor.state.surface.phase = phase;
    actor.state.surface.time = 0;
}

/// With a stick, only an anchor that lies that way.
bool takeAnchor(Actor& actor, const WallSpot& spot, Vec3 stick) {
    const Vec3 feet = standingFeetOf(actor.env, spot);
    const auto hold = findGrab(actor.env, feet + spot.along(stick) * longStep(actor.env.tuning), actor.facing);
    if (!hold || (stick != Vec3{} && dot(hangPoseAt(actor.env, *hold).feet - feet, spot.along(stick)) < kSamePlace))
        return false;
    enterAnchor(actor, *hold);
    return true;
}

bool leaveWall(Actor& actor, const WallSpot& spot, Vec3 stick, const Refusal& why) {
    if (const auto mantle = stick.y > 0.5 ? planWallTop(actor.env, spot) : why) {
        enterMove(actor, *mantle);
        return true;
    }
    const bool roundsOff = stick.y > 0.5 && (why.rule == Rule::SurfaceMinSlope || why.rule == Rule::NoSurface);
    const auto ground = stick.y < -0.5 || roundsOff ? planWallExit(actor.env, spot, roundsOff) : why;
    if (!ground) return takeAnchor(actor, spot, stick);
    actor.tell({.kind = EventKind::Release});
    actor.easeTo(ground->feet, actor.facing);
    enterGround(actor, ground->body);
    return true;
}

/// With the stick still held, one move runs into the next, on the other cycle.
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
    const Transform frame = actor.env.body(actor.state.body).value_or(BodyState{}).pose;
    return {actor.state.surface.step.from.movedBy(frame), actor.state.surface.step.to.movedBy(frame)};
}

bool beginWallStep(Actor& actor, Direction direction, double length) {
    const WallStep last = wallStepOf(actor);
    const Vec3 stick = stickOf(direction);
    auto next = planWallStep(actor.env, last.to, stick, length);
    if (!next && leaveWall(actor, last.to, stick, next.refusal())) return false;
    // On a rough wall, a spot may not be found again from the other side. The way that it came is always open.
    const bool wantsBack = dot(last.from.chest - last.to.chest, last.to.along(stick)) >
                           0.3 * distance(last.from.chest, last.to.chest) + kSkin;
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
    const WallStep step = wallStepOf(actor);
    const double length = step.length();
    const double left = metres - (1 - actor.state.progress) * length;
    actor.state.progress = left >= -1e-9 ? 1 : actor.state.progress + metres / length;
    const WallSpot spot = step.at(actor.state.progress);
    const Vec3 feet = feetOf(actor.env.tuning, spot);
    const Vec3 swing = feet - actor.feet;
    // Over a lump the body tilts, and the feet swing further than the chest goes.
    actor.state.settle -= swing - limited(swing, 1.5 * metres + kSkin);
    actor.feet = feet;
    actor.facing = -heading(spot.normal);
    return std::max(0.0, left);
}

bool keepsHold(Actor& actor, double effort) {
    if (actor.env.tuning.stamina.enabled) actor.state.stamina = std::max(0.0, actor.state.stamina - effort);
    if (!actor.input.drop && actor.state.stamina > 0) return true;
    actor.easeTo(standingFeetOf(actor.env, wallStepOf(actor).at(actor.state.progress)), actor.facing);
    letGo(actor, actor.input.drop ? EventKind::Release : EventKind::Exhausted);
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
    state.crouched = state.refusing = false;
    state.carry = actor.velocity = {};
    actor.easeTo(feetOf(actor.env.tuning, wall->spot), -heading(wall->spot.normal));
    actor.tell({.kind = EventKind::Grab});
    return true;
}

void stepSurface(Actor& actor, double seconds) {
    const Tuning& t = actor.env.tuning;
    State& state = actor.state;
    SurfaceState& surface = state.surface;
    if (!keepsHold(actor, surface.phase == ClimbPhase::Move ? t.stamina.drain * seconds : 0)) return;
    if (actor.input.grab && takeAnchor(actor, wallStepOf(actor).at(state.progress), {})) return;
    if ((actor.input.dash || actor.input.jump) && enterDash(actor)) return stepDash(actor, seconds);

    const bool isIdle = surface.phase == ClimbPhase::Rest || surface.phase == ClimbPhase::Settle;
    if (isIdle && state.sector != Direction::Any && beginWallStep(actor, state.sector, longStep(t))) {
        // The wind-up is for a body at rest; one that is still settling is already under way.
        surface.cycleB = surface.phase == ClimbPhase::Settle && !surface.cycleB;
        enterPhase(actor, surface.phase == ClimbPhase::Rest ? ClimbPhase::Start : ClimbPhase::Move);
    }
    if (state.mode != Mode::Surface || surface.phase == ClimbPhase::Rest) return;
    if (surface.phase == ClimbPhase::Move) return moveOn(actor, seconds);
    const bool isStart = surface.phase == ClimbPhase::Start;
    if ((surface.time += seconds) >= (isStart ? t.surface.startTime : t.surface.settleTime) - 1e-9)
        enterPhase(actor, isStart ? ClimbPhase::Move : ClimbPhase::Rest);
}

void describeClimb(const Actor& actor, Status& status) {
    const Tuning& t = actor.env.tuning;
    const State& state = actor.state;
    const WallStep step = wallStepOf(actor);
    const WallSpot spot = step.at(state.progress);
    const ClimbPhase phase = state.surface.phase;
    const bool dashes = state.mode == Mode::Dash;
    const Vec3 velocity = stickOf(state.direction) * (dashes                      ? dashSpeed(t, state.surface.time)
                                                      : phase == ClimbPhase::Move ? t.climb.speed
                                                                                  : 0);
    status.climb = {phase,
                    state.surface.cycleB,
                    phase == ClimbPhase::Rest ? Direction::Any : state.direction,
                    dashes                      ? t.dash.distance
                    : phase == ClimbPhase::Rest ? 0
                                                : step.length(),
                    velocity.x,
                    velocity.y};
    const double phaseTime = dashes                       ? t.dash.pause + t.dash.rise + t.dash.decay
                             : phase == ClimbPhase::Start ? t.surface.startTime
                                                          : t.surface.settleTime;
    status.progress = phase == ClimbPhase::Move && !dashes ? state.progress : saturate(state.surface.time / phaseTime);
    status.pose.rotation = rotationAbout(kUp, state.settleYaw) * lookRotation(-spot.normal, spot.upwards());
}

} // namespace piton
