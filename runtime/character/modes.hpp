// The character's modes. Each has a file with a function that enters it and one that steps it. A step may change mode.
#pragma once
#include "runtime/character/actor.hpp"

namespace piton {

void enterGround(Actor& actor, BodyId body);
void stepGround(Actor& actor, double seconds);

/// Leaves the ground, anchor or wall. The velocity of the body that it was on is added to `ownVelocity`.
void enterAir(Actor& actor, Vec3 ownVelocity);
inline double jumpSpeed(const Tuning& tuning) {
    return std::sqrt(2 * tuning.gravity * tuning.ground.jumpHeight);
}
void jump(Actor& actor);
/// Jumps off an anchor, and catches whatever it comes to.
void leapOff(Actor& actor, Vec3 ownVelocity);
/// Moves the character by the velocity that it inherited. This happens once in a step, not in each substep, because the
/// body that it left also moves once in a step.
void carryThroughAir(Actor& actor, double seconds);
void stepAir(Actor& actor, double seconds);

void enterMove(Actor& actor, const Move& move);
/// The same within a substep. A move that carries a run goes on at once, so that it loses no time.
void runIntoMove(Actor& actor, const Move& move, double seconds);
/// Whether a move has only its last phase left, in which it comes down onto its landing.
bool isComingDown(const Actor& actor);
void stepMove(Actor& actor, double seconds);

void enterAnchor(Actor& actor, const PlacedPosition& position);
/// Falls from an anchor, a wall or a move, and reports the event `why`.
void letGo(Actor& actor, EventKind why, Vec3 ownVelocity = {}, const Refusal& refusal = {});
/// The same when it is not by choice, and so from wherever the body happens to be.
void fall(Actor& actor, EventKind why, const Refusal& refusal, Vec3 ownVelocity = {});
/// Whether another character made this claim first.
bool isOutclaimed(const Actor& actor, const Claim& claim);
void stepAnchor(Actor& actor, double seconds);

/// Takes hold of a zip line or a rope, keeping what it can of this velocity in the world.
void beginRide(Actor& actor, PlacedPosition& position, Vec3 velocity);
/// For these two, `env` has the anchor's overrides applied.
void stepZip(Actor& actor, const Env& env, const PlacedPosition& position, double seconds);
void stepRope(Actor& actor, const Env& env, const PlacedPosition& position, double seconds);

void enterTransition(Actor& actor, const Env& env, const Transition& transition);
void stepTransition(Actor& actor, double seconds);

/// Starts to climb the wall ahead, one step in the direction of `stick`. On failure it returns false, and puts the
/// reason in `why` unless that already has one.
bool takeSurface(Actor& actor, Vec3 stick, Refusal& why);
/// Backs out of a step or a dash onto a spot that something has moved onto, and falls if it is hit itself.
void watchWall(Actor& actor);
void stepSurface(Actor& actor, double seconds);
/// Fills in the parts of `status` that are about climbing a surface.
void describeClimb(const Actor& actor, Status& status);

bool enterDash(Actor& actor);
double dashSpeed(const Tuning& tuning, double seconds);
void stepDash(Actor& actor, double seconds);

} // namespace piton
