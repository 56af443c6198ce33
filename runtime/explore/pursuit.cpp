#include "runtime/explore/pursuit.hpp"

namespace piton::explore {
namespace {

/// Costs are in metres. A source with no clear line costs this much more.
constexpr double kCostOfHiding = 4;
/// How much further than the feet fly a target may be: half a cell at each end, and an arm.
constexpr double kSlackAcross = 1.5;

/// In short pieces, since a physics engine may look at all that is in a ray's bounds.
bool isClear(const Env& env, const Vec3& from, const Vec3& to) {
    const int pieces = int(length(flat(to - from)) / (2 * kCell)) + 1;
    for (int i = 0; i < pieces; ++i)
        if (env.ray(mix(from, to, double(i) / pieces), mix(from, to, (i + 1.0) / pieces))) return false;
    return true;
}

/// Straight there, or up, across and down.
bool isInSight(const Env& env, Vec3 from, Vec3 to) {
    from.y += env.tuning.body.crouchHeight / 2;
    to.y += env.tuning.body.crouchHeight / 2;
    if (isClear(env, from, to)) return true;
    for (const double over : {0.0, env.tuning.body.crouchHeight}) {
        const double top = std::max(from.y, to.y) + over;
        if (isClear(env, from, atHeight(from, top)) && isClear(env, atHeight(to, top), to) &&
            isClear(env, atHeight(from, top), atHeight(to, top)))
            return true;
    }
    return false;
}

/// Ground with more all round it is nearly always reached by way of its rim.
std::size_t mostSourcesOf(const Quarry& quarry) {
    if (quarry.isGoal && quarry.target.isTop()) return 12;
    return quarry.target.kind == TargetKind::Floor ? 1 : 5;
}

double shareOf(const Quarry& quarry, std::size_t rank) {
    const bool isHidden = quarry.sources[rank].isHidden;
    if (quarry.isGoal && quarry.target.isTop()) return 8;
    if (quarry.target.kind == TargetKind::Floor) return isHidden ? 0 : 1;
    if (quarry.sources[rank].isRoundCorner && rank < 3) return 3;
    if (isHidden) return rank < 2 ? 1 : 0;
    return rank < 3 ? 2 : 1;
}

/// The source that has had the fewest tries, of those that are owed one.
Quarry::Source* nextSourceOf(Quarry& quarry, double zeal) {
    Quarry::Source* next = nullptr;
    for (std::size_t rank = 0; rank < quarry.sources.size(); ++rank) {
        Quarry::Source& source = quarry.sources[rank];
        if (source.tries < shareOf(quarry, rank) * zeal && (!next || source.tries < next->tries)) next = &source;
    }
    return next;
}

} // namespace

Pursuit::Pursuit(Field& field, const Archive& archive, Tally& tally, Wants wants)
    : m_field(field), m_archive(archive), m_tally(tally), m_wants(std::move(wants)), m_profile(field.profile()) {}

double Pursuit::rangeOf(const Group& group) const {
    const double deepest = m_field.bounds.low.y - m_profile.body.handHeight - group.bounds.high.y;
    return m_field.repertoire.carry(deepest) + kSlackAcross + group.drift;
}

std::optional<Pursuit::Candidate> Pursuit::judge(const Quarry& quarry, CellId cell) const {
    const ExploredPlace& from = m_archive.places[cell];
    const Target& target = quarry.target;
    const Vec3 aim = Planner::aimFor(m_field, from, target.aim);
    const Vec3 way = aim - from.feet;
    const double across = length(flat(way));
    const Cell& source = m_archive.cells[cell];
    // The hands get to a rim long before the feet do.
    double arms = target.kind == TargetKind::Rim ? m_profile.body.handHeight : 0;
    arms += target.kind == TargetKind::Wall ? kWallCell : 2 * kSameFloor;
    const double carry = m_field.repertoire.carry(way.y - arms - source.drift);
    const double slack = kSlackAcross + source.drift + (source.label.isPlain ? kColumn / 2 : 0);
    const bool mayBeLinked = from.anchor && length(way) <= m_field.longestLink + kCell;
    if (!mayBeLinked && (carry < 0 || across > carry + slack)) return {};
    if (target.kind == TargetKind::Lip && (from.mode != Mode::Ground || std::abs(way.y) > kCell)) return {};
    // Chance keeps the sources from all being neighbours.
    const double luck = Dice(keyOf(quarry.id, cell, m_field.setup.seed)).between(0, 1.5 * kCell);
    const bool mustLeaveFloor = way.y < -kCell && from.mode == Mode::Ground && source.drops == 0;
    const double behind = std::max(0.0, dot(-flat(way), target.aim.facing));
    const double cost = across + 2 * std::max(0.0, way.y) - way.y / 8 - source.drift + luck +
                        (mustLeaveFloor ? kCostOfHiding : 0) + (way.y > -kCell ? behind : 0);
    return Candidate{cost, cell, aim};
}

void Pursuit::admit(Quarry& quarry, std::vector<Candidate>& candidates, const Env& still) const {
    const std::size_t most = mostSourcesOf(quarry);
    const auto looks = std::ptrdiff_t(std::min(candidates.size(), 3 * most));
    std::partial_sort(
        candidates.begin(), candidates.begin() + looks, candidates.end(),
        [](const Candidate& a, const Candidate& b) { return std::tie(a.cost, a.cell) < std::tie(b.cost, b.cell); });
    std::vector<Quarry::Source>& sources = quarry.sources;
    for (const Candidate& candidate : std::span(candidates.begin(), candidates.begin() + looks)) {
        if (sources.size() == most && candidate.cost >= sources.back().cost) break;
        const Vec3& feet = m_archive.places[candidate.cell].feet;
        const bool isHidden = !isInSight(still, feet, candidate.aim);
        const bool isRoundCorner =
            isHidden && m_archive.cells[candidate.cell].drops != 0 && distance(feet, candidate.aim) < kColumn;
        const auto tries = m_tally.find(keyOf(quarry.id, candidate.cell));
        const Quarry::Source source{candidate.cell,
                                    candidate.cost + (isRoundCorner ? kCostOfHiding / 2
                                                      : isHidden    ? kCostOfHiding
                                                                    : 0),
                                    isHidden, isRoundCorner, tries == m_tally.end() ? 0 : tries->second};
        sources.insert(std::partition_point(sources.begin(), sources.end(),
                                            [&](const Quarry::Source& other) { return other.cost <= source.cost; }),
                       source);
        if (sources.size() > most) sources.pop_back();
    }
}

void Pursuit::offerGroups(Quarry& quarry, std::span<const Group* const> groups, const Env& still) const {
    quarry.isSettled = quarry.isSettled || !m_wants(still, quarry.target);
    if (quarry.isSettled) return;
    const Aim& aim = quarry.target.aim;
    const double arms = m_profile.body.handHeight + m_field.longestLink;
    std::vector<Candidate> candidates;
    for (const Group* group : groups) {
        const double carry = m_field.repertoire.carry(aim.feet.y - group->bounds.high.y - arms - group->drift);
        const double across = length(flat(aim.feet - nearestIn(group->bounds, aim.feet)));
        if (aim.body == kStillBody && (carry < 0 || across > carry + kSlackAcross + group->drift)) continue;
        for (const CellId cell : group->cells)
            if (const auto candidate = judge(quarry, cell)) candidates.push_back(*candidate);
    }
    admit(quarry, candidates, still);
}

std::vector<Quarry>& Pursuit::quarriesOf(const Patch& patch) {
    const auto [entry, isNew] = m_quarries.try_emplace(&patch);
    if (isNew)
        for (const Target& target : patch.targets)
            entry->second.push_back({target, keyOf(target.name, cubeKey(target.aim.feet, kSameFloor))});
    return entry->second;
}

void Pursuit::list(Quarry& quarry) {
    if (!quarry.isSettled && !quarry.sources.empty() && !std::exchange(quarry.isListed, true))
        m_listed.push_back(&quarry);
}

/// A goal may be huge, or hang in the air, so it is aimed at wherever it is nearest.
void Pursuit::offerToGoals(CellId cell) {
    const Context context = m_field.still();
    const Vec3& feet = m_archive.places[cell].feet;
    for (std::size_t i = 0; i < m_field.setup.goals.size(); ++i) {
        const ExploreGoal& goal = m_field.setup.goals[i];
        const Vec3 local = goal.frame.toLocal(feet);
        const Box box{-goal.halfSize, goal.halfSize};
        const Box inner = box.grown(-std::min({kSameFloor, goal.halfSize.x, goal.halfSize.y, goal.halfSize.z}));
        if (goal.isFatal || (!goal.mustStay && nearestIn(box, local) == local)) continue;
        const Vec3 aim = goal.frame.toWorld(goal.mustStay ? Vec3{} : nearestIn(inner, local));
        const Key name = goalName(goal, i, aim);
        const Quarry fresh{{{aim}, goal.mustStay ? TargetKind::Rim : TargetKind::Space, name}, name, true};
        if (!judge(fresh, cell)) continue;
        Quarry& quarry = m_inGoals.try_emplace(name, fresh).first->second;
        const Group alone{Box::around(feet, 0), m_archive.cells[cell].drift + kColumn, {cell}};
        offerGroups(quarry, std::array{&alone}, Env(context));
        list(quarry);
    }
}

void Pursuit::offer(std::span<const CellId> cells) {
    std::map<Column, Group> groups;
    for (const CellId cell : cells) {
        Group& group = groups[Column::at(m_archive.places[cell].feet)];
        const Cell& source = m_archive.cells[cell];
        group.bounds.add(m_archive.places[cell].feet);
        group.drift = std::max(group.drift, source.drift + (source.label.isPlain ? kColumn / 2 : 0));
        group.cells.push_back(cell);
        offerToGoals(cell);
    }
    std::map<Column, std::vector<const Group*>> byColumn;
    std::map<const Track*, std::vector<const Group*>> byBody;
    for (const auto& entry : groups) {
        const Group* group = &entry.second;
        Box range = group->bounds.grown(rangeOf(*group));
        range.low.y = -Box::kHuge;
        for (const Track* track : m_field.bodies.near(range)) byBody[track].push_back(group);
        const Box level = m_field.bounds.grown(kCell);
        forEachColumn({nearestIn(level, range.low), nearestIn(level, range.high)},
                      [&](Column column) { byColumn[column].push_back(group); });
    }
    std::vector<Column> columns;
    columns.reserve(byColumn.size());
    for (const auto& entry : byColumn) columns.push_back(entry.first);
    m_field.survey(columns);
    std::vector<std::pair<std::vector<Quarry>*, std::span<const Group* const>>> jobs;
    jobs.reserve(byColumn.size() + byBody.size());
    for (const auto& [column, near] : byColumn) jobs.emplace_back(&quarriesOf(*m_field.patchOf(column)), near);
    for (const auto& [track, near] : byBody) jobs.emplace_back(&quarriesOf(m_field.patchOf(*track)), near);
    m_field.forEach(jobs.size(), [&](std::size_t i, Playground& playground) {
        const Context context = playground.stillContext();
        for (Quarry& quarry : *jobs[i].first) offerGroups(quarry, jobs[i].second, Env(context));
    });
    for (const auto& job : jobs)
        for (Quarry& quarry : *job.first) list(quarry);
}

std::vector<Plan> Pursuit::plan(Planner& planner, double zeal) {
    constexpr std::size_t kFewestInRound = 128;
    constexpr double kBlock = 3; // In metres. One who gets into such a block mostly walks to the rest of it.
    struct Owed {
        int tries;
        double cost;
        std::size_t order;
    };
    std::erase_if(m_listed, [](const Quarry* quarry) { return quarry->isSettled; });
    std::vector<Owed> owed;
    for (std::size_t i = 0; i < m_listed.size(); ++i)
        if (const Quarry::Source* source = nextSourceOf(*m_listed[i], zeal)) {
            int tries = 0;
            for (const Quarry::Source& any : m_listed[i]->sources) tries += any.tries;
            owed.push_back({tries, source->cost, i});
        }
    std::sort(owed.begin(), owed.end(), [](const Owed& a, const Owed& b) {
        return std::tie(a.tries, a.cost, a.order) < std::tie(b.tries, b.cost, b.order);
    });
    const Context context = m_field.still();
    std::vector<Plan> plans;
    std::unordered_set<Key> blocks;
    m_planned.clear();
    for (const Owed& next : owed) {
        // Hard targets wait, since an easy way to them may turn up. But a round must keep the threads busy.
        if (next.tries > owed[0].tries && plans.size() >= std::max(kFewestInRound, owed.size() / 8)) break;
        Quarry& quarry = *m_listed[next.order];
        const Key block = keyOf(quarry.target.aim.body, cubeKey(quarry.target.aim.feet, kBlock));
        if (next.tries < 2 && blocks.contains(block)) continue;
        quarry.isSettled = !m_wants(Env(context), quarry.target);
        if (quarry.isSettled) continue;
        blocks.insert(block);
        Quarry::Source& source = *nextSourceOf(quarry, zeal);
        plans.push_back(planner.leap(source.cell, quarry.target, source.isHidden, source.tries));
        ++source.tries;
        m_tally[keyOf(quarry.id, source.cell)] = source.tries;
        m_planned.push_back(&quarry);
    }
    return plans;
}

void Pursuit::note(std::span<const Outcome> outcomes) {
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
        Quarry& quarry = *m_planned[i];
        // Such a target may lie between two cells, so that neither has its name.
        const TargetKind kind = quarry.target.kind;
        if (outcomes[i].hasArrived && (kind == TargetKind::Floor || kind == TargetKind::Wall)) quarry.isSettled = true;
    }
}

} // namespace piton::explore
