#include "runtime/explore/plans.hpp"

#include "runtime/rules/transition.hpp"

namespace piton::explore {
namespace {

constexpr int kLongestRunUp = 150; // In steps.

int stepsOf(double seconds) {
    return int(std::ceil(seconds * kExploreRate));
}

/// Going up is hard, and going down a little helps.
double hardnessOf(const Vec3& way) {
    return length(flat(way)) + std::max(2 * way.y, -way.y / 4);
}

} // namespace

Vec3 Planner::aimFor(const Field& field, const ExploredPlace& from, const Aim& aim) {
    const Track* track = field.bodies.find(aim.body);
    if (!track) return aim.feet;
    Vec3 best = track->poseAt(from.clock).toWorld(aim.feet);
    const Track* own = field.bodies.find(from.body);
    if (own && own->moves()) return best;
    constexpr std::size_t kMostLooks = 24;
    for (std::size_t i = 0; i < track->poses.size(); i += track->poses.size() / kMostLooks + 1) {
        const Vec3 there = track->poses[i].toWorld(aim.feet);
        const bool isToCome = track->body->loops || track->clockOf(i) >= from.clock;
        if (isToCome && hardnessOf(there - from.feet) < hardnessOf(best - from.feet)) best = there;
    }
    return best;
}

Vec3 Planner::anyWayOf(std::uint8_t bits) {
    int bit = dice.whole(0, 7);
    while (bits != 0 && !((bits >> bit) & 1U)) bit = dice.whole(0, 7);
    return yawed(compassWay(bit), dice.between(-22.5, 22.5));
}

void Planner::takeAwayBodies(Plan& plan, const Vec3& to, double share) {
    if (!bodiesGo) return;
    const std::vector<BodyId>& gone = archive.cells[plan.from].snapshot.gone;
    const Vec3& from = archive.places[plan.from].feet;
    Box way = Box::between(from, to).grown(field.profile().body.radius);
    way.high.y += field.profile().body.crouchHeight;
    for (const Track* track : field.bodies.near(way)) {
        const BodyId id = track->body->id;
        const bool mayGo = !track->moves() && id != plan.aim.body && std::count(gone.begin(), gone.end(), id) == 0;
        if (mayGo && dice.chance(share)) plan.takesAway.push_back(id);
    }
}

/// Waits for the body that is aimed at to come by, or for any phase of one that may be in the way.
void Planner::time(Plan& plan) {
    const ExploredPlace& from = archive.places[plan.from];
    const Track* own = field.bodies.find(from.body);
    const Track* track = field.bodies.find(plan.aim.body);
    if (own && own->moves()) {
        plan.wait = dice.whole(0, 30);
    } else if (track && track->moves()) {
        const auto hardnessAt = [&](std::size_t i) {
            return hardnessOf(track->poses[i].toWorld(plan.aim.feet) - from.feet);
        };
        auto best = std::size_t(dice.whole(0, int(track->poses.size()) - 1));
        for (int i = dice.whole(2, int(track->poses.size())); i > 0; --i)
            if (const auto other = std::size_t(dice.whole(0, int(track->poses.size()) - 1));
                hardnessAt(other) < hardnessAt(best))
                best = other;
        double seconds = track->clockOf(best) - dice.between(0.1, 1) - track->phaseAt(from.clock);
        if (seconds < 0) seconds = track->body->loops ? seconds + track->body->seconds : 0;
        plan.wait = std::max(0, stepsOf(seconds));
    } else {
        for (const Track* near : field.bodies.near(Box::around(from.feet, kColumn / 2)))
            if (near->moves() && dice.chance(0.5)) plan.wait = stepsOf(dice.between(0, near->body->seconds));
    }
}

Plan Planner::walk(CellId from, const Aim& aim) {
    const ExploredPlace& place = archive.places[from];
    const Tuning& t = field.profile();
    const Vec3 to = aimFor(field, place, aim);
    const double speed = place.mode == Mode::Ground ? t.ground.crouchSpeed : t.climb.speed / 2;
    Plan plan{.from = from, .aim = aim, .steps = stepsOf((distance(place.feet, to) + kCell / 2) / speed)};
    // Across a plain there is nothing to overshoot.
    if (archive.cells[from].label.isPlain) plan.gambit.held = kSprintButton;
    takeAwayBodies(plan, to, 1);
    return plan;
}

void Planner::leapFromGround(Plan& plan, const Vec3& way, bool isFirst) {
    const Tuning& t = field.profile();
    const bool isDownwards = way.y < -t.ground.stepHeight;
    const bool isBest = isFirst ? !isDownwards || length(flat(way)) > 2 * kCell : dice.chance(0.5);
    plan.gambit = isBest ? field.repertoire.bestFor(way.y, archive.cells[plan.from].walls != 0)
                         : field.pad.anyGambit(dice, isDownwards);
    if (isBest && plan.gambit.lateness > 0) plan.gambit.lateness -= dice.whole(0, 2);
    if (isBest && dice.chance(0.5)) plan.gambit.presses[0].button = field.pad.anyPress(dice, isDownwards);
    const double furthest = std::min(length(flat(way)), std::max(kCell, field.repertoire.unaimedCarry(0) / 2));
    plan.cueRange = dice.chance(0.4) ? t.body.radius : dice.between(t.body.radius, furthest + t.body.radius);
    plan.cueStep = dice.chance(0.15) ? dice.whole(0, 20) : kLongestRunUp;
    if (!isFirst && dice.chance(0.25))
        plan.backSteps = dice.whole(1, 2 * stepsOf(t.ground.sprintSpeed / t.ground.acceleration));
    if (!isFirst && dice.chance(0.3)) {
        plan.veer = dice.around(60);
        plan.veerSteps = dice.whole(5, 40);
    }
}

void Planner::leapFromHold(Plan& plan, const Vec3& way, bool isFirst) {
    plan.gambit = field.pad.anyGambit(dice, way.y < -kCell);
    if (dice.chance(0.25)) plan.gambit.count = 0;
    plan.cueStep = dice.whole(0, archive.cells[plan.from].drift > 0 || dice.chance(0.2) ? 45 : 2);
    if (!isFirst && dice.chance(0.4)) plan.stick = stickOf(Direction(dice.whole(0, int(Direction::Back))));
}

/// Uses a move that is aimed, at once. A character sees from its head, and what it can hit may be a little off the aim.
void Planner::shoot(Plan& plan) {
    plan.gambit = field.pad.anyAimedGambit(dice);
    plan.cueStep = dice.whole(0, 10);
    plan.looksAtAim = true;
    plan.lookAbove = dice.between(-1.5, 0.5) * field.profile().body.height;
    plan.backSteps = 0;
}

/// Sets out in another direction, for an aim that something hides. To get below, that is over an edge.
void Planner::goRound(Plan& plan, const Vec3& way) {
    const std::uint8_t drops = archive.cells[plan.from].drops;
    if (length(flat(way)) > kCell && dice.chance(0.5)) {
        const Vec3 aside = rightOf(heading(way));
        const double side = dot(anyWayOf(drops), aside) > 0 ? 1 : -1;
        plan.via =
            archive.places[plan.from].feet + way * dice.between(0.3, 0.7) + aside * (side * dice.between(0.5, 3));
        return;
    }
    const bool goesOverEdge = drops != 0 && (way.y < 0 || dice.chance(0.5));
    plan.veer = goesOverEdge ? yawBetween(heading(way), anyWayOf(drops)) : dice.around(150);
    plan.veerSteps = goesOverEdge ? kLongestRunUp / 2 : dice.whole(5, 40);
    plan.veerAloft = dice.whole(0, 20);
    plan.backSteps = 0;
    if (goesOverEdge && way.y < -kCell && dice.chance(0.6)) plan.gambit = {};
}

Plan Planner::leap(CellId from, const Target& target, bool isHidden, int tries) {
    const ExploredPlace& place = archive.places[from];
    const Vec3 to = aimFor(field, place, target.aim);
    const Vec3 way = to - place.feet;
    Plan plan{.from = from, .style = Style::Leap, .aim = target.aim, .steps = kLongestRunUp};
    if (place.mode == Mode::Ground)
        leapFromGround(plan, way, tries == 0);
    else
        leapFromHold(plan, way, tries == 0);
    if (isHidden && dice.chance(0.7)) goRound(plan, way);
    plan.brakes = target.aim.facing == Vec3{} && dice.chance(0.7);
    plan.looksAtAim = dice.chance(0.25);
    plan.mashes = !target.isTop() && dice.chance(0.6);
    plan.seed = dice.bits();
    if (target.kind == TargetKind::Lip) {
        // A lip is gone over from straight in front of it.
        plan.cueRange = dice.between(0, field.profile().body.radius);
        plan.gambit.held = 0;
    }
    const bool isBeyondJump =
        length(flat(way)) > field.repertoire.unaimedCarry(way.y - field.profile().body.handHeight);
    if (field.pad.aims() && (isBeyondJump || dice.chance(0.3))) shoot(plan);
    time(plan);
    takeAwayBodies(plan, to, 0.7);
    return plan;
}

Plan Planner::random(CellId from) {
    constexpr double kFarOff = 50;
    const Cell& cell = archive.cells[from];
    const ExploredPlace& place = archive.places[from];
    const bool isAtDrop = cell.drops != 0 && (cell.walls == 0 || dice.chance(0.6));
    const Vec3 way = anyWayOf(isAtDrop ? cell.drops : cell.walls);
    Plan plan{.from = from, .style = Style::Wander, .aim = {place.feet + way * kFarOff}, .seed = dice.bits()};
    plan.steps = dice.whole(20, cell.drift > 0 ? 180 : 70);
    if (dice.chance(0.5)) {
        plan.style = Style::Leap;
        if (place.mode == Mode::Ground)
            leapFromGround(plan, way * kFarOff + up(isAtDrop ? dice.between(-6, 2) : kFarOff), false);
        else
            leapFromHold(plan, up(dice.around(4)), false);
        plan.cueStep = std::min(plan.cueStep, plan.steps - 1);
        plan.stick = stickOf(Direction(dice.whole(0, int(Direction::Back))));
    }
    time(plan);
    takeAwayBodies(plan, place.feet + way * (2 * kCell), 0.7);
    return plan;
}

Plan Planner::ride(CellId from) const {
    const Track* track = field.bodies.find(archive.places[from].body);
    constexpr double kLongestCoast = 30; // In seconds, for what moves a character with no body to it.
    return {.from = from, .style = Style::Ride, .steps = stepsOf(track ? track->body->seconds : kLongestCoast)};
}

} // namespace piton::explore
