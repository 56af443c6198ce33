#include "runtime/character/actor.hpp"

#include "runtime/character/modes.hpp"
#include "runtime/character/rehome.hpp"
#include "runtime/rules/path.hpp"

namespace piton {

Actor::Actor(const Context& context, const State& from) : env(context), state(from) {
    const Homing homing = rehome(env, state);
    lost = homing == Homing::Lost || !locate() || !isFinite(feet + facing + velocity);
    if (const auto body = !lost && homing == Homing::Moved ? env.body(state.seen.onBody.body) : std::nullopt)
        state.settle += body->pose.toWorld(state.seen.onBody.feet) - feet;
    if (!lost) return;
    feet = env.body(kStillBody)->pose.toWorld(state.seen.feet);
    facing = state.seen.facing;
    velocity = {};
}

bool Actor::locate() {
    if (state.playsMove()) {
        const auto sample = sampleMove(env.context, state.move, state.progress * state.move.duration);
        if (sample) {
            feet = sample->position;
            facing = sample->facing;
        }
        return sample.has_value();
    }
    if (state.mode == Mode::Anchor) {
        const auto position = positionOf(state.grip);
        if (!position) return false;
        const HangPose hangPose = hangPoseAt(settingsOn(env, position->anchor).env(), *position);
        feet = hangPose.feet;
        facing = -hangPose.normal;
        velocity = rotate(env.body(position->anchor.frame.body).value_or(BodyState{}).pose.rotation, state.velocity);
        return true;
    }
    if (state.mode == Mode::Transition) {
        const auto between = transition();
        if (!between) return false;
        const Move move = layOut(env, *between);
        feet = pointOnPath(move, clipOf(env, move), state.progress);
        facing = facingOnPath(move, clipOf(env, move), state.progress);
        return true;
    }
    const auto body = env.body(state.body);
    if (!body) return false;
    if (state.isOnSurface()) {
        const WallSpot spot = state.surface.step.at(state.progress).movedBy(body->pose);
        feet = feetOf(env.tuning, spot);
        facing = -heading(spot.normal);
        return true;
    }
    feet = body->pose.toWorld(state.position);
    // The character follows only the yaw of the ground, so it stays upright on a deck that rolls.
    facing = heading(rotate(body->pose.rotation, state.facing));
    velocity = rotate(body->pose.rotation, state.velocity);
    return true;
}

State Actor::finished() const {
    State done = state;
    const Transform frame = env.body(state.body).value_or(BodyState{}).pose;
    done.position = frame.toLocal(feet);
    done.facing = rotate(inverse(frame.rotation), facing);
    done.velocity = rotate(inverse(frame.rotation), velocity);
    done.seen.feet = env.body(kStillBody)->pose.toLocal(feet);
    done.seen.facing = facing;
    done.seen.onBody = {state.body, done.position};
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

void Actor::tell(const Event& event) {
    if (events.count >= events.items.size()) return;
    events.items[events.count] = event;
    ++events.count;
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
    return env.body(state.move.ledge.body).value_or(BodyState{}).pose * inverse(state.move.frame);
}

Claim Actor::claim() const {
    const Claim none{.character = env.context.character};
    if (lost || (state.playsMove() && state.backs)) return none;
    if (state.mode == Mode::Vault || state.mode == Mode::Mantle)
        return {.character = none.character,
                .spot = spotAt(env, state.move.landingBody, sincePlanned().toWorld(state.move.landing))};
    if (state.mode != Mode::Anchor && state.mode != Mode::Transition) return none;
    const auto position = positionOf(state.mode == Mode::Anchor ? state.grip : state.target);
    return position ? claimAt(env, *position) : none;
}

} // namespace piton
