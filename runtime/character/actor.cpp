#include "runtime/character/actor.hpp"

#include "runtime/character/modes.hpp"
#include "runtime/character/rehome.hpp"
#include "runtime/rules/judge.hpp"
#include "runtime/rules/path.hpp"

namespace piton {
namespace {

// Each sets `feet` and `facing` from the state, and returns false if what the character is on is gone.

bool locateFree(Actor& actor) {
    const State& state = actor.state;
    const auto body = actor.env.bodyAt(state.body, state.position);
    if (!body) return false;
    actor.feet = body->pose.toWorld(state.position);
    // The character follows only the yaw of the ground, so it stays upright on a deck that rolls.
    actor.facing = heading(rotate(body->pose.rotation, state.facing));
    actor.velocity = rotate(body->pose.rotation, state.velocity);
    return true;
}

bool locateOnPath(Actor& actor) {
    const State& state = actor.state;
    const auto sample = sampleMove(actor.env.context, state.move, state.progress * state.move.duration);
    if (!sample) return false;
    actor.feet = sample->position;
    actor.facing = sample->facing;
    return true;
}

bool locateOnAnchor(Actor& actor) {
    const auto position = actor.positionOf(actor.state.grip);
    if (!position) return false;
    const HangPose hangPose = hangPoseAt(settingsOn(actor.env, position->anchor).env(), *position);
    actor.feet = hangPose.feet;
    actor.facing = -hangPose.normal;
    if (actor.state.velocity != Vec3{})
        actor.velocity =
            rotate(actor.env.poseUnder(position->anchor.frame.body, actor.feet).rotation, actor.state.velocity);
    return true;
}

bool locateBetween(Actor& actor) {
    const auto between = actor.transition();
    if (!between) return false;
    const Move move = pathOf(actor.env, *between);
    actor.feet = pointOnPath(move, clipOf(actor.env, move), actor.state.progress);
    actor.facing = facingOnPath(move, clipOf(actor.env, move), actor.state.progress);
    return true;
}

bool locateOnWall(Actor& actor) {
    const State& state = actor.state;
    const auto body = actor.env.bodyAt(state.body, state.surface.step.to.chest);
    if (!body) return false;
    const WallSpot spot = state.surface.step.at(state.progress).movedBy(body->pose);
    actor.feet = feetOf(actor.env.tuning, spot);
    actor.facing = -heading(spot.normal);
    return true;
}

constexpr bool (*kLocators[])(Actor&) = {
#define PITON_MODE(id, name, traits, locate, ...) locate,
#include "runtime/profile/move_table.inc"
};

/// Whether a point that is stored in this frame of a body is found again. It may not be where a body bends sharply.
bool isFoundAgain(const Env& env, BodyId body, const Transform& frame, const Vec3& point) {
    const Vec3 local = frame.toLocal(point);
    return env.bendOf(body) <= 0 || distance(env.poseAt(body, local).toWorld(local), point) < kSkin;
}

} // namespace

Actor::Actor(const Context& context, const State& from) : env(context), state(from) {
    locate();
}

Actor::Actor(const Context& context, const Character& character)
    : env(context), state(CharacterAccess::load(character)) {
    locate();
}

void Actor::locate() {
    const Homing homing = rehome(env, state);
    lost = homing == Homing::Lost || !kLocators[state.row()](*this) || !isFinite(feet + facing + velocity);
    if (const auto body = !lost && homing == Homing::Moved ? env.bodyAt(state.seen.onBody.body, state.seen.onBody.feet)
                                                           : std::nullopt)
        state.settle += body->pose.toWorld(state.seen.onBody.feet) - feet;
    if (!lost) return;
    feet = env.body(kStillBody)->pose.toWorld(state.seen.feet);
    facing = state.seen.facing;
    velocity = {};
}

const OwnMove* Actor::ownMove() const {
    const MoveSet* moves = env.context.moves;
    return state.mode == Mode::Own && moves && state.own.index < moves->all().size() ? moves->all()[state.own.index]
                                                                                     : nullptr;
}

State Actor::finished() const {
    State done = state;
    Transform frame = env.poseUnder(state.body, feet);
    if (state.isFree() && !isFoundAgain(env, state.body, frame, feet)) {
        done.body = kStillBody;
        frame = env.poseAt(kStillBody, {});
    }
    done.position = frame.toLocal(feet);
    done.facing = rotate(inverse(frame.rotation), facing);
    done.velocity = rotate(inverse(frame.rotation), velocity);
    done.seen.feet = env.body(kStillBody)->pose.toLocal(feet);
    done.seen.facing = facing;
    done.seen.onBody = {done.body, done.position};
    if (const auto grip = state.isFree() ? std::nullopt : positionOf(state.grip)) {
        done.seen.grip = remembered(env, *grip);
        done.grip.stride = strideOn(env.tuning, *grip->anchor.type);
    }
    if (const auto target = state.mode == Mode::Transition ? positionOf(state.target) : std::nullopt) {
        done.seen.target = remembered(env, *target);
        done.target.stride = strideOn(env.tuning, *target->anchor.type);
    }
    return done;
}

const NearSurface& Actor::surfaceNear(const Vec3& point, double reach) {
    if (point != m_near.point || reach != m_near.reach) m_near = {point, reach, nearestSurface(env, point, reach)};
    return m_near;
}

void Actor::tell(const Event& event) {
    events.add(event);
}

void Actor::refuse(const Refusal& refusal) {
    const std::vector<Clip>& clips = env.context.profile.clips;
    const Clip* refused = refusal.clip && *refusal.clip < clips.size() ? &clips[*refusal.clip] : nullptr;
    tell({.kind = EventKind::Refused, .refusal = refusal, .clip = refused});
}

void Actor::refuseOnce(const Refusal& refusal) {
    if (!state.refusing) refuse(refusal);
    state.refusing = true;
}

void Actor::tellPhase(EventKind kind, const Clip& clip, std::uint32_t phase, double fraction) {
    const double begin = clip.phases[phase].begin;
    const double end = phase + 1 < clip.phases.size() ? clip.phases[phase + 1].begin : 1;
    tell({.kind = kind,
          .anchor = state.playsMove() ? state.move.ledge.anchor : state.target.anchor,
          .clip = &clip,
          .phase = &clip.phases[phase],
          .progress = saturate((fraction - begin) / (end - begin))});
}

void Actor::followPhases(const Clip& clip) {
    OpenPhase& open = state.seen.phase;
    const auto index = std::uint32_t(&clip - env.context.profile.clips.data());
    const std::uint32_t now = phaseAt(clip, clipProgress());
    if (open.clip != index || open.phase >= clip.phases.size()) endPhase();
    if (!open.isOpen) {
        open = {true, index, now};
        tellPhase(EventKind::PhaseBegin, clip, now, clipProgress());
    }
    while (open.phase != now) {
        const bool isOnwards = now > open.phase;
        tellPhase(EventKind::PhaseEnd, clip, open.phase, isOnwards ? 1 : 0);
        open.phase = isOnwards ? open.phase + 1 : open.phase - 1;
        tellPhase(EventKind::PhaseBegin, clip, open.phase, isOnwards ? 0 : 1);
    }
}

void Actor::endPhase() {
    OpenPhase& open = state.seen.phase;
    const std::vector<Clip>& clips = env.context.profile.clips;
    if (open.isOpen && open.clip < clips.size() && open.phase < clips[open.clip].phases.size())
        tellPhase(EventKind::PhaseEnd, clips[open.clip], open.phase, clipProgress());
    open.isOpen = false;
}

void Actor::tickPhase(const Clip& clip) {
    followPhases(clip);
    tellPhase(EventKind::PhaseTick, clip, state.seen.phase.phase, clipProgress());
}

void Actor::standOn(const Footing& footing) {
    events.touches.ground = Touch{footing.contact, footing.normal, footing.body, footing.engine, weight()};
}

void Actor::bump(const Hit& wall, double speed) {
    Touches& touches = events.touches;
    std::uint32_t slot = 0;
    while (slot < touches.bumpCount &&
           (touches.bumpItems[slot].body != wall.body || touches.bumpItems[slot].engine.object != wall.engine.object))
        ++slot;
    if (slot == touches.bumpItems.size() || speed <= 0) return;
    // Only feet on the ground have something to push against.
    const double force = state.mode == Mode::Ground ? env.tuning.ground.pushForce : 0;
    touches.bumpItems[slot] = {wall.point, wall.normal, wall.body, wall.engine, heading(wall.normal, {}) * -force,
                               speed};
    touches.bumpCount = std::max(touches.bumpCount, slot + 1);
}

void Actor::easeTo(Vec3 newFeet, Vec3 newFacing) {
    state.settle += feet - newFeet;
    if (newFacing != facing) state.settleYaw = yawBetween(newFacing, shownFacing());
    feet = newFeet;
    facing = newFacing;
}

std::optional<PlacedPosition> Actor::positionOf(const StoredPosition& grip) const {
    const auto anchor = grip.isLive ? place(env, grip.live, grip.liveBody) : place(env, grip.anchor);
    if (!anchor) return {};
    return PlacedPosition{*anchor, clampAlong(*anchor, grip.along), grip.reversed, grip.stridePhase, grip.rope};
}

std::optional<Transition> Actor::transition() const {
    const auto to = positionOf(state.target);
    if (!to) return {};
    const auto from = positionOf(state.grip);
    if (!from) return {};
    return Transition{
        .from = *from, .to = *to, .kind = state.kind, .direction = state.direction, .detour = state.detour};
}

const Clip* Actor::clip() const {
    if (state.playsMove()) return &clipOf(env, state.move);
    const auto between = state.mode == Mode::Transition ? transition() : std::nullopt;
    if (!between) return nullptr;
    const Profile& profile = env.context.profile;
    return &profile.clips[chooseClip(profile, state.kind, between->from.anchor.type->name,
                                     between->to.anchor.type->name, state.direction)];
}

double Actor::clipProgress() const {
    return state.playsMove() ? clipFractionAt(state.move, clipOf(env, state.move), state.progress) : state.progress;
}

Transform Actor::sincePlanned() const {
    return carriedSince(env, state.move).value_or(inverse(state.move.frame));
}

Claim Actor::claim() const {
    const Claim none{.character = env.context.character};
    if (lost || (state.playsMove() && state.backs)) return none;
    if (state.playsMove() && getsOverLip(state.kind))
        return {.character = none.character,
                .spot = spotAt(env, state.move.landingBody, sincePlanned().toWorld(state.move.landing))};
    if (state.mode != Mode::Anchor && state.mode != Mode::Transition) return none;
    const auto position = positionOf(state.mode == Mode::Anchor ? state.grip : state.target);
    return position ? claimAt(env, *position) : none;
}

} // namespace piton
