#include "runtime/ai/route_query.hpp"

#include "runtime/ai/steering.hpp"

namespace piton {
namespace {

constexpr double kNever = Box::kHuge;
/// Each move costs a moment besides, to line up for it.
constexpr double kSecondsToLineUp = 0.3;
/// About what a failed move loses, with the search after it.
constexpr double kSecondsForAFailure = 2;

/// The steps that take a character from where one move has left it to the start of the next.
void appendApproach(std::vector<RouteStep>& steps, const Env& env, Walks& walks, const MappedWay& from,
                    const MappedWay& to) {
    const RoutePlace& end = to.step.from;
    if (end.mode == Mode::Surface) return;
    if (end.mode == Mode::Anchor) {
        const double seconds = std::abs(end.along - from.step.to.along) / env.tuning.climb.speed;
        steps.push_back(
            {.kind = StepKind::Shimmy, .from = from.step.to, .to = end, .anchor = end.anchor, .seconds = seconds});
        return;
    }
    if (!walks.find(from.end, to.start)) return;
    RoutePlace at = from.step.to;
    for (const Vec3& corner : walks.corners()) {
        const bool isLast = &corner == &walks.corners().back();
        const RoutePlace next = isLast ? end : toLocal(env, groundNear(env, corner));
        const double seconds = distance(toWorld(env, at).point, corner) / env.tuning.ground.speed;
        steps.push_back({.from = at, .to = next, .stops = isLast, .seconds = seconds});
        at = next;
    }
}

} // namespace

RoutePlace groundNear(const Env& env, const Vec3& point) {
    const auto ground = traceDown(env, point, env.tuning.ground.stepHeight, env.tuning.body.height);
    if (!ground) return {.point = point, .facing = {}};
    return {Mode::Ground, spotAt(env, ground->body, point).body, ground->point, {}};
}

RouteQuery::RouteQuery(const Context& context, WayMap& map, const RouteWish& wish) : m_map(map), m_wish(wish) {
    enter(context);
    m_map.refresh(env());
    Box all = m_map.bounds(env());
    all.add(Box::between(wish.from.point, wish.to.point));
    m_low = WayBlock::at(env(), all.grown(WayBlock::kWidth).low);
    m_high = WayBlock::at(env(), all.grown(WayBlock::kWidth).high);
    m_start.step.to = toLocal(env(), wish.from);
    m_start.end = wish.from.point;
    m_goal.step.from = toLocal(env(), wish.to);
    open(m_goal);
    goOn(m_start);
    offerWaysFromStart();
}

void RouteQuery::enter(const Context& context) {
    m_shared = context.shared;
    m_character = context.character;
    m_dependsOnNow = m_dependsOnNow || (m_shared && !m_shared->disabled().empty());
    m_walks.emplace(m_env.emplace(m_context.emplace(Context{.collision = context.collision,
                                                            .profile = context.profile,
                                                            .scene = context.scene,
                                                            .moves = context.moves,
                                                            .bending = context.bending})),
                    m_wish.walkways);
}

SearchState RouteQuery::run(const Context& context, std::size_t budget) {
    enter(context);
    for (const std::size_t before = m_map.work; m_state == SearchState::Searching && m_map.work - before < budget;) {
        if (m_goal.isDone || m_queue.empty()) {
            m_state = m_goal.isDone ? SearchState::Found : SearchState::NoRoute;
            learn();
            break;
        }
        const Entry entry = m_queue.top();
        m_queue.pop();
        ++m_map.work;
        if (entry.task == Task::Ring)
            offerRing(entry);
        else if (entry.task == Task::GoOn)
            goOn(*entry.way);
        else if (!entry.way->isDone && entry.cost == entry.way->costToStart)
            visit(*entry.way);
    }
    return m_state;
}

/// Adaptive A*: what this route costs bounds what is left from each move that was looked at.
void RouteQuery::learn() {
    if (m_wish.goal == 0 || m_dependsOnNow) return;
    // Every move that was looked at would tie with those of the route, so the route gets the edge.
    constexpr double kEdge = 1e-3;
    const std::vector<MappedWay*> route = chain();
    for (MappedWay* way : m_made) {
        const double edge = std::count(route.begin(), route.end(), way) > 0 ? -kEdge : kEdge;
        const double left = m_goal.isDone ? m_goal.costToStart - way->costToStart + edge : kNever;
        if (MappedWay::Lore* lore = loreOf(*way)) lore->leastLeft = std::max(lore->leastLeft, left);
    }
}

MappedWay::Lore* RouteQuery::loreOf(MappedWay& way) const {
    if (m_wish.goal == 0 || !way.isKept || way.step.from.body != kStillBody || way.step.to.body != kStillBody)
        return nullptr;
    if (way.lore.goal != m_wish.goal) way.lore = {m_wish.goal};
    return &way.lore;
}

Island RouteQuery::islandOf(MappedWay& way, bool atEnd) {
    MappedWay::Lore* lore = loreOf(way);
    std::optional<Island> unshared;
    std::optional<Island>& island = !lore ? unshared : atEnd ? lore->islandAtEnd : lore->island;
    if (!island) island = walks().islandAt(atEnd ? way.end : way.start);
    return *island;
}

std::optional<double> RouteQuery::walkBetween(MappedWay& from, MappedWay& to, bool toEnd) {
    constexpr std::size_t kWorkOfAWalk = 4;
    const auto find = [&] {
        m_map.work += kWorkOfAWalk;
        return walks().find(from.end, toEnd ? to.end : to.start);
    };
    MappedWay::Lore* lore = &to == &m_goal || loreOf(to) ? loreOf(from) : nullptr;
    if (!lore) return find();
    const auto [entry, isNew] = lore->walks.try_emplace({&to == &m_goal ? nullptr : &to, toEnd});
    if (isNew) entry->second = find();
    return entry->second;
}

double RouteQuery::rateOf(const RouteStep& step) const {
    if (step.kind == StepKind::Climb) return m_wish.costs.shimmy;
    return step.manoeuvre.rides ? m_wish.costs.ride : m_wish.costs[step.move];
}

double RouteQuery::costOfWalking(double metres) const {
    return metres > 0 ? m_wish.costs.walk * metres / env().tuning.ground.speed : 0;
}

double RouteQuery::leastLeftFrom(const Vec3& point) const {
    if (m_wish.to.mode == Mode::Air) return 0;
    return length(flat(m_goal.start - point)) / env().tuning.ground.speed * std::min(1.0, m_wish.costs.walk);
}

bool RouteQuery::isAllowed(const RouteStep& step) const {
    const auto isOn = [&](AnchorRef anchor) { return !m_shared || m_shared->isEnabled(anchor); };
    return rateOf(step) < kNever && isOn(step.anchor) && isOn(step.from.anchor);
}

/// Makes a way ready for this search, if it is not yet.
void RouteQuery::open(MappedWay& way) {
    if (way.search == m_map.searches()) return;
    // Where it came down on another body, that may have moved on.
    if (way.isRehearsed && way.step.to.body != way.step.from.body) way.step = untried(way.step);
    static_cast<WayVisit&>(way) = {
        .search = m_map.searches(), .start = toWorld(env(), way.step.from).point, .costToStart = kNever};
    way.isDone = &way != &m_goal && (way.isDead || !isAllowed(way.step));
    if (way.step.from.mode == Mode::Ground && !way.isDone) way.island = islandOf(way, false);
}

void RouteQuery::push(Entry entry) {
    entry.order = m_offers;
    ++m_offers;
    m_queue.push(entry);
}

void RouteQuery::offer(MappedWay& way, MappedWay& previous, double cost, bool isChecked) {
    if (way.isDone || !(cost < way.costToStart)) return;
    const MappedWay::Lore* lore = loreOf(way);
    const double learnt = lore ? lore->leastLeft : 0;
    if (learnt >= kNever) return;
    way.previous = &previous;
    way.costToStart = cost;
    way.isWalkChecked = isChecked;
    push({.estimate = cost + std::max(learnt, leastLeftFrom(way.start)), .cost = cost, .way = &way});
}

/// What it would cost to get to a way by a straight walk from a landing.
double RouteQuery::estimateWalk(const Landing& from, const WayVisit& to) const {
    if (!Walks::mayJoin(from.way->end, from.island, to.start, to.island)) return kNever;
    return from.way->costToEnd + costOfWalking(distance(from.way->end, to.start));
}

/// Whether the place is got to as cheaply by a walk from an earlier landing. Most moves only come back to ground
/// that the search has been on, and nothing new can follow from those.
bool RouteQuery::isOutdone(const Landing& landing) {
    const WayVisit there{.start = landing.way->end, .island = landing.island};
    const Landing* best = nullptr;
    double least = landing.way->costToEnd;
    for (const Landing& earlier : m_landings)
        if (const double cost = landing.island && earlier.island ? estimateWalk(earlier, there) : kNever;
            cost <= least) {
            least = cost;
            best = &earlier;
        }
    const auto metres = best ? walkBetween(*best->way, *landing.way, true) : std::nullopt;
    return metres && best->way->costToEnd + costOfWalking(*metres) <= landing.way->costToEnd;
}

void RouteQuery::goOn(MappedWay& from) {
    if (from.step.to.mode != Mode::Ground) return goOnFromHold(from);
    if (m_wish.isEnd) {
        if (!m_wish.isEnd(m_wish, from.end)) return;
        m_goal.step.from = from.step.to;
        m_goal.start = from.end;
        return offer(m_goal, from, from.costToEnd, true);
    }
    const Landing landing{&from, islandOf(from, true)};
    if (distance(from.end, m_goal.start) < distance(m_nearest->end, m_goal.start)) m_nearest = &from;
    if (isOutdone(landing)) return;
    m_landings.push_back(landing);
    if (m_wish.to.mode == Mode::Ground) offer(m_goal, from, estimateWalk(landing, m_goal), false);
    push({.estimate = from.costToEnd, .way = &from, .task = Task::Ring, .island = landing.island});
}

/// Offers the ways in the blocks at one distance from a landing, and leaves the next ring until it could matter.
void RouteQuery::offerRing(const Entry& entry) {
    const Landing landing{entry.way, entry.island};
    const WayBlock centre = WayBlock::at(env(), entry.way->end);
    const long ring = entry.ring;
    for (long x = std::max(m_low.x, centre.x - ring); x <= std::min(m_high.x, centre.x + ring); ++x) {
        const long stride = std::abs(x - centre.x) == ring ? 1 : 2 * ring;
        for (long z = centre.z - ring; z <= centre.z + ring; z += stride)
            for (MappedWay* way :
                 z<m_low.z || z> m_high.z ? WayMap::List() : m_map.fromGround(env(), {x, z}, m_wish.walkways)) {
                open(*way);
                if (!way->isDone) offer(*way, *entry.way, estimateWalk(landing, *way), false);
            }
    }
    const long last = std::max({centre.x - m_low.x, m_high.x - centre.x, centre.z - m_low.z, m_high.z - centre.z});
    if (ring >= (landing.island ? last : 1)) return;
    // A way starts up to a reach from its anchor's block. One that is further off than the goal has to come back.
    const double metres = std::max(0.0, double(ring) * WayBlock::kWidth - 2 * env().tuning.detect.reach);
    const double there = std::min(1.0, m_wish.costs.walk) * metres / env().tuning.ground.speed;
    const double toGoal = leastLeftFrom(entry.way->end);
    const double back = m_wish.to.mode == Mode::Air ? 0 : std::abs(there - toGoal);
    Entry next = entry;
    next.estimate = entry.way->costToEnd + there + back;
    ++next.ring;
    push(next);
}

/// The start need not be near any place that the map has. On an anchor, others may hem it in; and on the ground it
/// may be where no route was meant to begin, such as on a post, so as a last resort it steps off.
void RouteQuery::offerWaysFromStart() {
    constexpr double kLastResortSeconds = 30;
    const RoutePlace& from = m_wish.from;
    const auto anchor = place(env(), from.anchor);
    const auto offerAll = [&](const std::vector<RouteStep>& steps, double cost) {
        for (MappedWay* way : m_map.addPassing(steps)) {
            open(*way);
            offer(*way, m_start, cost, true);
        }
    };
    if (anchor) return offerAll(waysFromPosition(env(), {*anchor, from.along, from.reversed}), 0);
    if (from.mode != Mode::Ground) return;
    // With no navmesh, the two places are the ends of an off-mesh link, which may have no anchor.
    if (!m_wish.walkways)
        offerAll(waysOffEdge(env(), {from.mode, from.body, from.point, heading(m_goal.start - from.point)}), 0);
    offerAll(waysOffGround(env(), from), kLastResortSeconds);
}

/// Whether another character hangs between two places on an anchor.
bool RouteQuery::isBarred(const RoutePlace& from, const RoutePlace& to) const {
    const Claim between{m_character, from.anchor, (from.along + to.along) / 2};
    const double metres = std::abs(to.along - from.along);
    return m_shared && metres > kSkin && m_shared->isTaken(between, (metres + elbowRoom(env().tuning)) / 2);
}

void RouteQuery::goOnFromHold(MappedWay& from) {
    const RoutePlace at = from.step.to;
    const auto anchor = place(env(), at.anchor);
    const auto offerAlong = [&](MappedWay& way) {
        open(way);
        if (!anchor) return offer(way, from, from.costToEnd, true);
        double metres = std::abs(way.step.from.along - at.along);
        if (anchor->closed()) metres = std::min(metres, anchor->length() - metres);
        const double speed = env().tuning.climb.speed * anchor->type->speed;
        const double shimmy = metres > kSkin ? m_wish.costs.shimmy * metres / speed : 0;
        const bool mustWait = isBarred(at, way.step.from);
        m_dependsOnNow = m_dependsOnNow || mustWait;
        offer(way, from, from.costToEnd + shimmy + (mustWait ? m_wish.costs.claimed : 0), true);
    };
    if (anchor && at.anchor == m_wish.to.anchor) offerAlong(m_goal);
    for (MappedWay* way : m_map.fromHold(env(), at))
        if (!anchor || way->step.from.reversed == at.reversed || isRide(*anchor->type)) offerAlong(*way);
}

/// Asks for the walk that was taken as straight. If there is none, the next best landing gets its turn.
void RouteQuery::checkWalk(MappedWay& way) {
    MappedWay& previous = *way.previous;
    const double failed = way.costToStart;
    way.costToStart = kNever;
    if (const auto metres = walkBetween(previous, way, false))
        return offer(way, previous, previous.costToEnd + costOfWalking(*metres), true);
    for (const Landing& landing : m_landings)
        if (const double cost = estimateWalk(landing, way); cost > failed) offer(way, *landing.way, cost, false);
}

/// What other characters add to a move: those that are at its end, and those that will be there first.
double RouteQuery::delayAt(const MappedWay& way) {
    if (!m_shared) return 0;
    const bool isTaken = m_shared->isTaken(claimOn(way.step.to, m_character), elbowRoom(env().tuning));
    // Nobody waits for a move whose end is no place that can be claimed.
    const bool isOneAtATime = way.takesHold || way.step.to.mode != Mode::Ground || getsOverLip(way.step.move);
    const double turn = isOneAtATime ? way.step.seconds + kSecondsToLineUp : 0;
    const double wait = way.queue > 0 ? std::max(0.0, way.opensAt + way.queue * turn - way.costToStart) : 0;
    // One who flies at a hold has no claim on it yet, and falls if another gets there first.
    constexpr double kSecondsForAFall = 30;
    const bool fliesAtHold = way.takesHold && way.step.move != MoveKind::Lower &&
                             length(flat(way.end - way.start)) > env().tuning.detect.reach;
    const double risk = fliesAtHold && m_map.hasBookings() ? kSecondsForAFall : 0;
    const double delay =
        (isTaken ? m_wish.costs.claimed : 0) + (wait + risk > 0 ? m_wish.costs.queue * (wait + risk) : 0);
    m_dependsOnNow = m_dependsOnNow || delay > 0;
    return delay;
}

void RouteQuery::visit(MappedWay& way) {
    if (!way.isWalkChecked) return checkWalk(way);
    way.isDone = true;
    if (&way == &m_goal) return;
    if (!hasKnownEnd(way.step)) {
        way.isRehearsed = true;
        const Rehearsal result = rehearse(env().context, way.step);
        way.isDead = result == Rehearsal::Fails;
        way.takesHold = result == Rehearsal::TakesHold;
        m_map.work += std::size_t(way.step.seconds * kRehearsalRate);
    }
    if (way.isDead || !isAllowed(way.step)) return;
    m_dependsOnNow = m_dependsOnNow || way.step.from.body != kStillBody || way.step.to.body != kStillBody;
    way.end = toWorld(env(), way.step.to).point;
    way.costToEnd = way.costToStart + rateOf(way.step) * (way.step.seconds + kSecondsToLineUp) + delayAt(way) +
                    kSecondsForAFailure * way.failures;
    if (!(way.costToEnd < kNever)) return;
    m_made.push_back(&way);
    push({.estimate = way.costToEnd + leastLeftFrom(way.end), .way = &way, .task = Task::GoOn});
}

std::vector<MappedWay*> RouteQuery::chain() const {
    std::vector<MappedWay*> ways;
    for (MappedWay* way = m_goal.isDone ? m_goal.previous : m_nearest; way->previous; way = way->previous)
        ways.push_back(way);
    std::reverse(ways.begin(), ways.end());
    return ways;
}

std::vector<RouteStep> RouteQuery::steps(const Context& context) {
    enter(context);
    std::vector<RouteStep> steps;
    const MappedWay* at = &m_start;
    for (const MappedWay* way : chain()) {
        appendApproach(steps, env(), walks(), *at, *way);
        steps.push_back(way->step);
        at = way;
    }
    if (m_goal.isDone) appendApproach(steps, env(), walks(), *at, m_goal);
    return steps;
}

} // namespace piton
