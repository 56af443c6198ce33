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
constexpr double kMostGravityScale = 100;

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
    if (input.airVelocity) input.airVelocity = limited(finiteOrZero(*input.airVelocity), kFastestRoot);
    input.gravityScale = std::isfinite(input.gravityScale) ? std::clamp(input.gravityScale, 0.0, kMostGravityScale) : 1;
    if (input.facing != Vec3{}) input.facing = heading(finiteOrZero(input.facing), {});
    if (input.freeHand > Hand::Right) input.freeHand = Hand::None;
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

void takeAirVelocity(Actor& actor, const Vec3& velocity) {
    if (actor.state.mode == Mode::Ground && velocity.y > 0)
        enterAir(actor, velocity);
    else if (actor.state.mode == Mode::Air)
        actor.velocity = velocity;
    else
        return;
    actor.state.released = {};
    actor.state.momentum = {};
}

/// Catches up with what the world has done since the last step.
void beginStep(Actor& actor, double seconds) {
    if (actor.lost)
        fallFromWhatIsGone(actor);
    else if (actor.state.isFree() && actor.state.mode != Mode::Ground)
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
    if (actor.state.mode != Mode::Ground && !(actor.state.mode == Mode::Own && actor.state.own.isGrounded))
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
    Actor actor(context, State{});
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
    Actor actor(context, State{});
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
    Actor actor(context, character);
    actor.input = cleaned(input, context.profile.climb.deadZone);
    const Vec3 before = actor.shownFeet();
    beginStep(actor, seconds);
    if (actor.input.airVelocity) takeAirVelocity(actor, *actor.input.airVelocity);
    updateSector(actor);
    const double rounding = seconds > kLongestSubstep ? kSubstepRounding : 0;
    const int substeps = int(std::ceil(seconds / kLongestSubstep - rounding));
    for (int i = 0; i < substeps && actor.events.count + kMostEventsInSubstep <= EventLog::kRoom; ++i)
        runSubstepWithRetry(actor, seconds / substeps);
    endStep(actor);
    actor.state.seen.hasVelocity = true;
    actor.state.seen.velocity = (actor.shownFeet() - before) / seconds;
    if (isFinite(actor.shownFeet() + actor.facing + actor.velocity))
        CharacterAccess::store(character, actor.finished());
    return actor.events.all();
}

Verdict<Move> detectMove(const Context& context, const Character& character, Vec3 look) {
    const Actor actor(context, character);
    if (actor.state.mode != Mode::Ground) return Refusal{.rule = Rule::NoFooting, .at = actor.feet};
    return detectMove(actor.env,
                      searchOnFoot(context.profile, actor.feet, actor.facing, finiteOrZero(look), actor.gait()));
}

Events startMove(const Context& context, Character& character, const Move& move) {
    Actor actor(context, character);
    if (!lowers(move.kind) && isAtStartOf(actor, move)) enterMove(actor, move);
    noteHold(actor);
    character = characterOf(actor);
    return actor.events.all();
}

Events launch(const Context& context, Character& character, Vec3 velocity) {
    Actor actor(context, character);
    letGo(actor, EventKind::Release, limited(finiteOrZero(velocity), 4 * context.profile.air.maxFallSpeed));
    actor.state.momentum.slides = true;
    character = characterOf(actor);
    return actor.events.all();
}

Claim claimOf(const Context& context, const Character& character) {
    return Actor(context, character).claim();
}

} // namespace piton
