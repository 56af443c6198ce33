#include "runtime/character/actor.hpp"

#include "runtime/character/modes.hpp"
#include "runtime/rules/path.hpp"

namespace piton {

Actor::Actor(const Context& context, const State& from) : env(context), state(from) {
    lost = !locate() || !isFinite(feet + facing + velocity);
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
        return true;
    }
    if (state.mode == Mode::Transition) {
        const auto between = transition();
        if (!between) return false;
        const Move move = layOut(env, *between);
        feet = pointOnPath(move, clipOf(env, move), state.progress);
        facing = facingOnPath(move, state.progress);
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
    return done;
}

void Actor::tell(const Event& event) {
    if (events.count >= events.items.size()) return;
    events.items[events.count] = event;
    ++events.count;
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

void Actor::tellPhases(const Clip& clip, double from, double to) {
    for (std::uint32_t phase = phaseAt(clip, from); phase < phaseAt(clip, to); ++phase) {
        tellPhase(EventKind::PhaseEnd, clip, phase, 1);
        tellPhase(EventKind::PhaseBegin, clip, phase + 1, 0);
    }
}

void Actor::easeTo(Vec3 newFeet, Vec3 newFacing) {
    state.settle += feet - newFeet;
    if (newFacing != facing) state.settleYaw = yawBetween(newFacing, shownFacing());
    feet = newFeet;
    facing = newFacing;
}

std::optional<PlacedPosition> Actor::positionOf(const StoredPosition& grip) const {
    const auto anchor = place(env, grip.anchor);
    return anchor ? std::optional(PlacedPosition{*anchor, clampAlong(*anchor, grip.along), grip.reversed})
                  : std::nullopt;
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

} // namespace piton
