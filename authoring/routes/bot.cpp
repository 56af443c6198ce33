#include "authoring/routes/bot.hpp"

#include "formats/text.hpp"
#include "runtime/ai/steering.hpp"

namespace piton {
namespace {

constexpr double kStep = 1 / kBotRate;

} // namespace

bool fulfils(const Landing& landing, const Offer& offer, const Tuning& t) {
    if (landing.place.mode != offer.to.mode) return false;
    if (offer.to.mode == Mode::Anchor) return landing.place.anchor == offer.to.anchor;
    if (getsOverLip(offer.move) && landing.through != modeOf(offer.move)) return false;
    const Vec3 miss = landing.place.point - offer.to.point;
    return length(flat(miss)) <= 2 * t.body.radius && std::abs(miss.y) <= t.ground.stepHeight + kMargin;
}

Bot::Bot(Stage& stage, const World& world) : m_stage(stage), m_world(world), m_context(stage.context(world.profile())) {
    Box bounds;
    for (const Tile& tile : world.tiles()) bounds.add(tile.terrain->level.bounds);
    m_bottom = bounds.low.y - 2 * world.profile().body.handHeight;
}

ScenarioStart startAt(const World& world, const RoutePlace& place) {
    return {place.point, heading(place.facing), place.mode == Mode::Anchor,
            std::string(world.scene().anchor(place.anchor).id)};
}

bool Bot::start(const RoutePlace& place, bool bodiesMove) {
    m_bodiesMove = bodiesMove;
    m_refusal.reset();
    m_stage.setTime(0, bodiesMove ? kStep : 0);
    const ScenarioStart start = startAt(m_world, place);
    m_recorder = Recorder({.rate = kBotRate, .start = start});
    const Verdict<Character> character = start.attached
                                             ? spawnAttached(m_context, start.position, start.facing, place.anchor)
                                             : spawn(m_context, start.position, start.facing);
    if (!character) {
        m_status = {.pose = {start.position, {}}, .facing = start.facing, .body = place.body};
        m_refusal = character.refusal();
        return false;
    }
    m_character = *character;
    m_status = statusOf(m_context, m_character);
    // A body that is wedged finds its footing only as it settles.
    if (m_status.mode == Mode::Air) tick({});
    return m_status.mode == place.mode;
}

void Bot::tick(const Input& input) {
    m_recorder.add(input);
    if (m_bodiesMove) m_stage.setTime(secondsPlayed(), kStep);
    for (const Event& event : step(m_context, m_character, input, kStep))
        if (event.kind == EventKind::Refused) m_refusal = event.refusal;
    m_status = statusOf(m_context, m_character);
}

bool Bot::follow(std::span<const RouteStep> steps, const std::function<void()>& onStep) {
    m_follower.follow(steps);
    for (;;) {
        const Input input = m_follower.steer(m_context, m_character, kStep);
        if (m_follower.state() != FollowState::Following) return !m_follower.hasFailed();
        tick(input);
        if (onStep) onStep();
        if (!m_bodiesMove && m_status.mode == Mode::Air && m_status.pose.position.y < m_bottom) return false;
    }
}

std::optional<Landing> Bot::perform(const Manoeuvre& manoeuvre) {
    m_refusal.reset();
    const RouteStep step{.kind = StepKind::Move, .to = {Mode::Air}, .manoeuvre = manoeuvre};
    Mode through = Mode::Ground;
    if (!follow({&step, 1}, [&] { through = canStay(m_status.mode) ? through : m_status.mode; })) return {};
    return Landing{place(), through};
}

bool Bot::shimmy(double along) {
    const RouteStep step{.kind = StepKind::Shimmy, .to = {.anchor = m_status.anchor, .along = along}};
    return follow({&step, 1});
}

RoutePlace Bot::place() const {
    const bool hasStarted = m_recorder.steps() > 0 || !m_refusal;
    const RoutePlace now = hasStarted ? placeOf(Actor(m_context, m_character))
                                      : RoutePlace{m_status.mode, m_status.body, m_status.pose.position};
    const auto body = now.body == kStillBody ? std::nullopt : m_context.collision.body(now.body);
    const Group* group = m_world.groupOf(now.body);
    return body && group ? transformed(now, group->rest * inverse(body->pose)) : now;
}

std::string Bot::trouble() const {
    if (m_refusal) return "refused: " + describe(*m_refusal);
    const std::string anchor(m_world.scene().anchor(m_status.anchor).id);
    return "it ends in state " + std::string(nameOf(m_status.mode)) + (anchor.empty() ? "" : " on '" + anchor + "'") +
           " at " + spelled(m_status.pose.position);
}

} // namespace piton
