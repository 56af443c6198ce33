#include "runtime/explore/search.hpp"

namespace piton::explore {
namespace {

/// However small a level is, it gets this many tries at an effort of 1.
constexpr double kFewestTries = 3000;
/// However large it is, the shares of its targets are raised to this.
constexpr double kLeastZeal = 1.5;
/// Where few targets are left, to this.
constexpr double kMostZeal = 8;
constexpr double kZealGrowth = 1.5;

} // namespace

Search::Search(Field& field, std::span<const Snapshot> roots, Limits limits)
    : m_field(field), m_limits(std::move(limits)) {
    std::vector<Column> columns;
    for (const Snapshot& root : roots) columns.push_back(Column::at(CharacterAccess::load(root.character).seen.feet));
    field.survey(columns);
    // Each root is a cell of its own, whatever it shares with another.
    std::vector<std::vector<Visit>> visits;
    for (const Snapshot& root : roots) visits.push_back(visitsAtRoot(field, m_archive, root));
    for (std::vector<Visit>& own : visits) m_unridden.push_back(add(own.front(), {}));
    for (CellId root = 0; root < visits.size(); ++root) {
        Plan plan{.from = root};
        visits[root].erase(visits[root].begin());
        Outcome outcome{std::move(visits[root])};
        merge(plan, outcome);
    }
}

Planner Search::planner(bool bodiesGo) {
    return {m_field, m_archive, Dice(keyOf(m_field.setup.seed, m_tries)), bodiesGo};
}

CellId Search::add(Visit& visit, Origin origin) {
    visit.cell->origin = origin;
    visit.cell->isByGoal = std::ranges::any_of(m_field.setup.goals, [&](const ExploreGoal& goal) {
        const Vec3 local = goal.frame.toLocal(visit.place.feet);
        const double gap = distance(local, nearestIn({-goal.halfSize, goal.halfSize}, local));
        return !goal.mustStay && !goal.isFatal && gap > 0 && gap < 2 * m_field.profile().body.handHeight;
    });
    const CellId cell = m_archive.add(visit.place, std::move(*visit.cell));
    m_hasEnded = m_hasEnded || (m_limits.endsAt && m_limits.endsAt(visit.place));
    if (visit.place.kind != PlaceKind::Stay) return cell;
    if (!visit.place.isFleeting) m_triesAtLastNew = m_tries;
    m_unspread.push_back(cell);
    m_unoffered.push_back(cell);
    return cell;
}

void Search::merge(Plan& plan, Outcome& outcome) {
    const Context context = m_field.still();
    const auto index = std::uint32_t(m_archive.plans.size());
    bool isNeeded = false;
    CellId at = plan.from;
    for (Visit& visit : outcome.visits) {
        CellId cell = visit.cell ? m_archive.find(Env(context), visit.cell->label, visit.place.feet) : visit.known;
        if (cell == kNothing) {
            cell = add(visit, {index, visit.steps});
            if (visit.place.kind == PlaceKind::Stay && plan.style != Style::Ride) m_unridden.push_back(cell);
        }
        visit.link.from = at;
        visit.link.to = cell;
        isNeeded = m_archive.add(visit.link, {index, visit.steps}) || isNeeded;
        if (visit.place.kind == PlaceKind::Stay) at = cell;
    }
    if (isNeeded) m_archive.plans.push_back(std::move(plan));
}

std::vector<Outcome> Search::play(std::vector<Plan> plans) {
    constexpr std::size_t kMostAtOnce = 1024; // So that progress is told, and what is found is soon known.
    std::vector<Outcome> outcomes(plans.size());
    for (std::size_t first = 0; first < plans.size() && !m_hasEnded; first += kMostAtOnce) {
        const std::size_t count = std::min(kMostAtOnce, plans.size() - first);
        m_field.forEach(count, [&](std::size_t i, Playground& playground) {
            outcomes[first + i] = playOut(m_field, m_archive, playground, plans[first + i], m_limits.admits);
        });
        for (std::size_t i = first; i < first + count; ++i) {
            ++m_tries;
            merge(plans[i], outcomes[i]);
            outcomes[i].visits.clear();
        }
        m_hasEnded = m_hasEnded || (m_field.setup.onProgress && !m_field.setup.onProgress(stats()));
    }
    return outcomes;
}

/// Notes the targets next to a cell that it is not yet known to be joined to, each with the nearest cell.
void Search::planWalksFrom(CellId cell, std::map<Key, std::tuple<double, CellId, const Target*>>& walks) {
    constexpr int kMostWalks = 2;
    const Context context = m_field.still();
    const ExploredPlace& from = m_archive.places[cell];
    const Track* track = m_field.bodies.find(from.body);
    const Vec3 feet = track ? track->poseAt(from.clock).toLocal(from.feet) : from.feet;
    const bool isPlain = m_archive.cells[cell].label.isPlain;
    const auto consider = [&](const Target& target) {
        const Vec3 way = target.aim.feet - feet;
        const double reach = 1.6 * kCell + (isPlain || target.isPlain ? 0.75 * kColumn : 0);
        const bool isOnFoot = from.mode == Mode::Ground || from.mode == Mode::Own;
        if (dot(way, way) > squared(reach) || target.isTop() != isOnFoot || target.kind == TargetKind::Lip) return;
        if (isOnFoot && std::abs(way.y) > context.profile.ground.stepHeight + 0.8 * length(flat(way))) return;
        const Key id = keyOf(target.name, cubeKey(target.aim.feet, kSameFloor));
        if (m_walksTo[id] >= kMostWalks || (m_limits.admits && !track && !m_limits.admits(target.aim.feet))) return;
        const CellId there = m_archive.find(Env(context), target);
        if (there != kNothing && (track || !isOnFoot || m_archive.islandOf(there) == m_archive.islandOf(cell))) return;
        const auto [entry, isNew] = walks.try_emplace(id, length(way), cell, &target);
        if (length(way) < std::get<double>(entry->second)) entry->second = {length(way), cell, &target};
    };
    const auto considerAll = [&](const Patch* patch) {
        if (patch) std::for_each(patch->targets.begin(), patch->targets.end(), consider);
    };
    if (track) return considerAll(&m_field.patchOf(*track));
    forEachColumn(Box::around(feet, isPlain ? kColumn : kColumn / 2),
                  [&](Column column) { considerAll(m_field.patchOf(column)); });
}

/// The survey does not know where a move of the game's goes, such as water. So that is felt out in each direction.
void Search::planRoamingFrom(CellId cell, Planner& maker, std::vector<Plan>& plans) {
    constexpr int kMostRoams = 2;
    const Vec3 feet = m_archive.places[cell].feet;
    if (!m_field.bounds.grown(kColumn).meets(Box::around(feet, 0))) return;
    const Context context = m_field.still();
    for (int bit = 0; bit < 8; ++bit) {
        const Vec3 aim = feet + compassWay(bit) * kWallCell;
        const Key name = ownName(kStillBody, aim);
        const bool isWanted = m_archive.find(Env(context), Target{.name = name}) == kNothing;
        if (isWanted && (!m_limits.admits || m_limits.admits(aim)) && m_walksTo[name]++ < kMostRoams)
            plans.push_back(maker.walk(cell, {aim}));
    }
}

/// Walks, shimmies and rides from the new cells, for as long as that leads to more.
void Search::spread(bool bodiesGo) {
    while (!(m_unspread.empty() && m_unridden.empty()) && !m_hasEnded) {
        const std::vector<CellId> cells = std::exchange(m_unspread, {});
        std::vector<Column> columns;
        for (const CellId cell : cells)
            forEachColumn(Box::around(m_archive.places[cell].feet, kColumn),
                          [&](Column column) { columns.push_back(column); });
        m_field.survey(std::move(columns));
        std::map<Key, std::tuple<double, CellId, const Target*>> walks;
        for (const CellId cell : cells) planWalksFrom(cell, walks);
        Planner maker = planner(bodiesGo);
        std::vector<Plan> plans;
        for (const auto& [id, walk] : walks) {
            ++m_walksTo[id];
            plans.push_back(maker.walk(std::get<CellId>(walk), std::get<const Target*>(walk)->aim));
        }
        for (const CellId cell : cells)
            if (m_archive.places[cell].mode == Mode::Own) planRoamingFrom(cell, maker, plans);
        for (const CellId cell : std::exchange(m_unridden, {})) {
            const ExploredPlace& place = m_archive.places[cell];
            const Track* track = m_field.bodies.find(place.body);
            if ((track && track->moves()) || m_archive.cells[cell].drift > 0 || place.mode == Mode::Air)
                plans.push_back(maker.ride(cell));
        }
        play(std::move(plans));
    }
}

bool Search::isOwedRandomTry(CellId cell, const Zeal& zeal) {
    constexpr std::size_t kSmallIsland = 12; // In cells.
    const ExploredPlace& place = m_archive.places[cell];
    const Cell& own = m_archive.cells[cell];
    const bool isOnFloor = place.mode == Mode::Ground && own.drops == 0;
    double tries = 2 * zeal.random;
    // The hard ways start on props and small holds, and end just short of a goal.
    if (isOnFloor)
        tries = (own.walls == 0 ? 0.25 : 1) * zeal.random;
    else if (place.body != kStillBody || own.drift > 0)
        tries = zeal.random;
    else if (own.isByGoal)
        tries = 12 * std::min(zeal.aimed, std::max(zeal.random, kLeastZeal * m_field.setup.effort));
    else if (m_archive.sizeOfIsland(cell) <= kSmallIsland)
        tries = 8 * zeal.random;
    // A part of a try is a try for that part of the cells.
    return own.randomTries + Dice(own.label.key).between(0, 1) < tries;
}

/// Whether any cell from this one on is more than a further part of what was known.
bool Search::hasNewGround(CellId first) {
    for (CellId cell = first; cell < m_archive.places.size(); ++cell) {
        const ExploredPlace& place = m_archive.places[cell];
        if (place.kind != PlaceKind::Stay || place.isFleeting || m_archive.islandOf(cell) != cell) continue;
        if (place.mode == Mode::Ground ? place.body == kStillBody : m_archive.isFirstWithName(cell)) return true;
    }
    return false;
}

void Search::tryAtRandom(std::span<const CellId> cells, bool bodiesGo) {
    playAtRandom(cells, bodiesGo);
    exploreNewCells();
}

void Search::playAtRandom(std::span<const CellId> cells, bool bodiesGo) {
    Planner maker = planner(bodiesGo);
    std::vector<Plan> plans;
    for (const CellId cell : cells) {
        ++m_archive.cells[cell].randomTries;
        plans.push_back(maker.random(cell));
    }
    play(std::move(plans));
}

/// Always does the cheapest kind of try that is owed: walks, then aimed leaps, then random input from `sources`.
void Search::pursue(Pursuit& pursuit, const Zeal& zeal, bool bodiesGo, std::vector<CellId>& sources) {
    while (!m_hasEnded) {
        spread(bodiesGo);
        sources.insert(sources.end(), m_unoffered.begin(), m_unoffered.end());
        pursuit.offer(std::exchange(m_unoffered, {}));
        Planner maker = planner(bodiesGo);
        if (std::vector<Plan> plans = pursuit.plan(maker, zeal.aimed); !plans.empty()) {
            pursuit.note(play(std::move(plans)));
            continue;
        }
        std::vector<CellId> owed = sources;
        std::erase_if(owed, [&](CellId cell) { return !isOwedRandomTry(cell, zeal); });
        if (owed.empty()) return;
        playAtRandom(owed, bodiesGo);
    }
}

std::vector<CellId> Search::cellsByDoors() const {
    std::vector<CellId> cells;
    const double reach = m_field.repertoire.unaimedCarry(0) / 2 + m_field.profile().body.handHeight;
    for (CellId cell = 0; cell < m_archive.places.size(); ++cell) {
        const std::vector<const Track*> near = m_field.bodies.near(Box::around(m_archive.places[cell].feet, reach));
        if (m_archive.places[cell].kind == PlaceKind::Stay && !std::ranges::all_of(near, &Track::moves))
            cells.push_back(cell);
    }
    return cells;
}

Pursuit Search::pursuitOfNew() {
    return {m_field, m_archive, m_tally, [&](const Env& still, const Target& target) {
                const bool isAdmitted =
                    !m_limits.admits || target.aim.body != kStillBody || m_limits.admits(target.aim.feet);
                return isAdmitted && m_archive.find(still, target) == kNothing;
            }};
}

/// A try that was after a link may have come to a new place instead.
void Search::exploreNewCells() {
    Pursuit pursuit = pursuitOfNew();
    std::vector<CellId> sources;
    pursue(pursuit, {kLeastZeal * m_field.setup.effort, m_field.setup.effort}, false, sources);
}

void Search::explore(double effort, bool bodiesGo) {
    const bool goesOn = m_tries > 0;
    if (goesOn) {
        // What a body stood in the way of is tried afresh.
        m_unspread = cellsByDoors();
        m_unoffered = m_unspread;
        for (const CellId cell : m_unspread) m_archive.cells[cell].randomTries = 0;
        m_walksTo.clear();
        m_tally.clear();
    }
    Pursuit pursuit = pursuitOfNew();
    std::vector<CellId> sources;
    const double enough = double(m_tries) + kFewestTries * effort / (goesOn ? 3 : 1);
    // Aimed tries cost nothing where all is reached. Random ones cost everywhere, so they grow only while they pay.
    for (Zeal zeal{effort / 2, effort / 2}; !m_hasEnded; zeal.aimed *= kZealGrowth) {
        const auto known = CellId(m_archive.places.size());
        const bool isFirst = sources.empty();
        const std::size_t before = m_tries;
        pursue(pursuit, zeal, bodiesGo, sources);
        const bool isTooFew = double(m_tries) < enough;
        const bool wasCheap = double(m_tries - before) < kFewestTries * effort / 2;
        if (sources.empty() || (!isTooFew && zeal.aimed >= (wasCheap ? kMostZeal : kLeastZeal) * effort)) break;
        if (isTooFew || (zeal.aimed < kLeastZeal * effort && (isFirst || hasNewGround(known))))
            zeal.random *= kZealGrowth;
        if (isTooFew && zeal.aimed >= kLeastZeal * effort) zeal.aimed *= kZealGrowth;
    }
}

bool Search::cross(std::vector<Side> sides, double zeal, bool bodiesGo, bool isOneEnough) {
    std::vector<bool> isEntered(sides.size());
    std::size_t linksSeen = 0;
    const auto noteLinks = [&] {
        bool crosses = false;
        for (; linksSeen < m_archive.links.size(); ++linksSeen) {
            const ExploredLink& link = m_archive.links[linksSeen];
            // A new cell is on the side from which it was reached.
            if (link.to >= sides.size()) sides.resize(link.to + 1, sides[link.from]);
            isEntered.resize(sides.size());
            if (sides[link.from] != Side::From || sides[link.to] != Side::To || (link.needsGone && !bodiesGo)) continue;
            isEntered[link.to] = true;
            crosses = true;
        }
        return crosses;
    };
    noteLinks();
    Pursuit pursuit(m_field, m_archive, m_tally, [&](const Env& still, const Target& target) {
        const CellId cell = target.kind == TargetKind::Lip ? kNothing : m_archive.find(still, target);
        return cell < sides.size() && sides[cell] == Side::To && !isEntered[cell];
    });
    bool hasCrossed = false;
    for (CellId offered = 0; !m_hasEnded && !(hasCrossed && isOneEnough);) {
        std::vector<CellId> sources;
        for (; offered < sides.size(); ++offered) {
            const ExploredPlace& place = m_archive.places[offered];
            if (sides[offered] == Side::From && place.kind == PlaceKind::Stay && (bodiesGo || !place.needsGone))
                sources.push_back(offered);
        }
        pursuit.offer(sources);
        Planner maker = planner(bodiesGo);
        std::vector<Plan> plans = pursuit.plan(maker, zeal);
        if (plans.empty()) break;
        pursuit.note(play(std::move(plans)));
        spread(false);
        hasCrossed = noteLinks() || hasCrossed;
    }
    exploreNewCells();
    return noteLinks() || hasCrossed;
}

std::pair<PlayedWay, Snapshot> Search::replay(Origin origin) const {
    std::vector<Origin> chain{origin};
    CellId root = m_archive.plans[origin.plan].from;
    for (; m_archive.cells[root].origin.plan != kNothing; root = m_archive.plans[chain.back().plan].from)
        chain.push_back(m_archive.cells[root].origin);
    PlayedWay way{root};
    Snapshot state;
    for (auto part = chain.rbegin(); part != chain.rend(); ++part) {
        const Plan& plan = m_archive.plans[part->plan];
        const Snapshot& from = m_archive.cells[plan.from].snapshot;
        for (const BodyId body : plan.takesAway) way.gone.emplace_back(body, double(from.step + 1) / kExploreRate);
        Run run(m_field, m_field.own(), from, m_archive.places[plan.from].feet, plan);
        const std::size_t before = way.inputs.size();
        while (run.steps < part->steps) {
            run.advance(part->steps - run.steps);
            way.inputs.resize(before + std::size_t(run.steps), run.input);
        }
        state = run.now;
    }
    return {way, state};
}

} // namespace piton::explore
