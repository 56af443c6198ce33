// A move of the game's own: asking whether one starts, and what it may do with the character.
#include "runtime/character/modes.hpp"
#include "runtime/character/presses.hpp"
#include "runtime/character/slide.hpp"
#include "runtime/profile/names.hpp"

#include <utility>

namespace piton {
namespace {

/// In m/s. A move's arithmetic is the game's, and may go wrong.
constexpr double kFastestOwnMove = 1000;

Vec3 sane(const Vec3& velocity) {
    return std::isfinite(dot(velocity, velocity)) ? limited(velocity, kFastestOwnMove) : Vec3{};
}

void enterOwnMove(Actor& actor, std::size_t index) {
    State& state = actor.state;
    if (!state.isFree()) fall(actor, EventKind::Release, {});
    const bool isGrounded = state.mode == Mode::Ground || (state.mode == Mode::Own && state.own.isGrounded);
    // A body that was lower than it can crouch may still be under something.
    const bool isLow = actor.ownHeight() > 0 && actor.env.overlap(actor.env.standing(actor.feet));
    state.own = {.index = std::uint8_t(index), .isGrounded = isGrounded, .height = isLow ? actor.ownHeight() : 0};
    state.mode = Mode::Own;
    state.momentum = {};
}

/// It keeps the motion of the body that it was on.
void leaveBody(Actor& actor) {
    if (actor.state.body == kStillBody) return;
    actor.state.carry = flat(actor.env.velocityAt(actor.state.body, actor.feet));
    actor.state.body = kStillBody;
}

void handToAir(Actor& actor, const Vec3& velocity) {
    State& state = actor.state;
    actor.velocity = velocity + up(actor.env.velocityAt(state.body, actor.feet).y);
    leaveBody(actor);
    state.crouched = actor.height() < actor.env.tuning.body.height && actor.env.overlap(actor.env.standing(actor.feet));
    state.mode = Mode::Air;
}

} // namespace

std::string_view MoveSet::add(const OwnMove& move) {
    const std::string_view name = move.traits.name;
    const auto hasName = [&](const OwnMove* other) { return other->traits.name == name; };
    const bool isMode = std::count(std::begin(kModeNames), std::end(kModeNames), name) > 0;
    if (name.empty() || isMode || std::any_of(m_moves.begin(), m_moves.begin() + std::ptrdiff_t(m_count), hasName))
        return "it needs a name that no other move or mode has";
    if (m_count == kMostMoves) return "there may be 16 moves at most";
    if (move.traits.memorySize > kMostMemory - m_offsets[m_count])
        return "all moves together may have 96 bytes of memory";
    m_moves[m_count] = &move;
    m_offsets[m_count + 1] = m_offsets[m_count] + move.traits.memorySize;
    ++m_count;
    return {};
}

void startOwnMove(Actor& actor) {
    const std::span<const OwnMove* const> moves = actor.env.context.moves->all();
    const OwnMove* playing = actor.ownMove();
    for (std::size_t i = 0; i < moves.size(); ++i) {
        if (moves[i] == playing || !moves[i]->isOn(actor.env.context.profile)) continue;
        if (Mover mover = MoverAccess::make(actor, i); moves[i]->starts(mover)) return enterOwnMove(actor, i);
    }
}

void stepOwnMove(Actor& actor, double seconds) {
    State& state = actor.state;
    const OwnMove* move = actor.ownMove();
    if (!move || !move->isOn(actor.env.context.profile)) {
        handToAir(actor, actor.velocity);
        return passOn(actor, seconds);
    }
    const Vec3 before = actor.feet;
    getClear(actor);
    hideSnap(actor, before, seconds);
    Mover mover = MoverAccess::make(actor, state.own.index);
    move->step(mover, seconds);
    state.sinceJump = std::min(kLongAgo, state.sinceJump + MoverAccess::secondsSpent(mover));
    if (state.mode != Mode::Own) passOn(actor, seconds - MoverAccess::secondsSpent(mover));
}

Mover::Mover(Actor& actor, std::size_t move) : m_actor(actor), m_move(move), m_from(actor.feet) {}

bool Mover::plays() const {
    return m_actor.state.mode == Mode::Own && m_actor.state.own.index == m_move;
}
const Context& Mover::context() const {
    return m_actor.env.context;
}
const Input& Mover::input() const {
    return m_actor.input;
}
Mode Mover::mode() const {
    return m_actor.state.mode;
}
const OwnMove* Mover::playing() const {
    return m_actor.ownMove();
}
Vec3 Mover::feet() const {
    return m_actor.feet;
}
Vec3 Mover::facing() const {
    return m_actor.facing;
}
Vec3 Mover::velocity() const {
    return m_actor.velocity;
}
Transform Mover::frame() const {
    return {m_actor.shownFeet(), lookRotation(m_actor.shownFacing())};
}

bool Mover::isAloft() const {
    const OwnState& own = m_actor.state.own;
    return mode() == Mode::Air || (mode() == Mode::Own && !own.isGrounded && !own.rests);
}

bool Mover::canJump() const {
    return canAct(m_actor.state, Button::Jump);
}

std::optional<Hit> Mover::sweep(Vec3 motion) const {
    return m_actor.env.sweep(m_actor.env.capsuleAt(m_actor.feet, m_actor.height()), sane(motion));
}

bool Mover::fits(double height) const {
    return std::isfinite(height) && !m_actor.env.overlap(m_actor.env.capsuleAt(m_actor.feet, height));
}

std::span<const std::byte> Mover::memory() const {
    const MoveSet& moves = *context().moves;
    return std::span(m_actor.state.memory).subspan(moves.offsetOf(m_move), moves.all()[m_move]->traits.memorySize);
}

void Mover::setMemory(std::span<const std::byte> bytes) {
    std::copy_n(bytes.begin(), std::min(bytes.size(), memory().size()),
                m_actor.state.memory.data() + context().moves->offsetOf(m_move));
}

void Mover::spend(Buttons presses) {
    usePresses(m_actor, presses);
}

void Mover::setFacing(Vec3 facing) {
    if (plays()) m_actor.easeTo(m_actor.feet, heading(sane(facing), m_actor.facing));
}

void Mover::setHeight(double height) {
    constexpr double kTallest = 15; // In metres: what a packed character holds.
    if (plays() && std::isfinite(height))
        m_actor.state.own.height = std::clamp(height, 2 * m_actor.env.tuning.body.radius, kTallest);
}

void Mover::setResting(bool rests) {
    if (plays()) m_actor.state.own.rests = rests;
}

Travel Mover::travel(Vec3 velocity, double seconds, BodyId body) {
    if (!plays() || !(seconds > 0)) return {};
    State& state = m_actor.state;
    if (body > kLooseBody && m_actor.env.body(body)) {
        state.body = body;
        state.carry = {};
    } else {
        leaveBody(m_actor);
    }
    m_actor.velocity = sane(velocity);
    const Flight flight = flyBy(m_actor, m_actor.velocity * seconds);
    m_spent += seconds * (1 - flight.unspent);
    m_hasMetWall = flight.wall.has_value();
    state.own.isGrounded = false;
    return {flight.wall, flight.ground.has_value()};
}

Travel Mover::walk(Vec3 velocity, double seconds) {
    if (!plays() || !(seconds > 0)) return {};
    State& state = m_actor.state;
    const Vec3 before = m_actor.feet;
    m_actor.velocity = flat(sane(velocity));
    const Travel travel = piton::walk(m_actor, m_actor.velocity * seconds);
    hideSnap(m_actor, before, seconds);
    if (travel.wall) m_actor.velocity = withoutPart(m_actor.velocity, heading(travel.wall->normal, {}));
    if (travel.isOnGround) state.carry = {};
    state.momentum.grace = state.own.isGrounded && !travel.isOnGround ? m_actor.env.tuning.input.coyoteTime : 0;
    state.own.isGrounded = travel.isOnGround;
    m_spent += seconds;
    return travel;
}

void Mover::fly(Vec3 velocity) {
    if (plays()) handToAir(m_actor, sane(velocity));
}

void Mover::jump(Vec3 velocity) {
    if (!plays()) return;
    fly(velocity);
    m_actor.state.released = {};
    noteJump(m_actor);
}

bool Mover::stand() {
    const Env& env = m_actor.env;
    const double lowest = env.tuning.body.crouchHeight;
    if (!plays() || !fits(lowest)) return false;
    const auto settled = settleDown(env, m_actor.feet, lowest, kMargin);
    const auto footing = settled ? std::optional(*settled) : wedgedAt(env, m_actor.feet, m_actor.height());
    if (!footing) return false;
    const bool wasAloft = isAloft();
    m_actor.feet = footing->feet;
    m_actor.state.crouched = m_actor.input.crouch || !fits(env.tuning.body.height);
    if (wasAloft)
        land(m_actor, footing->body, m_actor.velocity);
    else
        enterGround(m_actor, footing->body);
    return true;
}

bool Mover::catchHold(Vec3 towards) {
    if (!plays()) return false;
    const Vec3 stick = std::exchange(m_actor.input.move, heading(sane(towards), {}));
    m_actor.state.mode = Mode::Air;
    const bool hasCaught = piton::catchHold(m_actor, m_from, m_hasMetWall) || mantleAutomatically(m_actor);
    if (m_actor.state.mode == Mode::Air) m_actor.state.mode = Mode::Own;
    m_actor.input.move = stick;
    return hasCaught && !plays();
}

bool Mover::grab() {
    const auto position = plays() ? findGrab(m_actor.env, m_actor.feet, m_actor.facing) : Refusal{};
    if (position) enterAnchor(m_actor, *position);
    return bool(position);
}

bool Mover::cross(const Move& move) {
    if (!plays() || !getsOverLip(move.kind) || !isAtStartOf(m_actor, move)) return false;
    enterMove(m_actor, move);
    return !plays();
}

} // namespace piton
