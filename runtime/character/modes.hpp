// The character's modes. Each has a row in the table of moves, and a file with a function that enters it and one that
// steps it. A step may change mode.
#pragma once
#include "runtime/character/actor.hpp"

namespace piton {

/// Runs one substep, through as many modes as it takes.
void runSubstep(Actor& actor, double seconds);
/// Ends a mode's step, and leaves these seconds to the mode that the character is in now.
inline void passOn(Actor& actor, double seconds) {
    actor.timeLeft = seconds;
}

void enterGround(Actor& actor, BodyId body);
/// Moves the character along the ground. Returns the wall that stopped it, and whether there is still ground under it.
Travel walk(Actor& actor, Vec3 motion);
/// Turns it towards the stick, or towards `Input::facing`.
void turnWithStick(Actor& actor, double seconds);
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
void noteJump(Actor& actor);
struct Flight {
    std::optional<Hit> wall;
    std::optional<BodyId> ground; ///< What it has come down on.
    double unspent = 0;           ///< The share of the motion that was left by then.
};
/// Moves the character through the air, and takes what it meets off its velocity.
Flight flyBy(Actor& actor, Vec3 motion);
/// Starts a mantle without a button press, if the stick is pushed towards a ledge within reach.
bool mantleAutomatically(Actor& actor);
/// Takes hold of an anchor that the hands have passed since the feet were at `from`, or of a surface.
bool catchHold(Actor& actor, Vec3 from, bool hasMetWall);
/// `impact` is the velocity before the ground stopped it.
void land(Actor& actor, BodyId body, Vec3 impact);
void stepAir(Actor& actor, double seconds);

void enterMove(Actor& actor, const Move& move);
/// Whether a move was planned from about where the character is.
bool isAtStartOf(const Actor& actor, const Move& move);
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
/// Just after its hold has gone: takes the link that `jump` would have taken from there.
bool leapFromLostHold(Actor& actor);

/// Takes hold of a zip line or a rope, keeping what it can of this velocity in the world.
void beginRide(Actor& actor, PlacedPosition& position, Vec3 velocity);
/// One step in a stance. `env` has the anchor's overrides applied.
using StanceStep = void(Actor& actor, const Env& env, const PlacedPosition& position, const HangPose& hangPose,
                        double seconds);
StanceStep stepZip;
StanceStep stepRope;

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

/// Asks the game's moves, and hands the character to the first that starts.
void startOwnMove(Actor& actor);
void stepOwnMove(Actor& actor, double seconds);

} // namespace piton
