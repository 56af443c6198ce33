#include "runtime/explore/run.hpp"

#include "runtime/character/state.hpp"

#include <cstring>

namespace piton::explore {
namespace {

/// In metres: how far the character goes before the bodies near it are looked up again.
constexpr double kRefocusAfter = 1.5;

} // namespace

Run::Run(const Field& field, Playground& playground, Snapshot from, const Vec3& feet, const Plan& plan)
    : now(std::move(from)), m_field(field), m_playground(playground), m_plan(plan) {
    focusOn(feet);
    status = statusOf(contextFor(now.step), now.character);
    now.gone.insert(now.gone.end(), plan.takesAway.begin(), plan.takesAway.end());
}

void Run::focusOn(const Vec3& feet) {
    const Tuning& t = m_playground.stillContext().profile;
    const double reach = std::max({t.climb.leapSide, t.climb.leapUp, t.climb.leapDown, t.detect.reach}) + t.body.radius;
    Box box = Box::around(feet, reach + 2 * kRefocusAfter);
    // Some probes go a long way up or down.
    box.low.y = -Box::kHuge;
    box.high.y = Box::kHuge;
    m_focus = feet;
    m_near.clear();
    for (const Track* track : m_field.bodies.near(box)) m_near.push_back(track->body->id);
    const BodyId aimed = m_plan.aim.body;
    if (aimed != kStillBody && std::find(m_near.begin(), m_near.end(), aimed) == m_near.end()) m_near.push_back(aimed);
}

Context Run::contextFor(int step) {
    return m_playground.contextAt(double(step) / kExploreRate, m_near, now.gone);
}

Aim Run::aimIn(const Context& context) const {
    const Aim& aim = m_plan.aim;
    const auto body = aim.body == kStillBody ? std::nullopt : context.collision.body(aim.body);
    return body ? Aim{body->pose.toWorld(aim.feet), rotate(body->pose.rotation, aim.facing)} : aim;
}

void Run::wait(const Context& context, int most) {
    const Character before = now.character;
    m_playground.step(context, now.character, {}, kStepSeconds);
    // A state that a step leaves as it is stays so, unless a body can come by.
    const Box room = Box::around(status.pose.position, context.profile.body.height + context.profile.body.radius);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a difference in the padding only costs time.
    const bool isSame = std::memcmp(&before, &now.character, sizeof before) == 0;
    if (!isSame || !m_field.bodies.near(room).empty()) return;
    const int skipped = std::min(most, m_plan.wait - steps) - 1;
    steps += skipped;
    now.step += skipped;
}

void Run::advance(int most) {
    if (length(flat(status.pose.position - m_focus)) > kRefocusAfter) focusOn(status.pose.position);
    const Context context = contextFor(now.step + 1);
    const Aim aim = aimIn(context);
    if (isWaiting()) {
        wait(context, most);
    } else {
        if (!m_pilot) m_pilot.emplace(m_field.pad, m_plan, status, aim, context.profile.gravity);
        input = m_pilot->steer(status, aim, [&](const Input& held) {
            Character copy = now.character;
            m_playground.step(context, copy, held, kStepSeconds);
            return CharacterAccess::load(copy).mode != Mode::Ground;
        });
        m_playground.step(context, now.character, input, kStepSeconds);
    }
    ++steps;
    ++now.step;
    status = statusOf(context, now.character);
    if (m_pilot) m_pilot->note(status, aim);
}

bool Run::isDone() const {
    return m_pilot && m_pilot->isDone() && status.canStay;
}

bool Run::canStop(const Snapshot& from) {
    constexpr int kMostSteps = 60;
    Character character = from.character;
    for (int i = 1; i <= kMostSteps; ++i) {
        m_playground.step(contextFor(from.step + i), character, {}, kStepSeconds);
        const State state = CharacterAccess::load(character);
        if (state.mode != Mode::Ground || state.velocity == Vec3{}) return state.mode == Mode::Ground;
    }
    return true;
}

} // namespace piton::explore
