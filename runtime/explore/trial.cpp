#include "runtime/explore/trial.hpp"

#include "runtime/character/presses.hpp"
#include "runtime/explore/label.hpp"

namespace piton::explore {
namespace {

/// Whether the line between two points meets a goal.
bool passesThrough(const ExploreGoal& goal, const Vec3& from, const Vec3& to) {
    const Vec3 start = goal.frame.toLocal(from);
    const Vec3 way = goal.frame.toLocal(to) - start;
    double enters = 0;
    double leaves = 1;
    for (double Vec3::*axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        const double half = goal.halfSize.*axis;
        if (way.*axis == 0 && std::abs(start.*axis) > half) return false;
        if (way.*axis == 0) continue;
        const double edge = std::copysign(half, way.*axis);
        enters = std::max(enters, (-edge - start.*axis) / way.*axis);
        leaves = std::min(leaves, (edge - start.*axis) / way.*axis);
    }
    return enters <= leaves;
}

class Watcher {
public:
    Watcher(const Field& field, const Archive& archive, Playground& playground, Run& run)
        : m_field(field), m_archive(archive), m_stillContext(playground.stillContext()), m_still(m_stillContext),
          m_run(run), m_before(run.status), m_checkedAt(feetOf(run.now.character, run.status)),
          m_cellFeet(m_checkedAt), m_link{.takeOff = m_checkedAt}, m_heldBefore(run.status.anchor) {
        for (const ExploreGoal& goal : field.setup.goals) m_isInGoal.push_back(isIn(goal));
    }

    void beginIn(const Cell& cell) { m_key = cell.label.key; }
    void beginAtRoot() {
        m_isInGoal.assign(m_isInGoal.size(), false);
        enter(labelOf(m_field, m_run.contextFor(m_run.now.step), m_run.now, m_run.status), true);
        watchGoals();
        m_isRoot = true;
    }

    /// Returns false when the try is over.
    bool watchStep(const Admits& admits) {
        const Status& status = m_run.status;
        const Vec3 feet = feetOf(m_run.now.character, status);
        const bool stays = status.canStay;
        const bool hasChanged = status.mode != m_before.mode || stays != m_before.canStay;
        if (hasChanged) settleVisit();
        noteMeans(feet);
        if (stays && admits && !admits(feet)) return false;
        const auto kills = [&](const ExploreGoal& goal) { return goal.isFatal && isIn(goal); };
        m_isDead = std::ranges::any_of(m_field.setup.goals, kills);
        if (stays && !m_isDead) watchCell(feet, hasChanged);
        watchSurfaces(feet);
        watchGoals();
        m_before = status;
        return !m_isDead && (stays || watchFlight(feet));
    }

    std::vector<Visit> finish() {
        settleVisit();
        // The last few steps may have led onto another floor of the same cell.
        const Vec3 feet = feetOf(m_run.now.character, m_run.status);
        if (m_run.status.mode == Mode::Ground && !m_isRoot && !m_isDead &&
            std::abs(feet.y - m_cellFeet.y) > kSameFloor / 2) {
            enter(labelOf(m_field, m_run.contextFor(m_run.now.step), m_run.now, m_run.status), false);
            settleVisit();
        }
        return std::move(m_visits);
    }

    /// Whether the last visit was to a cell that the archive has.
    bool isOnKnownGround() const { return !m_visits.empty() && m_visits.back().known != kNothing; }

private:
    bool isIn(const ExploreGoal& goal) const {
        const Vec3& feet = m_run.status.pose.position;
        if (goal.mustStay) return m_run.status.canStay && passesThrough(goal, feet, feet);
        return passesThrough(goal, m_before.pose.position, feet) && (!goal.holds || goal.holds(feet));
    }

    ExploredPlace placeNow(PlaceKind kind) const {
        const Status& status = m_run.status;
        return {.kind = kind,
                .mode = status.mode,
                .body = status.body,
                .anchor = status.anchor,
                .feet = feetOf(m_run.now.character, status),
                .clock = double(m_run.now.step) / kExploreRate,
                .needsGone = !m_run.now.gone.empty()};
    }

    ExploredLink linkNow() const {
        ExploredLink link = m_link;
        if (link.means != Means::Hold) link.at = m_run.status.pose.position;
        link.seconds = double(m_run.steps - m_linkBegan) / kExploreRate;
        link.needsGone = !m_run.now.gone.empty();
        return link;
    }

    void noteMeans(const Vec3& feet) {
        const Status& status = m_run.status;
        const bool isAsBefore = status.mode == m_before.mode && status.anchor == m_before.anchor;
        if (isAsBefore && status.canStay) {
            m_link.takeOff = feet;
            return;
        }
        if (m_link.means == Means::Along) m_link.means = Means::Fall;
        if (m_link.means == Means::Fall && (buttonsOf(m_run.input) & kPresses || status.mode == Mode::Own))
            m_link.means = Means::Press;
        const bool holds = !isFree(status.mode) && (status.clip || status.canStay);
        if (isAsBefore || !holds || (status.anchor && status.anchor == m_heldBefore)) return;
        if (const auto grip = gripOf(m_run.contextFor(m_run.now.step), m_run.now.character, status))
            m_link = {.means = Means::Hold,
                      .anchor = status.anchor,
                      .body = grip->body,
                      .at = grip->feet,
                      .takeOff = m_link.takeOff};
    }

    void watchCell(const Vec3& feet, bool hasLanded) {
        const Label label = labelOf(m_field, m_run.contextFor(m_run.now.step), m_run.now, m_run.status);
        if (label.key != m_key || hasLanded) {
            settleVisit();
            enter(label, hasLanded);
        } else if (m_isOpen && !m_isLanding && m_run.status.mode == Mode::Ground &&
                   offCentre(label, feet) < offCentre(label, m_visit.place.feet)) {
            // From the middle of a cell, the walks to the next ones are shortest.
            keepState();
        }
    }

    static double offCentre(const Label& label, const Vec3& feet) {
        const double width = label.isPlain ? kColumn : kCell;
        const auto off = [&](double value) { return squared(value / width - std::floor(value / width) - 0.5); };
        return off(feet.x) + off(feet.z);
    }

    void keepState() {
        m_visit.place = placeNow(PlaceKind::Stay);
        m_visit.steps = m_run.steps;
        m_kept.snapshot = m_run.now;
    }

    void enter(const Label& label, bool isLanding) {
        m_visit = {.link = linkNow()};
        m_kept.label = label;
        keepState();
        m_key = label.key;
        m_isOpen = true;
        m_isLanding = isLanding;
        m_link = {.takeOff = m_visit.place.feet};
        m_linkBegan = m_run.steps;
        m_heldBefore = m_run.status.anchor;
    }

    /// Ends the visit to the cell that the character is in, or has just left.
    void settleVisit() {
        if (!std::exchange(m_isOpen, false)) return;
        ExploredPlace& place = m_visit.place;
        m_cellFeet = place.feet;
        m_visit.known = m_archive.find(m_still, m_kept.label, place.feet);
        if (m_visit.known == kNothing) {
            lookRound(m_kept, place, m_run.contextFor(m_kept.snapshot.step));
            place.isFleeting = m_kept.drops != 0 && place.mode == Mode::Ground && !m_run.canStop(m_kept.snapshot);
            // One who runs off an edge has been on the ground behind it, which is the better place to start from.
            if (place.isFleeting && !m_isLanding) return;
            if (place.isFleeting) m_kept.label.key = scrambled(m_kept.label.key);
            m_visit.cell = std::make_unique<Cell>(m_kept);
        }
        m_visits.push_back(std::move(m_visit));
    }

    void end(PlaceKind kind, const Vec3& at, Key key, std::uint32_t goal = 0) {
        settleVisit();
        Visit& visit = m_visits.emplace_back(Visit{placeNow(kind), linkNow(), m_run.steps});
        visit.place.feet = at;
        visit.place.goal = goal;
        visit.known = m_archive.find(m_still, {key, key}, at);
        if (visit.known == kNothing) visit.cell = std::make_unique<Cell>(Cell{.label = {key, key}});
    }
    void end(PlaceKind kind, const Vec3& at) { end(kind, at, keyOf(Named::End, kind, cubeKey(at, kGoalCell))); }

    void watchGoals() {
        const Vec3& feet = m_run.status.pose.position;
        for (std::uint32_t i = 0; i < m_isInGoal.size(); ++i) {
            const ExploreGoal& goal = m_field.setup.goals[i];
            const bool isInside = isIn(goal);
            if (isInside && !m_isInGoal[i]) end(PlaceKind::Goal, feet, goalName(goal, i, feet), i);
            m_isInGoal[i] = isInside;
        }
    }

    /// A body that moves freely never gets its middle through a surface.
    void watchSurfaces(const Vec3& feet) {
        // A move of the game's may make the body so low that this middle is above it.
        const auto isUpright = [](const Status& status) { return isFree(status.mode) && status.mode != Mode::Own; };
        const bool wasFree = isUpright(m_run.status) && isUpright(m_before);
        const auto& body = m_still.tuning.body;
        if (wasFree && distance(feet, m_checkedAt) < body.radius) return;
        const Vec3 middle = up(body.crouchHeight / 2);
        if (const auto hit = wasFree ? m_still.ray(m_checkedAt + middle, feet + middle) : std::nullopt)
            end(PlaceKind::Through, hit->point);
        m_checkedAt = feet;
    }

    bool watchFlight(const Vec3& feet) {
        constexpr int kStepsUntilHanging = 300;
        constexpr int kLongestFlight = 7200;
        if (feet.y < m_field.bottom) {
            end(PlaceKind::Void, m_link.takeOff);
            return false;
        }
        if (m_run.steps - m_movedAt > kStepsUntilHanging && m_movedAt >= m_linkBegan) {
            end(PlaceKind::Hanging, feet);
            return false;
        }
        if (m_movedAt < m_linkBegan || distance(feet, m_movedTo) > m_still.tuning.body.radius) {
            m_movedAt = m_run.steps;
            m_movedTo = feet;
        }
        return m_run.steps - m_linkBegan < kLongestFlight;
    }

    const Field& m_field;
    const Archive& m_archive;
    Context m_stillContext;
    Env m_still;
    Run& m_run;
    Status m_before;
    Vec3 m_checkedAt;
    Vec3 m_cellFeet;
    ExploredLink m_link; ///< The one that is under way.
    int m_linkBegan = 0;
    AnchorRef m_heldBefore;
    Key m_key = 0;
    Visit m_visit;
    Cell m_kept;
    bool m_isOpen = false; ///< Whether those two are yet to be added.
    bool m_isLanding = false;
    bool m_isRoot = false;
    bool m_isDead = false;
    Vec3 m_movedTo;
    int m_movedAt = -1;
    std::vector<bool> m_isInGoal;
    std::vector<Visit> m_visits;
};

} // namespace

Key goalName(const ExploreGoal& goal, std::size_t index, const Vec3& feet) {
    return keyOf(Named::End, PlaceKind::Goal, index, goal.mustStay ? 0 : cubeKey(feet, kGoalCell));
}

Outcome playOut(const Field& field, const Archive& archive, Playground& playground, const Plan& plan,
                const Admits& admits) {
    const Cell& cell = archive.cells[plan.from];
    Run run(field, playground, cell.snapshot, archive.places[plan.from].feet, plan);
    Watcher watcher(field, archive, playground, run);
    watcher.beginIn(cell);
    for (bool goesOn = true; goesOn && !run.isDone();) {
        run.advance(plan.wait);
        goesOn = watcher.watchStep(admits) && !(plan.style == Style::Ride && watcher.isOnKnownGround());
    }
    return {watcher.finish(), run.hasArrived()};
}

std::vector<Visit> visitsAtRoot(const Field& field, const Archive& archive, const Snapshot& root) {
    const Plan plan;
    Run run(field, field.own(), root, CharacterAccess::load(root.character).seen.feet, plan);
    Watcher watcher(field, archive, field.own(), run);
    watcher.beginAtRoot();
    return watcher.finish();
}

} // namespace piton::explore
