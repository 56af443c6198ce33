#include "runtime/explore/field.hpp"

#include "runtime/rules/transition.hpp"

namespace piton::explore {

Field::Field(ExploreSetup given)
    : setup(std::move(given)), m_own(setup.makePlayground()), bodies(setup.bodies, *m_own), pad(still()),
      repertoire(*m_own, pad), bounds{setup.low, setup.high}, m_bodyPatches(setup.bodies.size()) {
    measure();
    forEach(m_bodyPatches.size(), [&](std::size_t i, Playground& playground) {
        const Track& track = bodies.tracks()[i];
        std::vector<BodyId> near;
        for (const Track* other : bodies.near(track.sweep.grown(2 * kColumn))) near.push_back(other->body->id);
        const Context context = playground.contextAt(0, near, {});
        m_bodyPatches[i] = surveyBody(Env(context), track);
    });
}

void Field::measure() {
    const Context context = still();
    for (const Track& track : bodies.tracks()) bounds.add(track.sweep);
    for (const Scene::Entry& entry : context.scene ? context.scene->entries() : std::span<const Scene::Entry>()) {
        for (const cooked::Link& link : tablesOf(entry.graph).links)
            if (joinsAnchors(link)) longestLink = std::max<double>(longestLink, link.reach);
        for (std::uint32_t i = 0; i < entry.graph.anchorCount(); ++i)
            if (const auto anchor = place(Env(context), entry.key, i))
                for (const cooked::Knot& knot : anchor->knots()) bounds.add(anchor->frame.pose.toWorld(knot.point));
    }
    bottom = bounds.low.y - 2 * context.profile.body.handHeight;
    for (const ExploreGoal& goal : setup.goals)
        bottom = std::min(bottom, goal.frame.position.y + goal.halfSize.y - context.profile.body.height);
}

void Field::forEach(std::size_t count, const std::function<void(std::size_t, Playground&)>& work) {
    const auto withPlayground = [&](std::size_t index) {
        std::unique_lock lock(m_mutex);
        if (m_idle.empty()) m_idle.push_back(setup.makePlayground());
        std::unique_ptr<Playground> playground = std::move(m_idle.back());
        m_idle.pop_back();
        lock.unlock();
        work(index, *playground);
        lock.lock();
        m_idle.push_back(std::move(playground));
    };
    if (setup.parallelFor && count > 1) return setup.parallelFor(count, withPlayground);
    for (std::size_t i = 0; i < count; ++i) work(i, *m_own);
}

void Field::survey(std::vector<Column> columns) {
    std::erase_if(columns, [&](Column column) { return !m_columns.try_emplace(column.key()).second; });
    forEach(columns.size(), [&](std::size_t i, Playground& playground) {
        const Context context = playground.stillContext();
        m_columns.at(columns[i].key()) = surveyColumn(Env(context), columns[i], bounds, bodies);
    });
}

const Patch* Field::patchOf(Column column) const {
    const auto found = m_columns.find(column.key());
    return found == m_columns.end() ? nullptr : &found->second;
}

std::optional<Key> Field::plainAt(const Vec3& feet) const {
    if (const Patch* patch = patchOf(Column::at(feet)))
        for (const Plain& plain : patch->plains)
            if (feet.y >= plain.low && feet.y <= plain.high) return plain.name;
    return {};
}

} // namespace piton::explore
