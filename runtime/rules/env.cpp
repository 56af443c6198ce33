#include "runtime/rules/env.hpp"

#include "runtime/profile/keys.hpp"

namespace piton {

std::optional<Hit> Env::ray(const Vec3& from, const Vec3& to, Probe probe) const {
    auto hit = context.collision.raycast(from, to, probe);
    if (context.debug) context.debug->probe({from, from, 0}, to - from, hit ? &*hit : nullptr);
    return hit;
}

std::optional<Hit> Env::sweep(const Capsule& capsule, const Vec3& motion) const {
    auto hit = context.collision.sweep(capsule, motion);
    if (context.debug) context.debug->probe(capsule, motion, hit ? &*hit : nullptr);
    return hit;
}

std::optional<Contact> Env::overlap(const Capsule& capsule) const {
    auto contact = context.collision.overlap(capsule);
    if (context.debug) {
        const Hit hit = contact ? Hit{0, contact->point, contact->normal, contact->body} : Hit{};
        context.debug->probe(capsule, {}, contact ? &hit : nullptr);
    }
    return contact;
}

Refusal Env::refuse(const Refusal& refusal) const {
    if (context.debug) context.debug->refusal(refusal);
    return refusal;
}

void Env::showTarget(std::string_view name, const Vec3& point) const {
    if (context.debug) context.debug->target(name, point);
}

std::optional<BodyState> Env::body(BodyId id) const {
    if (id > kLooseBody) return context.collision.body(id);
    return BodyState{.pose = {.position = context.scene ? -context.scene->origin() : Vec3{}}};
}

std::optional<BodyState> Env::bodyAt(BodyId id, const Vec3& local) const {
    const auto rigid = body(id);
    return rigid && bendOf(id) > 0 ? context.bending->stateAt(id, local) : rigid;
}

// The game says only where a point has gone. To find where one came from, each guess is corrected by its own pose.
std::optional<BodyState> Env::bodyUnder(BodyId id, const Vec3& point) const {
    constexpr int kMostGuesses = 12;
    constexpr double kNearEnough = 1e-5; // In metres: an error that takes minutes to add up to a centimetre.
    auto state = body(id);
    if (!state || bendOf(id) <= 0) return state;
    for (int i = 0; i < kMostGuesses; ++i) {
        const Vec3 local = state->pose.toLocal(point);
        state = context.bending->stateAt(id, local);
        if (distance(state->pose.toWorld(local), point) < kNearEnough) break;
    }
    return state;
}

Vec3 Env::velocityAt(BodyId id, const Vec3& point) const {
    const auto state = bodyUnder(id, point);
    const Vec3 velocity = state ? state->velocity + cross(state->spin, point - state->pose.position) : Vec3{};
    return isFinite(velocity) ? velocity : Vec3{};
}

NearBodies::NearBodies(const Env& env, const Box& box) {
    const auto count = env.context.collision.findBodies(box.low, box.high, m_ids);
    isKnown = count && *count <= m_ids.size();
    m_count = isKnown ? count.value_or(0) : 0;
    // An insertion sort: there are few, and it is far less code than std::sort.
    for (std::size_t i = 1; i < m_count; ++i)
        for (std::size_t j = i; j > 0 && m_ids[j] < m_ids[j - 1]; --j) std::swap(m_ids[j], m_ids[j - 1]);
}

Overridden::Overridden(const Env& base, const GraphTables* graph, cooked::Range overrides) : m_base(base) {
    if (!graph || overrides.count == 0) return;
    Tuning& tuning = m_tuning.emplace(base.tuning);
    for (const cooked::Setting& setting : slice(graph->settings, overrides))
        findKey(graph->text(setting.key))->set(tuning, setting.value);
}

} // namespace piton
