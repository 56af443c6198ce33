#include "runtime/character/watch.hpp"

#include "runtime/character/slide.hpp"
#include "runtime/character/wall.hpp"
#include "runtime/profile/traits.hpp"
#include "runtime/rules/detect.hpp"
#include "runtime/rules/judge.hpp"
#include "runtime/rules/live_lip.hpp"
#include "runtime/rules/path.hpp"
#include "runtime/rules/zones.hpp"

#include <utility>

namespace piton {
namespace {

/// The point that the character holds or is going for.
struct Held {
    Vec3 point;
    BodyId body = kStillBody;
    double reach = kSameLip; ///< How far from it the collision may be.
    std::optional<PlacedPosition> position{};
};

std::optional<Held> heldBy(const Actor& actor) {
    const State& state = actor.state;
    const Tuning& t = actor.env.tuning;
    if (state.isFree()) return {};
    if (state.isOnSurface())
        return Held{wallStepOf(actor).to.chest, state.body, t.surface.standOff + 2 * t.surface.roughness};
    const bool isOnAnchors = state.mode == Mode::Anchor || (state.mode == Mode::Transition && state.target.isSet());
    if (const auto position =
            isOnAnchors ? actor.positionOf(state.mode == Mode::Anchor ? state.grip : state.target) : std::nullopt)
        return Held{position->anchor.at(position->along).point, position->anchor.frame.body, kSameLip, position};
    if (!state.playsMove() || isComingDown(actor)) return {};
    return Held{actor.sincePlanned().toWorld(state.move.ledge.point), state.move.ledge.body};
}

bool isSamePoint(const Spot& a, const Spot& b) {
    constexpr double kPackedRounding = 0.01;
    return a.body == b.body && distance(a.feet, b.feet) < kPackedRounding;
}

/// An anchor may be drawn in thin air, and a game's collision may be coarse. So what counts is a change.
bool hasLostPurchase(const Actor& actor, const Held& held, double gap) {
    const Purchase& before = actor.state.seen.purchase;
    return before.gap >= 0 && gap > before.gap + kSamePlace &&
           isSamePoint(before.point, spotAt(actor.env, held.body, held.point));
}

std::optional<Refusal> checkLiveLip(const Env& env, const PlacedPosition& position) {
    const Ledge lip = ledgeOn(env, position.anchor, position.along);
    if (!mayHangLive(env, lip.body)) return Refusal{.rule = Rule::NotClimbable, .at = lip.point, .body = lip.body};
    if (!feelUnderHands(env, position)) return Refusal{.rule = Rule::HoldGone, .at = lip.point, .body = lip.body};
    const auto allowed = checkAgainstGraph(env, lip);
    return allowed ? std::nullopt : std::optional(allowed.refusal());
}

/// A move's path is carried by its body, and is no longer upright once that has tilted.
std::optional<Refusal> checkMoveTilt(const Actor& actor, const Held& held) {
    const Vec3 top = rotate(actor.sincePlanned().rotation, kUp);
    const double limit = actor.env.tuning.climb.maxTilt;
    if (top.y >= cosDegrees(limit + kSlopeGraceDegrees)) return {};
    return Refusal{Rule::ClimbMaxTilt, degreesBetween(top, kUp), limit, held.point, held.body};
}

std::optional<Refusal> checkHold(Actor& actor, const Held& held) {
    const Env& env = actor.env;
    const State& state = actor.state;
    if (held.position && held.position->anchor.isLive()) return checkLiveLip(env, *held.position);
    const double gap = actor.surfaceNear(held.point, held.reach).gap();
    if (hasLostPurchase(actor, held, gap)) return Refusal{.rule = Rule::HoldGone, .at = held.point, .body = held.body};
    if (state.isOnSurface()) return checkStillSteep(env, wallStepOf(actor).to);
    const AnchorRef anchor = held.position ? held.position->anchor.ref() : state.move.ledge.anchor;
    if (anchor && !isEnabled(env, anchor)) return Refusal{.rule = Rule::Disabled, .at = held.point};
    if (!held.position) return checkMoveTilt(actor, held);
    const Placed& placed = held.position->anchor;
    if (const auto tilted = checkTilt(settingsOn(env, placed).env(), placed, held.point)) return tilted;
    return checkStillThere(env, placed, held.point, gap);
}

Vec3 middleOf(const Actor& actor) {
    if (actor.state.isOnSurface()) return wallStepOf(actor).at(actor.state.progress).chest;
    return actor.feet + up(std::min(actor.height(), actor.env.tuning.body.crouchHeight) / 2);
}

} // namespace

void watchHold(Actor& actor) {
    const auto held = heldBy(actor);
    if (const auto why = held ? checkHold(actor, *held) : std::nullopt) fall(actor, EventKind::AnchorLost, *why);
}

void noteHold(Actor& actor) {
    Purchase& purchase = actor.state.seen.purchase;
    const auto held = heldBy(actor);
    const NearSurface near = held ? actor.surfaceNear(held->point, held->reach) : NearSurface{};
    const auto& surface = near.contact;
    if (!held || !surface) {
        purchase = {};
        return;
    }
    const Spot point = spotAt(actor.env, held->body, held->point);
    if (purchase.gap < 0 || !isSamePoint(purchase.point, point))
        purchase = {point, surface->body == held->body ? near.gap() : -1};
    const bool isInFlight = actor.state.mode == Mode::Transition && isLeapOrDrop(actor.state.kind);
    if (!isInFlight)
        actor.events.touches.hold =
            Touch{surface->point, surface->normal, surface->body, surface->engine, actor.weight()};
}

void watchEnclosure(Actor& actor) {
    State& state = actor.state;
    const Transform still = actor.env.body(kStillBody).value_or(BodyState{}).pose;
    const Vec3 middle = middleOf(actor);
    const auto enclosure = findEnclosure(actor.env, middle);
    const auto wasOpenAt =
        std::exchange(state.seen.openAt, enclosure ? std::nullopt : std::optional(still.toLocal(middle)));
    const bool isKnown = state.crushed || state.seen.isTrapped;
    // A room that is built inside out looks the same. But then the way by which it has just come is still open.
    const auto isShutOffFrom = [&](const Vec3& place) {
        return entersSolid(actor.env, place, middle) || findEnclosure(actor.env, place);
    };
    state.seen.isTrapped = enclosure && (isKnown || (wasOpenAt && isShutOffFrom(still.toWorld(*wasOpenAt))));
    // What is still crushing it must not also throw it out, since it may draw back again.
    if (!enclosure || !state.seen.isTrapped || state.crushed) return;
    const Refusal buried{.rule = Rule::Buried, .at = middle, .body = enclosure->face.body};
    if (!isKnown) actor.tell({.kind = EventKind::Crushed, .refusal = buried});
    if (!state.isFree()) fall(actor, EventKind::Release, buried);
    if (!enclosure->out) return;
    state.crouched = true;
    actor.easeTo(*enclosure->out, actor.facing);
    enterAir(actor, {});
}

} // namespace piton
