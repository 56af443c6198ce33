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
    if (getsOverLip(offer.move) && landing.through != (offer.move == MoveKind::Vault ? Mode::Vault : Mode::Mantle))
        return false;
    const Vec3 miss = landing.place.point - offer.to.point;
    return length(flat(miss)) <= 2 * t.body.radius && std::abs(miss.y) <= t.ground.stepHeight + kMargin;
}

Bot::Bot(Stage& stage, const World& world) : m_stage(stage), m_world(world), m_context(stage.context(world.profile())) {
    Box bounds;
    for (const Tile& tile : world.tiles()) bounds.add(tile.terrain->level.bounds);
    m_bottom = bounds.low.y - 2 * world.profile().body.handHeight;
}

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

RoutePlace Bot::inRoute(const RestingPlace& place) const {
    const Group* group = place.body == kStillBody ? nullptr : m_world.groupOf(place.body);
    return group ? transformed(place, inverse(group->rest)) : place;
}

std::optional<Landing> Bot::perform(const Trick& trick) {
    waitForMomentOf(trick);
    m_refusal.reset();
    const RouteStep step{.kind = StepKind::Move, .to = {Mode::Air}, .manoeuvre = trick.manoeuvre};
    Landing landing;
    const double begun = secondsPlayed();
    Status before = m_status;
    m_path = {m_status.pose.position};
    const auto watch = [&] {
        constexpr double kPathPiece = 0.5; // In metres.
        if (distance(m_status.pose.position, m_path.back()) > kPathPiece) m_path.push_back(m_status.pose.position);
        if (m_status.mode != before.mode || m_status.body != before.body) landing.seconds = secondsPlayed() - begun;
        before = m_status;
        if (canStay(m_status.mode)) return;
        landing.through = m_status.mode;
        landing.crossed = m_status.anchor;
        const bool crosses = m_status.mode == Mode::Vault || m_status.mode == Mode::Mantle;
        if (crosses && !landing.lip) landing.lip = lipOfMove();
    };
    if (!follow({&step, 1}, watch)) return {};
    landing.place = place();
    return landing;
}

Attempt Bot::attempt(const RestingPlace& from, const Trick& trick) {
    Attempt attempt{from, trick};
    if (!start(from, trick.clock.value_or(0), trick.clock.has_value())) return attempt;
    attempt.landing = perform(trick);
    attempt.isFalling = !attempt.landing && m_status.mode == Mode::Air;
    if (!trick.clock) attempt.path = m_path;
    return attempt;
}

std::optional<double> Bot::runUntilAirborne(const Input& input, double mostSeconds) {
    const double begun = secondsPlayed();
    while (m_status.mode == Mode::Ground && secondsPlayed() - begun < mostSeconds) tick(input);
    return m_status.mode == Mode::Air ? std::optional(secondsPlayed() - begun) : std::nullopt;
}

Vec3 Bot::lipOfMove() const {
    const Move move = CharacterAccess::load(m_character).move;
    const Group* group = move.ledge.body == kStillBody ? nullptr : m_world.groupOf(move.ledge.body);
    return group ? group->rest.toWorld(move.frame.toLocal(move.ledge.point)) : move.ledge.point;
}

bool Bot::walk(std::span<const Vec3> corners, BodyId body, std::optional<Vec3> facing) {
    std::vector<RouteStep> steps;
    for (const Vec3& corner : corners)
        steps.push_back({.to = inRoute({Mode::Ground, body, corner, facing.value_or(Vec3{})}),
                         .stops = &corner == &corners.back()});
    return follow(steps);
}

bool Bot::shimmy(double along) {
    const RouteStep step{.kind = StepKind::Shimmy, .to = {.anchor = m_status.anchor, .along = along}};
    return follow({&step, 1});
}

bool Bot::climb(Vec3 feet) {
    const RouteStep step{.kind = StepKind::Climb, .to = inRoute({Mode::Surface, m_status.body, feet})};
    return follow({&step, 1});
}

Transform Bot::movedSinceRest(BodyId body) const {
    const auto now = body == kStillBody ? std::nullopt : m_context.collision.body(body);
    const Group* group = m_world.groupOf(body);
    return now && group ? now->pose * inverse(group->rest) : Transform{};
}

RestingPlace Bot::place() const {
    const bool hasStarted = m_recorder.steps() > 0 || !m_refusal;
    const RestingPlace now = hasStarted ? placeOf(Actor(m_context, CharacterAccess::load(m_character)))
                                        : RestingPlace{m_status.mode, m_status.body, m_status.pose.position};
    return transformed(now, inverse(movedSinceRest(now.body)));
}

std::string Bot::trouble() const {
    if (m_refusal) return "refused: " + describe(*m_refusal);
    const std::string anchor(m_world.scene().anchor(m_status.anchor).id);
    return "it ends in state " + std::string(nameOf(m_status.mode)) + (anchor.empty() ? "" : " on '" + anchor + "'") +
           " at " + spelled(m_status.pose.position);
}

} // namespace piton
