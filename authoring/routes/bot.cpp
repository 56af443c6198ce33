#include "authoring/routes/bot.hpp"

#include "formats/text.hpp"
#include "runtime/character/actor.hpp"

namespace piton {
namespace {

constexpr double kStep = 1 / kBotRate;
/// Longer than any fall that ends on ground.
constexpr double kLongestFlight = 4;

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
    m_status = statusOf(m_context, m_character = *character);
    return m_status.mode == place.mode;
}

void Bot::tick(const Input& input) {
    m_recorder.add(input);
    if (m_bodiesMove) m_stage.setTime(clock(), kStep);
    for (const Event& event : step(m_context, m_character, input, kStep))
        if (event.kind == EventKind::Refused) m_refusal = event.refusal;
    m_status = statusOf(m_context, m_character);
}

std::optional<Landing> Bot::perform(const Trick& trick) {
    double due = trick.clock.value_or(0);
    if (trick.period > 0) due += trick.period * std::max(0.0, std::ceil((clock() - due) / trick.period - 1e-9));
    while (m_bodiesMove && clock() < due - kStep / 2) tick({});
    m_refusal.reset();
    const Status before = m_status;
    Landing landing;
    bool underWay = false;
    for (int i = 0;
         i < (trick.patience + (underWay ? (m_status.mode == Mode::Air ? kLongestFlight : 60) : 0)) * kBotRate; ++i) {
        Input input = m_status.clip ? Input{} : trick.input;
        if (i != trick.pressAt) input.jump = input.drop = input.grab = input.dash = false;
        if (i < trick.moveFrom) input.move = {};
        tick(input);
        underWay = underWay || m_status.mode != before.mode || m_status.body != before.body;
        if (!canStay(m_status.mode)) {
            landing.through = m_status.mode;
            landing.crossed = m_status.anchor;
        }
        if (!underWay || !canStay(m_status.mode)) continue;
        // It must still be there once it has come to a stop.
        const Mode arrived = m_status.mode;
        for (int rest = 0; rest < 12 && arrived == Mode::Ground && m_status.mode == arrived &&
                           (rest < 2 || length(m_status.velocity) > 0.01);
             ++rest)
            tick({});
        if (m_status.mode != arrived) continue;
        landing.place = place();
        landing.seconds = (i + 1) * kStep;
        return landing;
    }
    return {};
}

bool Bot::walkTo(Vec3 corner, BodyId body, bool stop) {
    const Tuning& t = m_world.profile();
    const double near = stop ? 0.03 : 0.5 * t.body.radius;
    double best = 1e9;
    for (int sinceBest = 0; sinceBest < 3 * kBotRate; ++sinceBest) {
        const Vec3 way = flat(movedSinceRest(body).toWorld(corner) - m_status.pose.position);
        if (length(way) < near && m_status.mode == Mode::Ground) return true;
        if (length(way) < best - 0.01) {
            best = length(way);
            sinceBest = 0;
        }
        // It slows for a corner, or it would swing wide and off a narrow top. Held up, it tries to either side.
        const double push =
            std::clamp(std::sqrt(length(way) * t.ground.acceleration / 2) / t.ground.speed * (stop ? 0.6 : 1),
                       1.1 * t.climb.deadZone, 1.0);
        const int stuckFor = sinceBest / 30;
        tick({.move = yawed(unit(way), stuckFor % 2 ? (stuckFor % 4 == 1 ? 75 : -75) : 0) * push});
    }
    return best < t.body.radius && m_status.mode == Mode::Ground;
}

bool Bot::walk(std::span<const Vec3> corners, BodyId body, std::optional<Vec3> facing) {
    const Tuning& t = m_world.profile();
    // It turns only as it moves, so it stops short, and turns over the last few centimetres at a creep.
    const double creep = 1.1 * t.climb.deadZone;
    const double turnTime = 180 / t.ground.turnSpeed;
    for (const Vec3& corner : corners) {
        const bool isLast = &corner == &corners.back();
        if (!walkTo(isLast && facing ? corner - *facing * (creep * t.ground.speed * turnTime) : corner, body, isLast))
            return false;
    }
    for (int i = 0; facing && i < turnTime * kBotRate; ++i)
        tick({.move = heading(rotate(movedSinceRest(body).rotation, *facing)) * creep});
    for (int i = 0; i < 3; ++i) tick({});
    return m_status.mode == Mode::Ground && std::abs(movedSinceRest(body).toWorld(corners.back()).y -
                                                     m_status.pose.position.y) < 2 * t.ground.stepHeight;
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
    const double pace = t.climb.speed * t.surface.moveTime;
    for (int i = 0; i < (t.surface.startTime + 10 * t.surface.moveTime) * kBotRate && m_status.mode == Mode::Surface;
         ++i) {
        const Vec3 way = rotate(inverse(m_status.pose.rotation),
                                movedSinceRest(m_status.body).toWorld(feet) - m_status.pose.position);
        const bool stepIsEnding = m_status.climb.phase != ClimbPhase::Start &&
                                  (m_status.climb.phase != ClimbPhase::Move ||
                                   (1 - m_status.progress) * m_status.climb.length <= t.climb.speed * kStep * 1.01);
        if (stepIsEnding && length(way) < 0.6 * pace) return true;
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
        const auto hold = actor.positionOf(actor.state.grip);
        if (hold) {
            place.point = hold->anchor.at(hold->along).point;
            place.facing = actor.facing;
            place.reversed = hold->reversed;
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
