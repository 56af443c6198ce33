// Playing a vault, a mantle, a climb-over or a lowering, in the frame of the body whose lip it crosses.
#include "runtime/character/modes.hpp"
#include "runtime/character/presses.hpp"
#include "runtime/character/slide.hpp"
#include "runtime/profile/traits.hpp"
#include "runtime/rules/path.hpp"

namespace piton {
namespace {

double tuckOf(const Actor& actor) {
    return tuckAt(actor.env, actor.state.move, actor.state.progress);
}

std::optional<Hit> sweepTo(const Actor& actor, const Vec3& feet, double slimmer) {
    const Env& env = actor.env;
    const double tuck = tuckOf(actor);
    return env.sweep(env.capsuleAt(actor.feet + up(tuck), env.tuning.body.crouchHeight - tuck, slimmer),
                     feet - actor.feet);
}

void finishMove(Actor& actor, BodyId body) {
    State& state = actor.state;
    const Vec3 arrival = rotate(actor.sincePlanned().rotation,
                                velocityOnPath(state.move, clipOf(actor.env, state.move), state.progress));
    state.progress = 1;
    actor.endPhase();
    if (lowers(state.kind)) {
        const auto position = actor.positionOf(state.target);
        // The path has turned with its body, and a hang is upright, so the two may have come apart.
        const Vec3 hanging = position ? hangPoseAt(actor.env, *position).feet : actor.feet;
        if (const auto hit = sweepTo(actor, hanging, 3 * kSlimming))
            return fall(actor, EventKind::Release, {.rule = Rule::PathBlocked, .at = hit->point, .body = hit->body});
        if (position) return enterAnchor(actor, *position);
        if (Refusal why; !takeSurface(actor, {}, why))
            fall(actor, EventKind::AnchorLost, {.rule = Rule::HoldGone, .at = actor.feet});
        return;
    }
    state.crouched = actor.env.overlap(actor.env.standing(actor.feet)).has_value();
    actor.velocity = flat(arrival);
    enterGround(actor, body);
    actor.tell({.kind = EventKind::Land, .speed = std::max(0.0, -arrival.y)});
}

/// Ground that has come up under the last phase of a vault, such as a crate pushed there, ends it early.
std::optional<Hit> groundOnTheWay(const Actor& actor, const Vec3& next) {
    if (!landsBeyond(actor.state.kind) || !isComingDown(actor) || next.y >= actor.feet.y) return {};
    if (runsThrough(actor.state.move)) return {}; // Its run-out is still to come.
    const auto hit = sweepTo(actor, next, 0);
    return hit && isWalkable(actor.env, hit->normal) ? hit : std::nullopt;
}

/// The path is carried by the ledge's body, so that cannot come into the way. As it tilts, it may only brush the body.
bool isInTheWay(const Actor& actor, const std::optional<Hit>& hit) {
    return hit && (hit->body == kStillBody || hit->body != actor.state.move.ledge.body);
}

std::optional<Refusal> checkWayAhead(const Actor& actor, double seconds) {
    const Env& env = actor.env;
    const State& state = actor.state;
    if (env.context.shared && isOutclaimed(actor, actor.claim())) return Refusal{.rule = Rule::Taken, .at = actor.feet};
    const double until = state.progress + std::max(seconds, env.tuning.move.lookAhead) / state.move.duration;
    const auto hit = sweepPath(env, state.move, actor.sincePlanned(), env.tuning.body.crouchHeight, kSlimming,
                               state.progress, until);
    if (!hit || !isInTheWay(actor, hit)) return {};
    // Ground beyond the obstacle is something to land on.
    const Vec3 lip = actor.sincePlanned().toWorld(state.move.ledge.point);
    if (landsBeyond(state.kind) && isWalkable(env, hit->normal) && hit->point.y < lip.y - kMargin) return {};
    return Refusal{.rule = Rule::PathBlocked, .at = hit->point, .body = hit->body};
}

/// Back where the move began, it takes up whatever is there: the ground, a hang or a wall.
void returnToStart(Actor& actor) {
    const Env& env = actor.env;
    actor.endPhase();
    actor.state.crouched = env.overlap(env.standing(actor.feet, kSlimming)).has_value();
    if (const auto footing = settleDown(env, actor.feet, actor.height(), kMargin)) {
        enterGround(actor, footing->body);
        return actor.tell({.kind = EventKind::Land});
    }
    if (const auto position = findGrab(env, actor.feet, actor.facing)) return enterAnchor(actor, *position);
    if (Refusal why; !takeSurface(actor, {}, why)) letGo(actor, EventKind::Release);
}

/// Whether the stick points back to where the move began.
bool pullsBack(const Actor& actor) {
    constexpr double kAway = 0.5; // A cosine: within 60° of straight away from the wall.
    const State& state = actor.state;
    if (lowers(state.kind)) return state.sector == Direction::Up;
    const Vec3 outwards = rotate(actor.sincePlanned().rotation, state.move.ledge.normal);
    return state.sector == Direction::Down || dot(heading(actor.input.move, {}), outwards) > kAway;
}

/// Turns back on input that the phase allows. A run has too much momentum for that.
void heedCallOff(Actor& actor) {
    State& state = actor.state;
    const Clip& clip = clipOf(actor.env, state.move);
    const std::uint32_t phase = phaseAt(clip, actor.clipProgress());
    const Cancels allowed = clip.phases[phase].cancel;
    const bool isEnding = getsOverLip(state.kind) && phase > 0 && phase + 1 == clip.phases.size();
    if (!allowed || state.backs || isEnding || carriesRun(state.move)) return;
    const bool isPressed = allowed & waitingCancel(state);
    if (isPressed) state.early = {};
    state.backs = isPressed || ((allowed & kByStick) && pullsBack(actor));
}

/// The progress at which the move ends: 1, or as its last phase begins if the input cuts that short.
double endOfMove(const Actor& actor) {
    const State& state = actor.state;
    const Move& move = state.move;
    const Clip& clip = clipOf(actor.env, move);
    const Phase& last = clip.phases.back();
    const Cancels asked = waitingCancel(state) | (actor.input.move != Vec3{} ? kByStick : 0);
    if (!(last.cancel & asked) || state.backs || !getsOverLip(state.kind) || carriesRun(move)) return 1;
    const double end = std::max(state.progress, last.begin);
    const bool isAllButThere =
        distance(pointOnPath(move, clip, end), move.landing) <= actor.env.tuning.ground.stepHeight;
    return isAllButThere ? end : 1;
}

/// Plays the move on by `seconds`, or back if they are negative.
void advance(Actor& actor, double seconds) {
    State& state = actor.state;
    const double end = endOfMove(actor);
    const double progress = std::clamp(state.progress + seconds / state.move.duration, 0.0, end);
    const double secondsOver = seconds - (end - state.progress) * state.move.duration;
    const MoveSample next =
        sampleMove(actor.env.context, state.move, progress * state.move.duration).value_or(MoveSample{});
    // A substep cuts the corners of the path by a little.
    if (const auto hit = state.backs ? sweepTo(actor, next.position, 3 * kSlimming) : std::nullopt;
        hit && isInTheWay(actor, hit))
        return fall(actor, EventKind::Release, {.rule = Rule::PathBlocked, .at = hit->point, .body = hit->body});
    state.progress = progress;
    actor.followPhases(clipOf(actor.env, state.move));
    auto ground = groundOnTheWay(actor, next.position);
    if (ground && progress >= 1 && distance(actor.feet, next.position) * (1 - ground->fraction) < kSamePlace)
        ground.reset();
    actor.feet = ground ? mix(actor.feet, next.position, ground->fraction) + up(kSkin) : next.position;
    actor.facing = next.facing;
    if (state.backs && progress <= 0) return returnToStart(actor);
    if (!ground && progress < end) return;
    if (!ground && end < 1) actor.easeTo(actor.sincePlanned().toWorld(state.move.landing), actor.facing);
    finishMove(actor, ground ? ground->body : state.move.landingBody);
    if (state.mode == Mode::Ground) passOn(actor, secondsOver);
}

} // namespace

bool isComingDown(const Actor& actor) {
    const State& state = actor.state;
    const Clip& clip = clipOf(actor.env, state.move);
    if (!getsOverLip(state.kind) || state.backs || phaseAt(clip, actor.clipProgress()) + 1 < clip.phases.size())
        return false;
    // A game's own clip may have only one phase.
    const Transform since = actor.sincePlanned();
    return dot(since.toLocal(actor.feet) - state.move.ledge.point, state.move.ledge.normal) < 0;
}

void enterMove(Actor& actor, const Move& move) {
    const auto start = sampleMove(actor.env.context, move, 0);
    if (!start || !isFinite(start->position) || !(move.duration > 0) || !crossesLip(move.kind) ||
        move.waypointCount > move.waypoints.size() || !(move.clipBegin < move.clipEnd))
        return;
    State& state = actor.state;
    actor.endPhase();
    state.seen.cameFrom = state.mode;
    if (lowers(move.kind)) state.seen.brace = 1; // The feet go down the wall, if there is one.
    state.mode = modeOf(move.kind);
    state.kind = move.kind;
    state.move = move;
    state.progress = 0;
    state.backs = false;
    state.body = move.ledge.body;
    state.carry = {};
    state.momentum = {};
    actor.velocity = {};
    actor.easeTo(start->position, start->facing);
    if (move.passedOver) actor.refuse(*move.passedOver);
    actor.followPhases(clipOf(actor.env, move));
}

/// A server may be a few steps from where its client planned a move, but it must not be taken through a wall to there.
bool isAtStartOf(const Actor& actor, const Move& move) {
    const auto& body = actor.env.tuning.body;
    const auto start = sampleMove(actor.env.context, move, 0);
    const Vec3 waist = up(body.crouchHeight - body.radius);
    return start && distance(start->position, actor.feet) <= body.height &&
           !actor.env.ray(actor.feet + waist, start->position + waist);
}

void stepMove(Actor& actor, double seconds) {
    State& state = actor.state;
    heedCallOff(actor);
    const auto hit = checkNotHit(actor, actor.env.tuning.body.crouchHeight, tuckOf(actor));
    if (const auto why = hit || state.backs ? hit : checkWayAhead(actor, seconds)) {
        actor.tell({.kind = EventKind::Interrupted, .anchor = state.move.ledge.anchor, .refusal = *why});
        // Once it is on its way down the far side, there is no going back.
        if (hit || (landsBeyond(state.kind) && isComingDown(actor))) return fall(actor, EventKind::Release, *why);
        state.backs = true;
    }
    advance(actor, state.backs ? -seconds : seconds);
}

} // namespace piton
