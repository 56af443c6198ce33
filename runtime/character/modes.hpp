// The ways of moving. Each has a file with the way into it and its step; a step may enter another mode.
#pragma once
#include "runtime/character/actor.hpp"

namespace piton {

void enterGround(Actor& actor, BodyId body);
void stepGround(Actor& actor, double seconds);

/// Leaves whatever it is on, keeping that thing's velocity on top of its own.
void enterAir(Actor& actor, Vec3 ownVelocity);
void jump(Actor& actor);
/// Moves it by the velocity that it inherited. Once in a step, like the ride of one who stands on a body.
void carryThroughAir(Actor& actor, double seconds);
void stepAir(Actor& actor, double seconds);

void enterMove(Actor& actor, const Move& move);
void stepMove(Actor& actor, double seconds);

void enterAnchor(Actor& actor, const PlacedPosition& hold);
void letGo(Actor& actor, EventKind why, Vec3 ownVelocity = {});
/// Whether another character was granted this place first.
bool isOutclaimed(const Actor& actor, const StoredPosition& grip);
void stepAnchor(Actor& actor, double seconds);

void enterTransition(Actor& actor, const Env& env, const Transition& transition);
void stepTransition(Actor& actor, double seconds);

/// Takes hold of the wall ahead, a step the way that `stick` points. Where it cannot, `why` gets the reason unless it
/// has one.
bool takeSurface(Actor& actor, Vec3 stick, Refusal& why);
void stepSurface(Actor& actor, double seconds);
void describeClimb(const Actor& actor, Status& status);

bool enterDash(Actor& actor);
double dashSpeed(const Tuning& tuning, double seconds);
void stepDash(Actor& actor, double seconds);

} // namespace piton
