#include "authoring/routes/bot.hpp"

#include "formats/text.hpp"
#include "runtime/character/actor.hpp"

#include <limits>

namespace piton {
namespace {

constexpr double kStep = 1 / kBotRate;
/// In seconds: longer than any fall that ends on ground, and than any other move.
constexpr double kLongestFlight = 4;
constexpr double kLongestTrick = 60;

/// The gentlest push of the stick that is safely outside its dead zone.
double creepingPush(const Tuning& t) {
    constexpr double kDeadZones = 1.1;
    return kDeadZones * t.climb.deadZone;
}

/// How far to turn from the straight line, in degrees. A bot that is stuck tries each side in turn, and goes straight
/// in between.
double detourDegrees(int stepsWithoutProgress) {
    constexpr int kStepsPerTry = 30;
    constexpr double kDegrees[] = {0, 75, 0, -75};
    return kDegrees[std::size_t(stepsWithoutProgress / kStepsPerTry) % std::size(kDegrees)];
}

bool canStay(Mode mode) {
    return mode == Mode::Ground || mode == Mode::Anchor || mode == Mode::Surface;
}

} // namespace

bool Bot::start(const RestingPlace& place, double clock, bool bodiesMove) {
    m_bodiesMove = bodiesMove;
    m_startClock = clock;
    m_refusal.reset();
    m_stage.setTime(clock, bodiesMove ? kStep : 0);
    const Transform moved = movedSinceRest(place.body);
    const bool attached = place.mode == Mode::Anchor;
    const ScenarioStart start{moved.toWorld(place.point), heading(rotate(moved.rotation, place.facing)), attached,
                              std::string(m_world.scene().anchor(place.anchor).id)};
    m_recorder = Recorder({.rate = kBotRate, .clock = clock, .start = start});
    const Verdict<Character> character = attached ? spawnAttached(m_context, start.position, start.facing, place.anchor)
                                                  : spawn(m_context, start.position, start.facing);
    if (!character) {
        m_status = {.pose = {start.position, {}}, .facing = start.facing, .body = place.body};
        m_refusal = character.refusal();
        return false;
    }
    m_character = *character;
    m_status = statusOf(m_context, m_character);
    return m_status.mode == place.mode;
}

void Bot::tick(const Input& input) {
    m_recorder.add(input);
    if (m_bodiesMove) m_stage.setTime(clock(), kStep);
    for (const Event& event : step(m_context, m_character, input, kStep))
        if (event.kind == EventKind::Refused) m_refusal = event.refusal;
    m_status = statusOf(m_context, m_character);
}

void Bot::waitForMomentOf(const Trick& trick) {
    // Without it, rounding could make a bot that is exactly on time wait for a whole loop.
    constexpr double kLoopRounding = 1e-9;
    double due = trick.clock.value_or(0);
    if (trick.period > 0)
        due += trick.period * std::max(0.0, std::ceil((clock() - due) / trick.period - kLoopRounding));
    while (m_bodiesMove && clock() < due - kStep / 2) tick({});
}

/// Lets go of the stick until the character stands still, or has slid off the ground.
void Bot::comeToRestOnGround() {
    constexpr int kFewestSteps = 2;
    constexpr int kMostSteps = 12;
    constexpr double kStandstillSpeed = 0.01; // In m/s.
    for (int i = 0; i < kMostSteps && m_status.mode == Mode::Ground; ++i) {
        const bool isMoving = length(m_status.velocity) > kStandstillSpeed;
        if (i >= kFewestSteps && !isMoving) return;
        tick({});
    }
}

std::optional<Landing> Bot::perform(const Trick& trick) {
    waitForMomentOf(trick);
    m_refusal.reset();
    const Status before = m_status;
    Landing landing;
    bool underWay = false;
    const auto secondsAllowed = [&] {
        if (!underWay) return trick.startTimeout;
        return trick.startTimeout + (m_status.mode == Mode::Air ? kLongestFlight : kLongestTrick);
    };
    for (int i = 0; i < secondsAllowed() * kBotRate; ++i) {
        Input input = m_status.clip ? Input{} : trick.input;
        if (i != trick.pressAt) {
            input.jump = false;
            input.drop = false;
            input.grab = false;
            input.dash = false;
        }
        if (i < trick.moveFrom) input.move = {};
        tick(input);
        underWay = underWay || m_status.mode != before.mode || m_status.body != before.body;
        if (!canStay(m_status.mode)) {
            landing.through = m_status.mode;
            landing.crossed = m_status.anchor;
        }
        if (!underWay || !canStay(m_status.mode)) continue;
        // A landing counts only if the character is still there once it has stopped.
        const Mode arrived = m_status.mode;
        comeToRestOnGround();
        if (m_status.mode != arrived) continue;
        landing.place = place();
        landing.seconds = (i + 1) * kStep;
        return landing;
    }
    return {};
}

bool Bot::walkTo(Vec3 corner, BodyId body, bool stop) {
    const Tuning& t = m_world.profile();
    constexpr double kLeastProgress = 0.01; // In metres. Less than this is only sliding along an obstacle.
    constexpr double kSecondsUntilStuck = 3;
    constexpr double kPushWhenStopping = 0.6; // A fraction of the usual push, so as not to overshoot.
    const double near = stop ? kSamePlace : 0.5 * t.body.radius;
    double best = std::numeric_limits<double>::infinity();
    for (int sinceBest = 0; sinceBest < kSecondsUntilStuck * kBotRate; ++sinceBest) {
        const Vec3 way = flat(movedSinceRest(body).toWorld(corner) - m_status.pose.position);
        if (length(way) < near && m_status.mode == Mode::Ground) return true;
        if (length(way) < best - kLeastProgress) {
            best = length(way);
            sinceBest = 0;
        }
        // Slow down for a corner, or the character would swing wide and fall off a narrow top.
        const double speed = std::sqrt(length(way) * t.ground.acceleration / 2);
        const double push = std::clamp(speed / t.ground.speed * (stop ? kPushWhenStopping : 1), creepingPush(t), 1.0);
        tick({.move = yawed(unit(way), detourDegrees(sinceBest)) * push});
    }
    return best < t.body.radius && m_status.mode == Mode::Ground;
}

bool Bot::walk(std::span<const Vec3> corners, BodyId body, std::optional<Vec3> facing) {
    const Tuning& t = m_world.profile();
    // A character turns only while it moves, so stop short, and turn while creeping over the last few centimetres.
    const double creep = creepingPush(t);
    const double turnTime = 180 / t.ground.turnSpeed;
    for (const Vec3& corner : corners) {
        const bool isLast = &corner == &corners.back();
        if (!walkTo(isLast && facing ? corner - *facing * (creep * t.ground.speed * turnTime) : corner, body, isLast))
            return false;
    }
    for (int i = 0; facing && i < turnTime * kBotRate; ++i)
        tick({.move = heading(rotate(movedSinceRest(body).rotation, *facing)) * creep});
    constexpr int kStepsToStop = 3;
    for (int i = 0; i < kStepsToStop; ++i) tick({});
    if (m_status.mode != Mode::Ground) return false;
    // The walk compares places as seen from above, so it may have ended on another floor.
    const double heightError = movedSinceRest(body).toWorld(corners.back()).y - m_status.pose.position.y;
    return std::abs(heightError) < 2 * t.ground.stepHeight;
}

bool Bot::shimmy(double along) {
    const AnchorRef anchor = m_status.anchor;
    const bool reversed = place().reversed;
    for (double before = -1; m_status.mode == Mode::Anchor && m_status.anchor == anchor && m_status.along != before;) {
        const auto placed = piton::place(Env(m_context), anchor);
        const Vec3 stick = placed ? stickTowards(settingsOn(Env(m_context), *placed).env(),
                                                 {*placed, m_status.along, reversed}, along, kStep)
                                  : Vec3{};
        if (stick == Vec3{}) return true;
        before = m_status.along;
        tick({.climbRight = stick.x, .climbUp = stick.y});
    }
    return false;
}

bool Bot::climb(Vec3 feet) {
    const Tuning& t = m_world.profile();
    constexpr int kMostClimbingSteps = 10;
    constexpr double kRoundingFactor = 1.01;
    // A fraction of a climbing step. It is over a half, since from there another step would end no nearer.
    constexpr double kNearEnough = 0.6;
    const double stepLength = t.climb.speed * t.surface.moveTime;
    const double secondsAllowed = t.surface.startTime + kMostClimbingSteps * t.surface.moveTime;
    for (int i = 0; i < secondsAllowed * kBotRate && m_status.mode == Mode::Surface; ++i) {
        const Vec3 way = rotate(inverse(m_status.pose.rotation),
                                movedSinceRest(m_status.body).toWorld(feet) - m_status.pose.position);
        const bool stepIsEnding =
            m_status.climb.phase != ClimbPhase::Start &&
            (m_status.climb.phase != ClimbPhase::Move ||
             (1 - m_status.progress) * m_status.climb.length <= t.climb.speed * kStep * kRoundingFactor);
        if (stepIsEnding && length(way) < kNearEnough * stepLength) return true;
        const Vec3 stick = stickOf(sectorOf(way.x, way.y));
        tick({.climbRight = stick.x, .climbUp = stick.y});
    }
    return false;
}

Transform Bot::movedSinceRest(BodyId body) const {
    const auto now = body == kStillBody ? std::nullopt : m_context.collision.body(body);
    const Group* group = m_world.groupOf(body);
    return now && group ? now->pose * inverse(group->rest) : Transform{};
}

RestingPlace Bot::place() const {
    const Transform toRest = inverse(movedSinceRest(m_status.body));
    RestingPlace place{m_status.mode,   m_status.body,   m_status.pose.position,
                       m_status.facing, m_status.anchor, m_status.along};
    if (m_status.mode == Mode::Anchor) {
        const Actor actor(m_context, CharacterAccess::load(m_character));
        const auto position = actor.positionOf(actor.state.grip);
        if (position) {
            place.point = position->anchor.at(position->along).point;
            place.facing = actor.facing;
            place.reversed = position->reversed;
        }
    }
    place.point = toRest.toWorld(place.point);
    place.facing = heading(rotate(toRest.rotation, place.facing));
    return place;
}

std::string Bot::trouble() const {
    if (m_refusal) return "refused: " + describe(*m_refusal);
    const std::string anchor(m_world.scene().anchor(m_status.anchor).id);
    return "it ends in state " + std::string(nameOf(m_status.mode)) + (anchor.empty() ? "" : " on '" + anchor + "'") +
           " at " + spelled(m_status.pose.position);
}

} // namespace piton
