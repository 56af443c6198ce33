// What a game draws and animates from.
#include "runtime/character/modes.hpp"
#include "runtime/character/wall.hpp"
#include "runtime/rules/path.hpp"

namespace piton {
namespace {

/// The velocity that follows from the state, for a character that has not made a step since it was unpacked.
Vec3 velocityOf(const Actor& actor) {
    const State& state = actor.state;
    if (state.playsMove()) {
        const Vec3 velocity = velocityOnPath(state.move, clipOf(actor.env, state.move), state.progress);
        return rotate(actor.sincePlanned().rotation, state.backs ? -velocity : velocity);
    }
    if (const auto between = state.mode == Mode::Transition ? actor.transition() : std::nullopt) {
        Move move = pathOf(actor.env, *between);
        move.duration = state.duration;
        return velocityOnPath(move, clipOf(actor.env, move), state.progress);
    }
    if (const auto position = state.mode == Mode::Anchor ? actor.positionOf(state.grip) : std::nullopt)
        return actor.velocity + hangPoseAt(actor.env, *position).tangent * state.pace;
    if (!state.isOnSurface()) return actor.velocity + state.carry;
    Status status;
    describeClimb(actor, status);
    return wallStepOf(actor).at(state.progress).along({status.climb.right, status.climb.up, 0});
}

/// A shimmy or a ladder in the terms of a surface climb: in each step one hand travels, the left in cycle A.
void describeStride(const Actor& actor, const PlacedPosition& position, Status& status) {
    const double pace = actor.state.pace;
    const Overridden settings = settingsOn(actor.env, position.anchor);
    const HangPose hangPose = hangPoseAt(settings.env(), position);
    status.pose.rotation = hangPose.tilt * status.pose.rotation;
    const Vec3 velocity = stickAlong(position, hangPose) * pace;
    status.climb.right = velocity.x;
    status.climb.up = velocity.y;
    if (runsDownhill(*position.anchor.type)) return;
    const double stride = strideOn(settings.env().tuning, *position.anchor.type);
    const double halves = 2 * strideCycleAt(position.along + position.stridePhase, stride);
    status.climb.cycleB = halves < 1;
    if (velocity == Vec3{}) return;
    status.climb.phase = ClimbPhase::Move;
    status.climb.direction = sectorOf(velocity.x, velocity.y);
    status.climb.length = stride / 2;
    const double share = halves - std::floor(halves);
    status.progress = pace > 0 ? share : 1 - share;
}

/// The body keeps the lean of the hang that a move leaves, and takes on that of the hang that it ends in.
Quat tiltInMove(const Actor& actor) {
    const State& state = actor.state;
    const auto tiltAt = [&](const StoredPosition& grip, bool isUsed) {
        const auto position = isUsed ? actor.positionOf(grip) : std::nullopt;
        return Transform{{}, position ? hangPoseAt(actor.env, *position).tilt : Quat{}};
    };
    const Transform from = tiltAt(state.grip, !state.playsMove() || state.seen.cameFrom == Mode::Anchor);
    const Transform to = tiltAt(state.target, state.mode == Mode::Transition);
    return from == to ? from.rotation : mix(from, to, smoothStep(state.progress)).rotation;
}

} // namespace

Status statusOf(const Context& context, const Character& character) {
    return statusOf(Actor(context, character));
}

Status statusOf(const Actor& actor) {
    const State& state = actor.state;
    Status status{.mode = state.mode,
                  .pose = {actor.shownFeet(), lookRotation(actor.shownFacing())},
                  .facing = actor.shownFacing(),
                  .velocity = state.seen.hasVelocity || actor.lost ? state.seen.velocity : velocityOf(actor),
                  .crouched = state.crouched,
                  .body = state.body,
                  .clip = actor.clip(),
                  .stamina = state.stamina,
                  .canStay = canStay(state.mode) || (state.mode == Mode::Own && state.own.rests)};
    if (const OwnMove* own = actor.ownMove()) {
        status.ownMove = own->traits.name;
        status.crouched = actor.height() < actor.env.tuning.body.height;
    }
    if (status.clip) status.progress = actor.clipProgress();
    if (state.isOnSurface()) describeClimb(actor, status);
    if (const auto position = state.mode == Mode::Anchor ? actor.positionOf(state.grip) : std::nullopt)
        describeStride(actor, *position, status);
    if (state.playsClip() && state.body != kStillBody) status.pose.rotation = tiltInMove(actor) * status.pose.rotation;
    if (state.mode == Mode::Anchor || state.mode == Mode::Transition) {
        const StoredPosition& grip = state.mode == Mode::Anchor ? state.grip : state.target;
        status.anchor = grip.anchor;
        status.along = grip.along + (grip.isLive ? grip.stridePhase : 0);
    } else if (state.playsMove()) {
        status.anchor = state.move.ledge.anchor;
    }
    return status;
}

} // namespace piton
