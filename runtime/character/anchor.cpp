// Attached to an anchor: moving along it, and deciding to leave it.
#include "runtime/character/modes.hpp"
#include "runtime/character/presses.hpp"
#include "runtime/character/slide.hpp"
#include "runtime/character/wall.hpp"
#include "runtime/rules/detect.hpp"
#include "runtime/rules/grip.hpp"
#include "runtime/rules/live_lip.hpp"

namespace piton {
namespace {

/// What one step on an anchor works with. `env` has the anchor's overrides applied to its settings.
struct Attached {
    Actor& actor;
    Env env;
    PlacedPosition position;
    HangPose hangPose;
    double seconds = 0;
    bool isSearchDue = true; ///< See kSearchPause.

    Stance stance() const { return position.anchor.type->stance; }
};

bool tryTransition(const Attached& a, Wish wish, Refusal& why) {
    wish.isLive = a.isSearchDue || wish.leap;
    const auto transition = chooseTransition(a.env, a.position, wish);
    if (!transition && a.isSearchDue) a.actor.state.searchPause = kSearchPause;
    if (transition)
        enterTransition(a.actor, a.env, wish.leap ? *transition : keepingPace(a.env, *transition));
    else if (why.rule == Rule::NoLink)
        why = transition.refusal();
    return bool(transition);
}

bool tryTopOut(const Attached& a, Refusal& why) {
    const auto move = planTopOut(a.env, a.position);
    if (move)
        enterMove(a.actor, *move);
    else if (why.rule == Rule::NoLink && move.refusal().rule != Rule::NothingAhead)
        why = move.refusal();
    return bool(move);
}

bool tryStepOff(const Attached& a, const Verdict<Footing>& footing) {
    if (!footing) return false;
    a.actor.tell({.kind = EventKind::Release, .anchor = a.position.anchor.ref()});
    a.actor.easeTo(footing->feet, a.actor.facing);
    enterGround(a.actor, footing->body);
    return true;
}

/// The same place on another anchor, with the limbs in the same part of their stride.
PlacedPosition handedOver(const PlacedPosition& from, PlacedPosition to) {
    to.stridePhase = from.stridePhase + from.along - to.along;
    return to;
}

/// The position `metres` further along, or nothing at the end. A ledge runs on into a live lip, if there is one.
/// `share` is set to how much of the way there was room for.
std::optional<PlacedPosition> furtherAlong(const Attached& a, double metres, double& share) {
    // At the anchor's end, clamping leaves only rounding: a tiny fraction of the move, or a tiny distance.
    constexpr double kStuckFraction = 1e-4;
    constexpr double kStuckMetres = 1e-9;
    PlacedPosition next = a.position;
    next.along = clampAlong(next.anchor, next.along + metres);
    const double gained = std::abs(next.along - a.position.along);
    double way = std::copysign(1.0, metres);
    const bool isAtEnd = endOf(a.position) * metres > 0;
    const bool looksBeyond =
        (isAtEnd || gained < std::abs(metres) - kStuckMetres) && (a.isSearchDue || !a.actor.state.refusing);
    if (const auto beyond = looksBeyond ? lipBeyond(a.env, next.anchor, way) : std::nullopt) {
        next = handedOver(next, *beyond);
        next.along = clampAlong(next.anchor, next.along + way * (std::abs(metres) - gained));
        return next;
    }
    if (isAtEnd || gained < kStuckFraction * std::abs(metres) + kStuckMetres) return {};
    if (!next.anchor.closed() && gained < std::abs(metres) - kStuckMetres) share = gained / std::abs(metres);
    return next;
}

/// A live lip gives way to a baked ledge once both hands are on that.
void adoptBakedLedge(const Attached& a, const PlacedPosition& live) {
    const auto baked = anchorAt(a.env, live.anchor.at(live.along), Stance::Hang, kHalfHand);
    if (!baked || baked->anchor.length() == 0 || endOf(*baked) != 0) return;
    const HangPose hangPose = hangPoseAt(settingsOn(a.env, baked->anchor).env(), *baked);
    if (checkPosition(a.env, *baked, hangPose, kSlimming)) return;
    a.actor.easeTo(hangPose.feet, -hangPose.normal);
    a.actor.state.grip = gripOf(handedOver(live, *baked));
}

/// Returns false at the end of the anchor, or if an obstacle or another character is in the way.
bool moveAlong(const Attached& a, double metres, Refusal& why) {
    const Env& env = a.env;
    double share = 1;
    const auto further = furtherAlong(a, metres, share);
    if (!further) return false;
    const PlacedPosition& next = *further;
    const HangPose hangPose = hangPoseAt(env, next);
    const double gap = a.actor.surfaceNear(hangPose.grip, kSameLip).gap();
    if (const auto gone = checkStillThere(env, next.anchor, hangPose.grip, gap)) {
        why = *gone;
        return false;
    }
    const double room = elbowRoom(env.tuning) / 2;
    const PlacedPosition ahead{a.position.anchor, a.position.along + std::copysign(room, metres)};
    if (env.context.shared && env.context.shared->isTaken(claimAt(env, ahead), room)) {
        why = {.rule = Rule::Taken, .at = hangPose.grip};
        return false;
    }
    if (const auto hit = env.sweep(env.standing(a.hangPose.feet, kSlimming), hangPose.feet - a.hangPose.feet)) {
        why = {.rule = Rule::PathBlocked, .at = hit->point, .body = hit->body};
        return false;
    }
    // At a bend in the anchor the feet swing further than the hands move. The excess is smoothed out.
    const Vec3 swing = hangPose.feet - a.actor.feet;
    const Vec3 smooth = limited(swing, 2 * std::abs(metres));
    a.actor.state.settle -= swing - smooth;
    a.actor.feet = hangPose.feet;
    a.actor.easeTo(hangPose.feet, isUnderfoot(a.stance()) ? -hangPose.normal : a.actor.facing);
    a.actor.facing = -hangPose.normal;
    a.actor.state.grip = gripOf(next);
    a.actor.state.pace = metres / a.seconds;
    if (next.anchor.isLive()) adoptBakedLedge(a, next);
    passOn(a.actor, (1 - share) * a.seconds);
    return true;
}

/// Does the first thing that the stick could mean and the rules allow.
void onStick(const Attached& a) {
    // The cosine of just over 22.5°, which is half a sector: the stick's sector is the one that the anchor runs in.
    constexpr double kSquarelyAlong = 0.92;
    Actor& actor = a.actor;
    const Direction sector = actor.state.sector;
    const Vec3 stick = stickOf(sector);
    const double run = dot(stick, stickAlong(a.position, a.hangPose));
    const bool isAlong = std::abs(run) >= kDiagonalDot;
    const bool isSideways = sector == Direction::Left || sector == Direction::Right;
    const bool isSquarelyAlong = std::abs(run) > kSquarelyAlong || (isAlong && isSideways);
    Refusal why{.rule = Rule::NoLink, .at = a.hangPose.grip};

    if (actor.input.grab && sector == Direction::Up && tryTopOut(a, why)) return;
    if (!isSquarelyAlong && tryTransition(a, {.direction = sector, .exact = true}, why)) return;
    const double speed = climbingSpeed(a.env.tuning, actor.input.sprint) * a.position.anchor.type->speed;
    const double push = std::min(1.0, std::sqrt(squared(actor.input.climbRight) + squared(actor.input.climbUp)));
    if (isAlong && moveAlong(a, std::copysign(push * speed * a.seconds, run), why)) return;
    if (isSquarelyAlong && tryTransition(a, {.direction = sector, .exact = true}, why)) return;
    if (sector == Direction::Up && tryTopOut(a, why)) return;
    if ((isUnderfoot(a.stance()) ? isAlong : sector == Direction::Down) &&
        tryStepOff(a, planStepOff(a.env, a.position)))
        return;
    if (isFixedClimb(a.stance()) && isSideways && tryStepOff(a, planStepAside(a.env, a.position, stick.x))) return;
    if (tryTransition(a, {.direction = sector}, why)) return;
    if (isUnderfoot(a.stance()) || !takeSurface(actor, stick, why)) actor.refuseOnce(why);
}

/// Whether a refusal leaves it open that the player meant to jump at nothing. One of a hold that is taken or shut off
/// does not.
bool isOutOfRange(const Refusal& why) {
    return why.rule == Rule::NoLink || why.rule == Rule::ClimbLeapSide || why.rule == Rule::ClimbLeapUp ||
           why.rule == Rule::ClimbLeapDown || why.rule == Rule::ClimbReach;
}

bool tryFreeLeap(const Attached& a) {
    Actor& actor = a.actor;
    const Tuning& t = a.env.tuning;
    const Direction sector = actor.state.sector;
    const bool goesBack = sector == Direction::Any || sector == Direction::Down;
    // A second press on the way up to a ledge must not throw the character off it.
    if (actor.isPressEarly && sector == Direction::Any) return false;
    if (t.climb.freeLeap != FreeLeap::All && !(goesBack && t.climb.freeLeap == FreeLeap::Back)) return false;
    const Vec3 stick = goesBack ? Vec3{} : stickOf(sector);
    const Vec3 way = goesBack ? a.hangPose.normal : rightOf(a.hangPose.normal) * stick.x;
    if (goesBack) actor.easeTo(actor.feet, way);
    leapOff(actor, way * t.climb.leapSpeed + up(stick.y < 0 ? 0 : jumpSpeed(t)));
    return true;
}

/// Whether a ledge is known to lead onto its top, so that `jump` means that even while it is blocked.
bool leadsUp(const Placed& anchor) {
    return !anchor.isLive() && (anchor.record().actions & (kMantle | kClimbOver));
}

Wish leapAskedFor(const State& state) {
    return {.direction = state.sector == Direction::Any ? Direction::Back : state.sector, .leap = true};
}

// What `jump` does on each stance where it has no link to take. `why` says why there is none.

void jumpOffBeam(const Attached& a, Refusal& /*why*/) {
    a.actor.velocity = a.actor.input.move * a.env.tuning.ground.speed;
    jump(a.actor);
}

void swingOffBar(const Attached& a, Refusal& /*why*/) {
    constexpr double kSwingRise = 0.5; // Upward speed for each unit of forward speed: a take-off at about 27°.
    const double forwards = stickOf(a.actor.state.sector).y < 0 ? -1 : 1;
    letGo(a.actor, EventKind::Release, (a.actor.facing * forwards + up(kSwingRise)) * a.env.tuning.climb.swingSpeed);
}

void leapFromWall(const Attached& a, Refusal& why) {
    Actor& actor = a.actor;
    const Direction sector = actor.state.sector;
    const bool hasNoLink = isOutOfRange(why);
    const bool mayMeanUp = actor.input.jump && (sector == Direction::Any || sector == Direction::Up);
    if (mayMeanUp && tryTopOut(a, why)) return;
    if (hasNoLink && !(mayMeanUp && leadsUp(a.position.anchor)) && tryFreeLeap(a)) return;
    // On the way to the end of an anchor, the place to leap from may be a hand's width further on.
    const double run = dot(stickOf(sector), stickAlong(a.position, a.hangPose));
    const bool isOnItsWay = std::abs(run) >= kDiagonalDot && endOf(a.position) * run <= 0;
    if (hasNoLink && isOnItsWay && deferPress(actor, a.seconds)) return onStick(a);
    actor.refuse(why);
}

constexpr void (*kJumpsByStance[])(const Attached&, Refusal&) = {
#define PITON_STANCE(id, name, traits, strides, feet, step, jump, ...) jump,
#include "runtime/profile/move_table.inc"
};

void onJump(const Attached& a) {
    Refusal why{.rule = Rule::NoLink, .at = a.hangPose.grip};
    if (!a.actor.input.jump || !tryTransition(a, leapAskedFor(a.actor.state), why))
        kJumpsByStance[std::size_t(a.stance())](a, why);
}

/// The step on an anchor along which only the player moves the character.
void stepHeld(Actor& actor, const Env& env, const PlacedPosition& position, const HangPose& hangPose, double seconds) {
    const Attached attached{actor, env, position, hangPose, seconds, actor.state.searchPause == 0};
    if (actor.state.searchPause > 0) --actor.state.searchPause;
    actor.state.pace = 0;
    if (actor.input.drop)
        letGo(actor, EventKind::Release);
    else if (pressesJump(actor.input))
        onJump(attached);
    else if (actor.state.sector != Direction::Any && actor.input.freeHand == Hand::None)
        onStick(attached);
    if (!canStay(actor.state.mode)) passOn(actor, seconds);
}

constexpr StanceStep* kStepsByStance[] = {
#define PITON_STANCE(id, name, traits, strides, feet, step, ...) step,
#include "runtime/profile/move_table.inc"
};

/// Swings the feet onto the wall if there is one in front of the knees, and off it if not.
void updateBrace(Actor& actor, const Env& env, const AnchorType& type, const HangPose& hangPose, double seconds) {
    constexpr double kBraceRate = 4; // Per second, so the swing takes a quarter of a second.
    const Vec3 knees = hangPose.feet + rotate(hangPose.tilt, up(env.tuning.body.handHeight / 4));
    const Vec3 reach = rotate(hangPose.tilt, hangPose.normal * -(env.tuning.pose.legReach + hangPose.lean));
    const bool findsWall = isFixedClimb(type) || (hasLip(type) && env.ray(knees, knees + reach, Probe::Limb));
    double& brace = actor.state.seen.brace;
    brace = saturate(brace + (findsWall ? kBraceRate : -kBraceRate) * seconds);
}

/// Keeps the hold that has just been lost. One that is no longer in the scene is kept as a lip in the air.
void rememberLostHold(Actor& actor) {
    State& state = actor.state;
    state.momentum.grace = actor.env.tuning.input.coyoteTime;
    state.momentum.hadHold = state.momentum.grace > 0;
    if (!actor.lost && actor.positionOf(state.grip)) return;
    const Vec3 hands =
        actor.env.poseAt(kStillBody, {})
            .toLocal(actor.feet + up(actor.env.tuning.body.handHeight) + actor.facing * actor.env.standOff());
    state.grip = {.isLive = true, .live = {hands, hands, -actor.facing, -actor.facing}};
}

/// What a character that lets go now must not take again.
Released releasedBy(const Actor& actor) {
    const State& state = actor.state;
    if (state.mode == Mode::Air) return state.released;
    if (state.playsMove()) {
        const Transform toBody = inverse(state.move.frame);
        const Ledge& lip = state.move.ledge;
        return {state.mode == Mode::Transition ? state.target.anchor : lip.anchor, lip.body, toBody.toWorld(lip.point),
                rotate(toBody.rotation, lip.normal)};
    }
    if (state.mode != Mode::Anchor && state.mode != Mode::Transition) return {};
    const StoredPosition& grip = state.mode == Mode::Anchor ? state.grip : state.target;
    const auto position = actor.lost ? std::nullopt : actor.positionOf(grip);
    if (!position || !hasLip(*position->anchor.type)) return {grip.anchor};
    return Released::of(actor.env, ledgeOn(actor.env, position->anchor, position->along));
}

} // namespace

void enterAnchor(Actor& actor, const PlacedPosition& taken) {
    State& state = actor.state;
    PlacedPosition position = taken;
    const Vec3 velocity = actor.velocity + state.carry + actor.env.velocityAt(state.body, actor.feet);
    actor.velocity = {};
    state.pace = 0;
    if (isRide(*position.anchor.type)) beginRide(actor, position, velocity);
    const HangPose hangPose = hangPoseAt(settingsOn(actor.env, position.anchor).env(), position);
    // Whoever jumps at a wall meets it with the feet.
    if (state.isFree()) updateBrace(actor, actor.env, *position.anchor.type, hangPose, kLongAgo);
    state.mode = Mode::Anchor;
    state.grip = gripOf(position);
    state.body = position.anchor.frame.body;
    state.crouched = false;
    state.refusing = false;
    state.searchPause = 0;
    state.carry = {};
    state.momentum = {};
    state.sinceJump = kLongAgo;
    state.released = {};
    actor.easeTo(hangPose.feet, -hangPose.normal);
    actor.tell({.kind = EventKind::Grab, .anchor = state.grip.anchor});
}

void letGo(Actor& actor, EventKind why, Vec3 ownVelocity, const Refusal& refusal) {
    State& state = actor.state;
    const bool heldAnchor = !state.isFree();
    state.released = releasedBy(actor);
    actor.endPhase();
    actor.tell({.kind = why, .anchor = heldAnchor ? state.released.anchor : AnchorRef{}, .refusal = refusal});
    const bool hasLostHold = why == EventKind::AnchorLost && state.mode == Mode::Anchor;
    enterAir(actor, ownVelocity);
    if (hasLostHold) rememberLostHold(actor);
}

void fall(Actor& actor, EventKind why, const Refusal& refusal, Vec3 ownVelocity) {
    State& state = actor.state;
    // A move's path was checked crouched. It stands up in the air once there is room.
    if (state.playsMove()) state.crouched = true;
    if (state.isOnSurface() && !actor.lost) {
        const WallSpot spot = wallStepOf(actor).at(state.progress);
        const Vec3 upright = standingFeetOf(actor.env, spot);
        const Vec3 middle = up(actor.env.tuning.body.crouchHeight / 2);
        // With something close behind or below, it comes off from where its chest is.
        state.crouched = actor.env.ray(spot.chest, upright + middle) ||
                         actor.env.overlap(actor.env.standing(upright, 3 * kSlimming));
        actor.easeTo(state.crouched ? spot.chest - middle : upright, actor.facing);
    }
    letGo(actor, why, ownVelocity, refusal);
    const Vec3 from = actor.feet;
    getClear(actor);
    state.settle += from - actor.feet;
}

bool isOutclaimed(const Actor& actor, const Claim& claim) {
    const Shared* shared = actor.env.context.shared;
    return shared && shared->isLost(claim, elbowRoom(actor.env.tuning));
}

void stepAnchor(Actor& actor, double seconds) {
    const auto position = actor.positionOf(actor.state.grip);
    if (!position) return fall(actor, EventKind::AnchorLost, {.rule = Rule::HoldGone, .at = actor.feet});
    const Overridden settings = settingsOn(actor.env, position->anchor);
    const Env env = settings.env();
    const AnchorType& type = *position->anchor.type;
    actor.state.body = position->anchor.frame.body;
    if (env.context.shared && isOutclaimed(actor, claimAt(env, *position)))
        return fall(actor, EventKind::Release, {.rule = Rule::Taken, .at = actor.feet});
    if (const auto hit = checkNotHit(actor, env.tuning.body.height)) return fall(actor, EventKind::Release, *hit);
    const HangPose hangPose = hangPoseAt(env, *position);
    updateBrace(actor, env, type, hangPose, seconds);
    kStepsByStance[std::size_t(type.stance)](actor, env, *position, hangPose, seconds);
}

bool leapFromLostHold(Actor& actor) {
    const auto position =
        actor.state.momentum.hadHold && actor.input.jump ? actor.positionOf(actor.state.grip) : std::nullopt;
    if (!position) return false;
    const Overridden settings = settingsOn(actor.env, position->anchor);
    const auto transition = chooseTransition(settings.env(), *position, leapAskedFor(actor.state));
    if (!transition) return false;
    actor.velocity = {};
    actor.state.carry = {};
    actor.state.momentum = {};
    actor.state.body = position->anchor.frame.body;
    enterTransition(actor, settings.env(), *transition);
    return true;
}

} // namespace piton
