// The public calls on a character.
#include "runtime/character/modes.hpp"
#include "runtime/character/presses.hpp"
#include "runtime/character/slide.hpp"
#include "runtime/character/watch.hpp"
#include "runtime/profile/names.hpp"
#include "runtime/rules/detect.hpp"
#include "runtime/rules/live_search.hpp"

#include <tuple>

namespace piton {
namespace {

/// A longer step is split into substeps, so that the path hardly depends on the frame rate. In seconds.
constexpr double kLongestSubstep = 1.0 / 60;
/// The substep for the moment of running off an edge.
constexpr double kFinestSubstep = 1.0 / 240;
/// Keeps rounding from changing the count of substeps when a step is an exact multiple of one.
constexpr double kSubstepRounding = 1e-6;
/// A shorter step does nothing, since dividing by it would give a meaningless velocity.
constexpr double kShortestStep = 1e-9;
/// After a longer hitch, the rest of the time is dropped.
constexpr double kLongestStep = 0.25;
/// A substep may pass all six phases of a clip, each with two events, and leave and enter a mode besides.
constexpr std::size_t kMostEventsInSubstep = 20;
/// The caps on root motion, in m/s and in degrees a second. They are far above any real one.
constexpr double kFastestRoot = 100;
constexpr double kFastestRootTurn = 1e5;

Vec3 finiteOrZero(Vec3 v) {
    return std::isfinite(dot(v, v)) ? v : Vec3{};
}

Input cleaned(Input input, double deadZone) {
    input.move = limited(flat(finiteOrZero(input.move)), 1);
    if (length(input.move) < deadZone) input.move = {};
    input.look = unit(finiteOrZero(input.look));
    Vec3 stick = limited(finiteOrZero({input.climbRight, input.climbUp, 0}), 1);
    if (length(stick) < deadZone) stick = {};
    input.climbRight = stick.x;
    input.climbUp = stick.y;
    if (input.dashSpeed)
        input.dashSpeed = std::isfinite(*input.dashSpeed) ? std::clamp(*input.dashSpeed, 0.0, kFastestRoot) : 0;
    if (input.rootVelocity) input.rootVelocity = limited(flat(finiteOrZero(*input.rootVelocity)), kFastestRoot);
    if (input.rootTurn)
        input.rootTurn =
            std::isfinite(*input.rootTurn) ? std::clamp(*input.rootTurn, -kFastestRootTurn, kFastestRootTurn) : 0;
    return input;
}

/// The stick keeps its sector until it is well into the next, so a thumb on the border does not flicker between two
/// links.
void updateSector(Actor& actor) {
    constexpr double kHalfSectorDegrees = 22.5; // The stick has eight sectors.
    const Vec3 stick = unit({actor.input.climbRight, actor.input.climbUp, 0});
    State& state = actor.state;
    if (stick != Vec3{} &&
        dot(stick, stickOf(state.sector)) >= cosDegrees(kHalfSectorDegrees + actor.env.tuning.climb.hysteresis))
        return;
    state.sector = stick == Vec3{} ? Direction::Any : sectorOf(stick.x, stick.y);
    state.refusing = false;
    state.searchPause = 0;
}

void fadeSettling(Actor& actor, double seconds) {
    State& state = actor.state;
    // A dash settles faster, in proportion to its speed.
    if (state.mode == Mode::Dash)
        seconds *= std::max(1.0, dashSpeed(actor.env.tuning, state.surface.time) / actor.env.tuning.climb.speed);
    const double turn = actor.env.tuning.ground.turnSpeed * seconds;
    state.settle -= limited(state.settle, actor.env.tuning.move.settleSpeed * seconds);
    state.settleYaw -= std::clamp(state.settleYaw, -turn, turn);
}

void stepMode(Actor& actor, double seconds) {
    if (actor.state.playsMove()) return stepMove(actor, seconds);
    switch (actor.state.mode) {
    case Mode::Ground: return stepGround(actor, seconds);
    case Mode::Anchor: return stepAnchor(actor, seconds);
    case Mode::Transition: return stepTransition(actor, seconds);
    case Mode::Surface: return stepSurface(actor, seconds);
    case Mode::Dash: return stepDash(actor, seconds);
    default: return stepAir(actor, seconds);
    }
}

/// Caps the drawn speed of a dash. Over bumps, its own speed, the swing of the feet and the faster settling would add
/// up to what looks like a teleport.
void limitDashPace(Actor& actor, Vec3 shownBefore, double seconds) {
    constexpr double kFastestShown = 13; // In m/s: well above the 7.5 that the default dash peaks at.
    constexpr double kCatchUp = 1.5;     // In a faster dash, the drawn position must still be able to catch up.
    const double speed = actor.input.dashSpeed.value_or(dashSpeed(actor.env.tuning, actor.state.surface.time));
    const Vec3 way = actor.shownFeet() - shownBefore;
    actor.state.settle -= way - limited(way, std::max(kFastestShown, kCatchUp * speed) * seconds);
}

/// Runs the timer that blends the limbs from a surface to an anchor, or back.
void timeChangeOver(State& state, Mode before, double seconds) {
    constexpr double kChangeOverTime = 0.3; // In seconds, as long as the built-in reach.
    const bool surfaceToAnchor = isSurfaceMode(before) && state.mode == Mode::Anchor;
    const bool anchorToSurface = before == Mode::Anchor && state.isOnSurface();
    if (surfaceToAnchor || anchorToSurface) {
        state.seen.cameFrom = before;
        state.seen.changeOver = 0;
    } else if (state.mode == Mode::Anchor || state.isOnSurface())
        state.seen.changeOver = std::min(1.0, state.seen.changeOver + seconds / kChangeOverTime);
    else
        state.seen.changeOver = 1;
}

void runSubstep(Actor& actor, double seconds) {
    const Vec3 shown = actor.shownFeet();
    const Mode before = actor.state.mode;
    fadeSettling(actor, seconds);
    offerPress(actor);
    stepMode(actor, seconds);
    if (before == Mode::Dash) limitDashPace(actor, shown, seconds);
    timeChangeOver(actor.state, before, seconds);
    spendPresses(actor, seconds);
}

/// Runs one substep. If the character runs off an edge in it, it is redone in finer ones, since that moment decides
/// the whole fall.
void runSubstepWithRetry(Actor& actor, double seconds) {
    const int finer = int(seconds / kFinestSubstep + kSubstepRounding);
    if (actor.state.mode != Mode::Ground || pressesJump(actor.input) || finer < 2) return runSubstep(actor, seconds);
    const auto before = std::tuple(actor.state, actor.input, actor.feet, actor.facing, actor.velocity,
                                   actor.events.count, actor.events.touches.bumpCount);
    runSubstep(actor, seconds);
    if (actor.state.mode != Mode::Air) return;
    std::tie(actor.state, actor.input, actor.feet, actor.facing, actor.velocity, actor.events.count,
             actor.events.touches.bumpCount) = before;
    for (int i = 0; i < finer; ++i) runSubstep(actor, seconds / finer);
}

void fallFromWhatIsGone(Actor& actor) {
    actor.state.body = kStillBody;
    if (actor.state.isFree())
        enterAir(actor, {});
    else
        fall(actor, EventKind::AnchorLost, {.rule = Rule::HoldGone, .at = actor.feet});
    actor.lost = false;
}

/// Catches up with what the world has done since the last step.
void beginStep(Actor& actor, double seconds) {
    if (actor.lost)
        fallFromWhatIsGone(actor);
    else if (actor.state.mode == Mode::Air)
        carryThroughAir(actor, seconds);
    watchEnclosure(actor);
    watchHold(actor);
    if (actor.state.isOnSurface()) watchWall(actor);
    // After `unpack`, the phase that the game last heard of may not be this one.
    if (const Clip* clip = actor.clip())
        actor.followPhases(*clip);
    else
        actor.endPhase();
}

/// Reports what the character is left on.
void endStep(Actor& actor) {
    std::optional<Touch>& ground = actor.events.touches.ground;
    if (const Clip* clip = actor.clip()) actor.tickPhase(*clip);
    noteHold(actor);
    if (actor.state.mode != Mode::Ground)
        ground.reset();
    else if (const auto footing = ground ? Refusal{} : settleDown(actor.env, actor.feet, actor.height(), kMargin))
        actor.standOn(*footing);
}

Character characterOf(const Actor& actor) {
    Character character;
    CharacterAccess::store(character, actor.finished());
    return character;
}

std::optional<PlacedPosition> nearestAnchorPosition(const Env& env, Vec3 hands, Vec3 facing) {
    // The search widens step by step, so that the usual call does not visit every anchor of a large level.
    constexpr double kWidestSearch = 1e6; // In metres: larger than any level.
    for (double range = 1; range < kWidestSearch; range *= 4) {
        Shortlist<PlacedPosition, 1> nearest;
        forEachAnchorNear(env, Box::around(hands, range), [&](const Placed& anchor) {
            const double along = anchor.nearest(hands);
            const double gap = distance(anchor.at(along).point, hands);
            if (gap <= range && anchor.holdsBody() && isEnabled(env, anchor.ref()))
                nearest.offer(positionFacing(anchor, along, facing), gap, anchor.index);
        });
        if (!nearest.empty()) return *nearest.begin();
    }
    return {};
}

/// The nearest anchor, or a live ledge at the hands if that is nearer.
std::optional<PlacedPosition> nearestHold(const Env& env, Vec3 hands, Vec3 facing) {
    const auto baked = nearestAnchorPosition(env, hands, facing);
    const auto gapTo = [&](const Placed& anchor) { return distance(anchor.at(anchor.nearest(hands)).point, hands); };
    const auto live =
        baked && gapTo(baked->anchor) < kSamePlace ? std::nullopt : liveAnchorAt(env, hands, -flat(facing));
    if (!live || (baked && gapTo(baked->anchor) < gapTo(*live))) return baked;
    return positionFacing(*live, live->nearest(hands), facing);
}

} // namespace

std::string_view nameOf(Mode mode) {
    return kModeNames[std::size_t(mode)];
}

std::string_view nameOf(EventKind kind) {
    constexpr auto kNames = wordList("jump", "land", "grab", "release", "anchorLost", "refused", "crushed", "exhausted",
                                     "begin", "tick", "end", "interrupted");
    return kNames[std::size_t(kind)];
}

Character::Character() : m_state{} {
    CharacterAccess::store(*this, State{});
}

Character spawn(const Context& context, Vec3 feet, Vec3 facing) {
    Actor actor(context, {});
    const auto [clearance, footing] = putDown(actor.env, finiteOrZero(feet));
    actor.feet = footing ? footing->feet : clearance.feet;
    actor.facing = heading(finiteOrZero(facing));
    actor.state.crouched = clearance.crouched;
    actor.state.crushed = clearance.isCrushed;
    if (footing) {
        enterGround(actor, footing->body);
    }
    watchEnclosure(actor);
    return characterOf(actor);
}

Verdict<Character> spawnAttached(const Context& context, Vec3 hands, Vec3 facing, AnchorRef anchor) {
    Actor actor(context, {});
    hands = finiteOrZero(hands);
    facing = finiteOrZero(facing);
    std::optional<PlacedPosition> position;
    if (!anchor)
        position = nearestHold(actor.env, hands, facing);
    else if (const auto named = place(actor.env, anchor))
        position = positionFacing(*named, named->nearest(hands), facing);
    if (!position) return Refusal{.rule = Rule::NothingAhead, .at = hands};
    const Overridden settings = settingsOn(actor.env, position->anchor);
    if (const auto refusal = checkPosition(settings.env(), *position, hangPoseAt(settings.env(), *position), kSlimming))
        return *refusal;
    if (wayOutOfSolid(actor.env, hangPoseAt(settings.env(), *position).feet, context.profile.body.height))
        return Refusal{.rule = Rule::Buried, .at = hands};
    const HangPose hangPose = hangPoseAt(settings.env(), *position);
    actor.feet = hangPose.feet;
    actor.facing = heading(facing, -hangPose.normal);
    actor.state.body = position->anchor.frame.body;
    enterAnchor(actor, *position);
    actor.state.settle = {};
    actor.state.settleYaw = 0;
    watchEnclosure(actor);
    noteHold(actor);
    return characterOf(actor);
}

Events step(const Context& context, Character& character, const Input& input, double seconds) {
    if (!(seconds > kShortestStep)) return {};
    seconds = std::min(seconds, kLongestStep);
    Actor actor(context, CharacterAccess::load(character));
    actor.input = cleaned(input, context.profile.climb.deadZone);
    const Vec3 before = actor.shownFeet();
    beginStep(actor, seconds);
    updateSector(actor);
    const double rounding = seconds > kLongestSubstep ? kSubstepRounding : 0;
    const int substeps = int(std::ceil(seconds / kLongestSubstep - rounding));
    for (int i = 0; i < substeps && actor.events.count + kMostEventsInSubstep <= actor.events.items.size(); ++i)
        runSubstepWithRetry(actor, seconds / substeps);
    endStep(actor);
    actor.state.seen.hasVelocity = true;
    actor.state.seen.velocity = (actor.shownFeet() - before) / seconds;
    if (isFinite(actor.shownFeet() + actor.facing + actor.velocity))
        CharacterAccess::store(character, actor.finished());
    return actor.events;
}

Verdict<Move> detectMove(const Context& context, const Character& character, Vec3 look) {
    const Actor actor(context, CharacterAccess::load(character));
    if (actor.state.mode != Mode::Ground) return Refusal{.rule = Rule::NoFooting, .at = actor.feet};
    return detectMove(actor.env,
                      searchOnFoot(context.profile, actor.feet, actor.facing, finiteOrZero(look), actor.gait()));
}

/// A server may be a few steps from where its client planned a move, but it must not be taken through a wall to there.
static bool isAtStartOf(const Actor& actor, const Move& move) {
    const auto& body = actor.env.tuning.body;
    const auto start = sampleMove(actor.env.context, move, 0);
    const Vec3 waist = up(body.crouchHeight - body.radius);
    return start && distance(start->position, actor.feet) <= body.height &&
           !actor.env.ray(actor.feet + waist, start->position + waist);
}

Events startMove(const Context& context, Character& character, const Move& move) {
    Actor actor(context, CharacterAccess::load(character));
    if (move.kind != MoveKind::Lower && isAtStartOf(actor, move)) enterMove(actor, move);
    noteHold(actor);
    character = characterOf(actor);
    return actor.events;
}

Events launch(const Context& context, Character& character, Vec3 velocity) {
    Actor actor(context, CharacterAccess::load(character));
    letGo(actor, EventKind::Release, limited(finiteOrZero(velocity), 4 * context.profile.air.maxFallSpeed));
    actor.state.momentum.slides = true;
    character = characterOf(actor);
    return actor.events;
}

Claim claimOf(const Context& context, const Character& character) {
    return Actor(context, CharacterAccess::load(character)).claim();
}

} // namespace piton
