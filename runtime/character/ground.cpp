// On foot.
#include "runtime/character/modes.hpp"
#include "runtime/character/presses.hpp"
#include "runtime/character/slide.hpp"
#include "runtime/rules/detect.hpp"

namespace piton {
namespace {

/// A press that finds nothing waits, since the next steps may bring something within reach.
void refuseOrWait(Actor& actor, const Refusal& refusal, double seconds) {
    if (refusal.rule == Rule::NothingAhead)
        deferPress(actor, seconds);
    else
        actor.refuse(refusal);
}

LedgeSearch searchAhead(const Actor& actor) {
    return searchOnFoot(actor.env.tuning, actor.feet, actor.facing, actor.look(), actor.gait());
}

void onJump(Actor& actor) {
    const auto move = actor.input.jump ? detectMove(actor.env, searchAhead(actor)) : Refusal{};
    if (move) return enterMove(actor, *move);
    if (move.refusal().rule != Rule::NothingAhead) actor.refuse(move.refusal());
    jump(actor);
}

void vaultAutomatically(Actor& actor) {
    const Env& env = actor.env;
    const Tuning& t = env.tuning;
    const bool isOn =
        t.vault.automatic == AutoVault::Always || (t.vault.automatic == AutoVault::Sprint && actor.input.sprint);
    const Vec3 way = heading(actor.input.move, {});
    if (!isOn || actor.state.crouched || dot(way, actor.facing) < cosDegrees(t.detect.angle)) return;
    // One sweep spares the search in nearly every step. It looks as far as the run goes while the feet rise.
    const double riseTime = std::max(t.detect.lookAhead, t.vault.maxHeight / t.move.maxSpeed);
    const Vec3 ahead = way * (t.climb.wallGap + length(actor.gait().velocity) * riseTime);
    const auto hit = env.sweep(env.crouching(actor.feet + up(t.ground.stepHeight)), ahead);
    if (!hit) return;
    LedgeSearch search = searchAhead(actor);
    search.highest = t.vault.maxHeight;
    search.highestFirst = false;
    search.actions = kVault;
    if (const auto move = detectMove(env, search)) enterMove(actor, *move);
}

void onGrab(Actor& actor, double seconds) {
    const auto position = findGrab(actor.env, actor.feet, actor.facing);
    if (position) return enterAnchor(actor, *position);
    if (Refusal why = position.refusal(); !takeSurface(actor, {}, why)) refuseOrWait(actor, why, seconds);
}

void onDrop(Actor& actor, double seconds) {
    const auto lowering = findLowering(actor.env, actor.feet, actor.facing);
    const auto move = lowering ? lowering->move : planLowerToWall(actor.env, actor.feet, actor.facing);
    if (!move) return refuseOrWait(actor, lowering.refusal(), seconds);
    actor.state.target = lowering ? gripOf(lowering->hold) : StoredPosition{};
    enterMove(actor, *move);
}

double topSpeedOf(const Actor& actor) {
    const auto& ground = actor.env.tuning.ground;
    if (actor.state.crouched) return ground.crouchSpeed;
    return actor.input.sprint ? std::max(ground.speed, ground.sprintSpeed) : ground.speed;
}

/// Updates the velocity and returns the displacement. It integrates exactly, so the frame rate makes no difference.
Vec3 accelerate(Actor& actor, double seconds) {
    const auto& ground = actor.env.tuning.ground;
    const Vec3 before = flat(actor.velocity);
    const Vec3 wanted = actor.input.rootVelocity.value_or(actor.input.move * topSpeedOf(actor));
    bool& slides = actor.state.momentum.slides;
    slides = slides && length(before) > length(wanted);
    if (actor.input.rootVelocity && !slides) {
        actor.velocity = wanted;
        return wanted * seconds;
    }
    const double rate = slides ? ground.slideDeceleration : ground.acceleration;
    const double ramp = std::min(seconds, distance(before, wanted) / rate);
    actor.velocity = ramp < seconds ? wanted : before + unit(wanted - before) * (rate * seconds);
    return (before + actor.velocity) * (ramp / 2) + actor.velocity * (seconds - ramp);
}

std::optional<Footing> stepUp(const Actor& actor, const Vec3& motion, double height) {
    const Env& env = actor.env;
    const double step = env.tuning.ground.stepHeight + kSkin;
    const auto ceiling = env.sweep(env.capsuleAt(actor.feet, height), up(step));
    const double lift = ceiling ? step * ceiling->fraction - kSkin : step;
    const Slide over = slideOnFoot(env, actor.feet + up(lift), height, motion);
    if (over.wall && height > env.tuning.body.crouchHeight && over.wall->point.y > over.feet.y + height / 2) {
        // Raised by a whole step, the head meets a lintel that it may well clear on the threshold itself.
        const auto low = stepUp(actor, motion, env.tuning.body.crouchHeight);
        if (low && !env.overlap(env.standing(low->feet))) return low;
    }
    const auto footing = settleDown(env, over.feet, height, over.feet.y - actor.feet.y + step);
    if (!footing || footing->contact.y - actor.feet.y > step + kSkin) return {};
    return *footing;
}

/// Whether the step just ahead has room for a crouched body only, as a threshold under a lintel has.
bool isStepUnderLintel(const Actor& actor, const Vec3& ahead) {
    const auto footing = stepUp(actor, ahead, actor.env.tuning.body.crouchHeight);
    return footing && footing->feet.y > actor.feet.y + kSkin &&
           dot(footing->feet - actor.feet, ahead) > dot(ahead, ahead) / 2 &&
           actor.env.overlap(actor.env.standing(footing->feet));
}

/// Whether a low ceiling just ahead blocks the character standing, but not crouched.
bool mustDuck(const Actor& actor) {
    // In radii. Further than standing, so that a wall is not taken for a gap.
    constexpr double kCrouchedLookAhead = 1.5;
    const Env& env = actor.env;
    const auto& body = env.tuning.body;
    const Vec3 ahead = heading(actor.input.move, {}) * body.radius;
    const Vec3 feet = actor.feet + up(kMargin);
    // These slide rather than sweep, since the floor under the ceiling may be a ramp.
    const auto hit = slideOnFoot(env, feet, body.height - kMargin, ahead).wall;
    if (!hit) return false;
    const auto low = slideOnFoot(env, feet, body.crouchHeight, ahead * kCrouchedLookAhead).wall;
    if (!low) return hit->point.y > feet.y + body.crouchHeight - body.radius;
    return low->point.y <= feet.y + env.tuning.ground.stepHeight && isStepUnderLintel(actor, ahead);
}

void chooseCrouch(Actor& actor) {
    if (actor.input.crouch)
        actor.state.crouched = true;
    else if (actor.state.crouched)
        actor.state.crouched = actor.env.overlap(actor.env.standing(actor.feet)) || mustDuck(actor);
}

/// Coming off a steep stone with ground within a step below is no fall: the body slips down its side, on foot.
std::optional<Footing> slipOffStone(const Actor& actor, const Vec3& feet) {
    const Env& env = actor.env;
    const double step = env.tuning.ground.stepHeight;
    Slide slide{.feet = feet};
    // A slide loses speed to each face that it meets, so one may not get to the bottom.
    for (int i = 0; i < 2 && !slide.floor; ++i) slide = slideInAir(env, slide.feet, actor.height(), up(-step), {});
    if (!slide.floor || feet.y - slide.feet.y > step) return {};
    return Footing::on(*slide.floor, slide.feet);
}

std::optional<Footing> findFooting(const Actor& actor, Vec3 feet, double covered) {
    const auto footing =
        settleDown(actor.env, feet, actor.height(), actor.env.tuning.ground.stepHeight + covered + 2 * kSkin);
    if (footing) return *footing;
    if (footing.refusal().rule == Rule::NoLanding) return {};
    if (const auto wedge = wedgedAt(actor.env, feet, actor.height())) return wedge;
    return slipOffStone(actor, feet);
}

void runInto(Actor& actor, const Hit& wall) {
    const Vec3 normal = heading(wall.normal, {});
    actor.bump(wall, -dot(actor.velocity, normal));
    // Legs keep pushing at a wall, but a slide has only its speed.
    if (actor.state.momentum.slides) actor.velocity = withoutPart(actor.velocity, normal);
}

void runOffEdge(Actor& actor) {
    enterAir(actor, actor.velocity);
    actor.state.momentum.grace = actor.env.tuning.input.coyoteTime;
}

} // namespace

void turnWithStick(Actor& actor, double seconds) {
    const Input& input = actor.input;
    const Vec3 wanted = input.facing != Vec3{} ? input.facing : heading(input.move, actor.facing);
    actor.facing = turnedTowards(actor.facing, wanted, actor.env.tuning.ground.turnSpeed * seconds);
}

Travel walk(Actor& actor, Vec3 motion) {
    Slide slide = slideOnFoot(actor.env, actor.feet, actor.height(), motion);
    if (slide.wall && !actor.state.crouched && actor.ownHeight() == 0 && mustDuck(actor)) {
        actor.state.crouched = true;
        slide = slideOnFoot(actor.env, actor.feet, actor.height(), motion);
    }
    // A step up counts only if it gets further than sliding did, by more than rounding.
    constexpr double kNoGain = 1e-9;
    std::optional<Footing> footing;
    if (slide.wall) footing = stepUp(actor, motion, actor.height());
    if (footing && dot(footing->feet - slide.feet, motion) <= kNoGain) footing.reset();
    if (footing) slide.wall.reset();
    if (slide.wall) runInto(actor, *slide.wall);
    const Vec3 covered = (footing ? footing->feet : slide.feet) - actor.feet;
    actor.state.momentum.stalled = dot(covered, motion) < dot(motion, motion) / 2;
    if (!footing) footing = findFooting(actor, slide.feet, length(motion));
    actor.feet = footing ? footing->feet : slide.feet;
    if (!footing) return {slide.wall, false};
    actor.state.body = footing->body == kLooseBody || actor.state.crushed ? kStillBody : footing->body;
    actor.standOn(*footing);
    return {slide.wall, true};
}

void enterGround(Actor& actor, BodyId body) {
    State& state = actor.state;
    state.mode = Mode::Ground;
    state.body = body == kLooseBody || !actor.env.body(body) ? kStillBody : body;
    state.carry = {};
    state.sinceJump = kLongAgo;
    state.released = {};
    state.momentum = {.slides = state.momentum.slides};
}

void stepGround(Actor& actor, double seconds) {
    const Tuning& t = actor.env.tuning;
    const Vec3 before = actor.feet;
    getClear(actor);
    hideSnap(actor, before, seconds);
    if (pressesJump(actor.input))
        onJump(actor);
    else if (actor.input.grab)
        onGrab(actor, seconds);
    else if (actor.input.drop)
        onDrop(actor, seconds);
    else
        vaultAutomatically(actor);
    if (actor.state.mode != Mode::Ground) return passOn(actor, canStay(actor.state.mode) ? 0 : seconds);

    if (actor.input.rootTurn)
        actor.facing = heading(yawed(actor.facing, *actor.input.rootTurn * seconds));
    else
        turnWithStick(actor, seconds);
    actor.state.stamina = saturate(actor.state.stamina + t.stamina.recovery * seconds);
    chooseCrouch(actor);
    const Vec3 start = actor.feet;
    if (!walk(actor, accelerate(actor, seconds)).isOnGround) runOffEdge(actor);
    hideSnap(actor, start, seconds);
}

} // namespace piton
