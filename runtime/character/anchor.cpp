// Attached to an anchor: moving along it, and deciding to leave it.
#include "runtime/character/modes.hpp"
#include "runtime/rules/path.hpp"

namespace piton {
namespace {

/// What one step on an anchor works with. `env` has the anchor's overrides applied to its settings.
struct Attached {
    Actor& actor;
    Env env;
    PlacedPosition position;
    HangPose hangPose;

    Stance stance() const { return position.anchor.type->stance; }
};

bool tryTransition(const Attached& a, const Wish& wish, Refusal& why) {
    const auto transition = chooseTransition(a.env, a.position, wish);
    if (transition)
        enterTransition(a.actor, a.env, *transition);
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

/// Returns false at the end of the anchor, or if an obstacle or another character is in the way.
bool moveAlong(const Attached& a, double metres, Refusal& why) {
    // At the anchor's end, clamping leaves only rounding: a tiny fraction of the move, or a tiny distance.
    constexpr double kStuckFraction = 1e-4;
    constexpr double kStuckMetres = 1e-9;
    const Env& env = a.env;
    PlacedPosition next = a.position;
    next.along = clampAlong(next.anchor, next.along + metres);
    if (std::abs(next.along - a.position.along) < kStuckFraction * std::abs(metres) + kStuckMetres ||
        endOf(a.position) * metres > 0)
        return false;
    const HangPose hangPose = hangPoseAt(env, next);
    const double room = elbowRoom(env.tuning) / 2;
    if (env.context.shared &&
        env.context.shared->isTaken(
            {env.context.character, next.anchor.ref(), a.position.along + std::copysign(room, metres)}, room)) {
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
    a.actor.easeTo(hangPose.feet, a.stance() == Stance::Balance ? -hangPose.normal : a.actor.facing);
    a.actor.facing = -hangPose.normal;
    a.actor.state.grip = gripOf(next);
    return true;
}

void onJump(const Attached& a) {
    Actor& actor = a.actor;
    const Direction sector = actor.state.sector;
    Refusal why{.rule = Rule::NoLink, .at = a.hangPose.grip};
    if (tryTransition(a, {.direction = sector == Direction::Any ? Direction::Back : sector, .leap = true}, why)) return;
    if (a.stance() == Stance::Balance) {
        actor.velocity = actor.input.move * a.env.tuning.ground.speed;
        return jump(actor);
    }
    if (a.stance() == Stance::Swing) {
        constexpr double kSwingRise = 0.5; // Upward speed for each unit of forward speed: a take-off at about 27°.
        const double forwards = stickOf(sector).y < 0 ? -1 : 1;
        return letGo(actor, EventKind::Release,
                     (actor.facing * forwards + up(kSwingRise)) * a.env.tuning.climb.swingSpeed);
    }
    if ((sector == Direction::Any || sector == Direction::Up) && tryTopOut(a, why)) return;
    actor.refuse(why);
}

/// Does the first thing that the stick could mean and the rules allow.
void onStick(const Attached& a, double seconds) {
    // The cosine of just over 22.5°, which is half a sector: the stick's sector is the one that the anchor runs in.
    constexpr double kSquarelyAlong = 0.92;
    Actor& actor = a.actor;
    const Direction sector = actor.state.sector;
    const Vec3 stick = stickOf(sector);
    const double run = dot(stick, stickAlong(a.position, a.hangPose));
    const bool isAlong = std::abs(run) >= kRunsAlong;
    const bool isSideways = sector == Direction::Left || sector == Direction::Right;
    const bool isSquarelyAlong = std::abs(run) > kSquarelyAlong || (isAlong && isSideways);
    Refusal why{.rule = Rule::NoLink, .at = a.hangPose.grip};

    if (actor.input.grab && sector == Direction::Up && tryTopOut(a, why)) return;
    if (!isSquarelyAlong && tryTransition(a, {.direction = sector, .exact = true}, why)) return;
    const double push = std::min(1.0, std::sqrt(squared(actor.input.climbRight) + squared(actor.input.climbUp)));
    if (isAlong &&
        moveAlong(a, std::copysign(push * a.env.tuning.climb.speed * a.position.anchor.type->speed * seconds, run),
                  why))
        return;
    if (isSquarelyAlong && tryTransition(a, {.direction = sector, .exact = true}, why)) return;
    if (sector == Direction::Up && tryTopOut(a, why)) return;
    if ((a.stance() == Stance::Balance ? isAlong : sector == Direction::Down) &&
        tryStepOff(a, planStepOff(a.env, a.position)))
        return;
    if (a.stance() == Stance::Climb && isSideways && tryStepOff(a, planStepAside(a.env, a.position, stick.x))) return;
    if (tryTransition(a, {.direction = sector}, why)) return;
    if (a.stance() == Stance::Balance || !takeSurface(actor, stick, why)) actor.refuseOnce(why);
}

/// Swings the feet onto the wall if there is one in front of the knees, and off it if not.
void updateBrace(const Attached& a, double seconds) {
    constexpr double kBraceRate = 4; // Per second, so the swing takes a quarter of a second.
    const Vec3 knees = a.hangPose.feet + up(a.env.tuning.body.handHeight / 4);
    const bool findsWall =
        a.stance() == Stance::Hang &&
        a.env.ray(knees, knees - a.hangPose.normal * (a.env.tuning.pose.legReach + a.hangPose.lean), Probe::Limb);
    double& brace = a.actor.state.seen.brace;
    brace = saturate(brace + (findsWall ? kBraceRate : -kBraceRate) * seconds);
}

/// Whether the character is deep inside something other than the body that its anchor is on.
bool isKnockedOff(const Attached& a) {
    const auto contact = a.env.overlap(a.env.standing(a.hangPose.feet, a.env.tuning.body.radius / 2));
    return contact && contact->body != a.position.anchor.frame.body;
}

} // namespace

void enterAnchor(Actor& actor, const PlacedPosition& position) {
    const HangPose hangPose = hangPoseAt(settingsOn(actor.env, position.anchor).env(), position);
    State& state = actor.state;
    state.mode = Mode::Anchor;
    state.grip = gripOf(position);
    state.body = position.anchor.frame.body;
    state.crouched = false;
    state.refusing = false;
    state.carry = {};
    actor.velocity = {};
    state.sinceJump = kLongAgo;
    state.released = {};
    actor.easeTo(hangPose.feet, -hangPose.normal);
    actor.tell({.kind = EventKind::Grab, .anchor = state.grip.anchor});
}

void letGo(Actor& actor, EventKind why, Vec3 ownVelocity) {
    State& state = actor.state;
    state.released = state.mode == Mode::Transition ? state.target.anchor
                     : state.mode == Mode::Anchor   ? state.grip.anchor
                                                    : AnchorRef{};
    if (const Clip* clip = state.progress < 1 ? actor.clip() : nullptr)
        actor.tellPhase(EventKind::PhaseEnd, *clip, phaseAt(*clip, state.progress), state.progress);
    actor.tell({.kind = why, .anchor = state.released});
    enterAir(actor, ownVelocity);
}

bool isOutclaimed(const Actor& actor, const StoredPosition& grip) {
    const Context& context = actor.env.context;
    if (!context.shared ||
        !context.shared->isTaken({context.character, grip.anchor, grip.along}, elbowRoom(actor.env.tuning)))
        return false;
    const auto claims = context.shared->claims();
    return std::none_of(claims.begin(), claims.end(),
                        [&](const Claim& c) { return c.character == context.character && c.anchor == grip.anchor; });
}

void stepAnchor(Actor& actor, double seconds) {
    const auto position = actor.positionOf(actor.state.grip);
    if (!position || !isEnabled(actor.env, position->anchor.ref())) return letGo(actor, EventKind::AnchorLost);
    const Overridden settings = settingsOn(actor.env, position->anchor);
    const Attached attached{actor, settings.env(), *position, hangPoseAt(settings.env(), *position)};
    actor.state.body = position->anchor.frame.body;
    if (isOutclaimed(actor, actor.state.grip) || isKnockedOff(attached)) return letGo(actor, EventKind::Release);
    updateBrace(attached, seconds);
    if (actor.input.drop)
        letGo(actor, EventKind::Release);
    else if (actor.input.jump)
        onJump(attached);
    else if (actor.state.sector != Direction::Any)
        onStick(attached, seconds);
}

} // namespace piton
