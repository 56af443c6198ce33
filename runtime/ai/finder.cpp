// An A* search whose nodes are moves, joined by walks and shimmies. A walk is taken as a straight line until the search
// gets to it, and only then is the navmesh asked; a jump is likewise rehearsed only when it is about to be used.
#include "runtime/ai/steering.hpp"
#include "runtime/ai/walks.hpp"
#include "runtime/ai/way_map.hpp"

#include <queue>

namespace piton {
namespace {

constexpr double kNever = Box::kHuge;
/// What it costs that another character is in the way. A crowd so spreads out over the ways that are nearly as good.
constexpr double kSecondsInQueue = 2;

/// The ground at or just below a point, as a place in the world.
RoutePlace groundNear(const Env& env, const Vec3& point) {
    const auto ground = traceDown(env, point, env.tuning.ground.stepHeight, env.tuning.body.height);
    if (!ground) return {.point = point, .facing = {}};
    return {Mode::Ground, spotAt(env, ground->body, point).body, ground->point, {}};
}

/// The steps that take a character from where one move has left it to the start of the next.
void appendApproach(std::vector<RouteStep>& steps, const Env& env, Walks& walks, const MappedWay& from,
                    const MappedWay& to) {
    const RoutePlace& end = to.step.from;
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

/// One search.
class RouteQuery {
public:
    RouteQuery(const Context& context, WayMap& map, std::uint32_t number, Walkways* walkways, const RouteCosts& costs)
        : m_shared(context.shared),
          m_character(context.character), m_context{context.collision, context.profile, context.scene},
          m_env(m_context), m_map(map), m_number(number), m_walks(m_env, walkways), m_costs(costs) {}

    /// Both places are in the world. Returns false if there is no route.
    bool run(const RoutePlace& from, const RoutePlace& to, std::vector<RouteStep>& steps) {
        m_map.refresh(m_env);
        m_start = {.step = {.to = toLocal(m_env, from)}, .end = from.point};
        m_goal = {.step = {.from = toLocal(m_env, to)}};
        open(m_goal);
        expand(m_start);
        offerWaysFromStart(from);
        while (!m_queue.empty() && !m_goal.isDone) {
            const Entry entry = m_queue.top();
            m_queue.pop();
            if (entry.isAtEnd)
                expand(*entry.way);
            else if (!entry.way->isDone && entry.cost == entry.way->costToStart)
                visit(*entry.way);
        }
        if (m_goal.isDone) appendRouteTo(m_goal, steps);
        return m_goal.isDone;
    }

private:
    struct Entry {
        double estimate = 0;
        std::size_t order = 0; ///< Settles a tie, so that no route depends on addresses.
        double cost = 0;
        MappedWay* way = nullptr;
        bool isAtEnd = false; ///< The move has been made, and what follows it is still to be looked at.

        bool operator<(const Entry& other) const {
            return std::pair(estimate, order) > std::pair(other.estimate, other.order);
        }
    };
    /// A move that has ended on the ground.
    struct Landing {
        const MappedWay* way = nullptr;
        Island island;
    };

    double rateOf(const RouteStep& step) const { return step.manoeuvre.rides ? m_costs.ride : m_costs[step.move]; }
    double costOfWalking(double metres) const {
        return metres > 0 ? m_costs.walk * metres / m_env.tuning.ground.speed : 0;
    }
    bool isAllowed(const RouteStep& step) const {
        const auto isOn = [&](AnchorRef anchor) { return !m_shared || m_shared->isEnabled(anchor); };
        return rateOf(step) < kNever && isOn(step.anchor) && isOn(step.from.anchor);
    }

    /// Makes a way ready for this search, if it is not yet.
    void open(MappedWay& way) {
        if (way.search == m_number) return;
        // Where it came down on another body, that may have moved on.
        if (way.isRehearsed && way.step.to.body != way.step.from.body) way.step = untried(way.step);
        way = {.step = way.step,
               .isRehearsed = way.isRehearsed,
               .isDead = way.isDead,
               .search = m_number,
               .start = toWorld(m_env, way.step.from).point};
        way.costToStart = kNever;
        way.isDone = &way != &m_goal && (way.isDead || !isAllowed(way.step));
        if (way.step.from.mode == Mode::Ground && !way.isDone) way.island = m_walks.islandAt(way.start);
    }

    void offer(MappedWay& way, const MappedWay& previous, double cost, bool isChecked) {
        if (way.isDone || !(cost < way.costToStart)) return;
        way.previous = &previous;
        way.costToStart = cost;
        way.isWalkChecked = isChecked;
        enqueue(way, cost, way.start);
    }

    void enqueue(MappedWay& way, double cost, const Vec3& at) {
        const double secondsLeft = length(flat(m_goal.start - at)) / m_env.tuning.ground.speed;
        m_queue.push({cost + secondsLeft * std::min(1.0, m_costs.walk), m_offers, cost, &way, way.isDone});
        ++m_offers;
    }

    /// What it would cost to get to a way by a straight walk from a landing.
    double estimateWalk(const Landing& from, const MappedWay& to) const {
        if (!Walks::mayJoin(from.way->end, from.island, to.start, to.island)) return kNever;
        return from.way->costToEnd + costOfWalking(distance(from.way->end, to.start));
    }

    /// Whether the place is got to as cheaply by a walk from an earlier landing. Most moves only come back to ground
    /// that the search has been on, and nothing new can follow from those.
    bool isOutdone(const Landing& landing) {
        const MappedWay there{.start = landing.way->end, .island = landing.island};
        const Landing* best = nullptr;
        double least = landing.way->costToEnd;
        for (const Landing& earlier : m_landings)
            if (const double cost = landing.island && earlier.island ? estimateWalk(earlier, there) : kNever;
                cost <= least) {
                least = cost;
                best = &earlier;
            }
        const auto metres = best ? m_walks.find(best->way->end, there.start) : std::nullopt;
        return metres && best->way->costToEnd + costOfWalking(*metres) <= landing.way->costToEnd;
    }

    void expand(const MappedWay& from) {
        const RoutePlace& at = from.step.to;
        if (at.mode == Mode::Anchor) return expandAnchor(from, at);
        const Landing landing{&from, m_walks.islandAt(from.end)};
        if (isOutdone(landing)) return;
        m_landings.push_back(landing);
        offer(m_goal, from, estimateWalk(landing, m_goal), false);
        for (MappedWay* way : m_map.fromGround()) {
            open(*way);
            if (!way->isDone) offer(*way, from, estimateWalk(landing, *way), false);
        }
    }

    /// The start need not be near any place that the map has. On an anchor, others may hem it in; and on the ground it
    /// may be where no route was meant to begin, such as on a post, so as a last resort it steps off.
    void offerWaysFromStart(const RoutePlace& from) {
        constexpr double kLastResortSeconds = 30;
        for (MappedWay* way : m_map.fromRightHere(m_env, from)) {
            open(*way);
            offer(*way, m_start, from.mode == Mode::Ground ? kLastResortSeconds : 0, true);
        }
    }

    /// Whether another character hangs between two places on an anchor.
    bool isBarred(const RoutePlace& from, const RoutePlace& to) const {
        const Claim between{m_character, from.anchor, (from.along + to.along) / 2};
        const double metres = std::abs(to.along - from.along);
        return m_shared && metres > kSkin && m_shared->isTaken(between, (metres + elbowRoom(m_env.tuning)) / 2);
    }

    /// Whether another character has the place where a step ends.
    bool isCrowded(const RouteStep& step) const {
        return m_shared && m_shared->isTaken(claimOn(step.to, m_character), elbowRoom(m_env.tuning));
    }

    void expandAnchor(const MappedWay& from, const RoutePlace& at) {
        const auto anchor = place(m_env, at.anchor);
        if (!anchor) return;
        const double speed = m_env.tuning.climb.speed * anchor->type->speed;
        for (MappedWay* way : m_map.fromAnchor(m_env, at)) {
            if (way->step.from.reversed != at.reversed && !isRide(*anchor->type)) continue;
            open(*way);
            double metres = std::abs(way->step.from.along - at.along);
            if (anchor->closed()) metres = std::min(metres, anchor->length() - metres);
            const double shimmy = metres > kSkin ? m_costs.shimmy * metres / speed : 0;
            offer(*way, from, from.costToEnd + shimmy + (isBarred(at, way->step.from) ? kSecondsInQueue : 0), true);
        }
    }

    /// Asks for the walk that was taken as straight. If there is none, the next best landing gets its turn.
    void checkWalk(MappedWay& way) {
        const MappedWay& previous = *way.previous;
        const double failed = way.costToStart;
        way.costToStart = kNever;
        if (const auto metres = m_walks.find(previous.end, way.start))
            return offer(way, previous, previous.costToEnd + costOfWalking(*metres), true);
        for (const Landing& landing : m_landings)
            if (const double cost = estimateWalk(landing, way); cost > failed) offer(way, *landing.way, cost, false);
    }

    void visit(MappedWay& way) {
        if (!way.isWalkChecked) return checkWalk(way);
        way.isDone = true;
        if (&way == &m_goal) return;
        if (!hasKnownEnd(way.step)) {
            way.isRehearsed = true;
            way.isDead = !rehearse(m_context, way.step);
        }
        if (way.isDead || !isAllowed(way.step)) return;
        // Each move costs a moment besides, to line up for it.
        constexpr double kSecondsToLineUp = 0.3;
        const double delay = kSecondsToLineUp + (isCrowded(way.step) ? kSecondsInQueue : 0);
        way.end = toWorld(m_env, way.step.to).point;
        way.costToEnd = way.costToStart + rateOf(way.step) * (way.step.seconds + delay);
        enqueue(way, way.costToEnd, way.end);
    }

    void appendRouteTo(const MappedWay& goal, std::vector<RouteStep>& steps) {
        std::vector<const MappedWay*> chain;
        for (const MappedWay* way = &goal; way->previous; way = way->previous) chain.push_back(way);
        for (auto way = chain.rbegin(); way != chain.rend(); ++way) {
            appendApproach(steps, m_env, m_walks, *(*way)->previous, **way);
            if (*way != &goal) steps.push_back((*way)->step);
        }
    }

    const Shared* m_shared;
    std::uint32_t m_character;
    Context m_context; ///< Without `shared`: what is found is kept, and claims come and go.
    Env m_env;
    WayMap& m_map;
    std::uint32_t m_number;
    Walks m_walks;
    const RouteCosts& m_costs;
    MappedWay m_start;
    MappedWay m_goal;
    std::priority_queue<Entry> m_queue;
    std::size_t m_offers = 0;
    std::vector<Landing> m_landings;
};

} // namespace

class RouteFinder::Search {
public:
    Verdict<std::span<const RouteStep>> find(const Context& context, const RoutePlace& from, const Vec3& to,
                                             Walkways* walkways, const RouteCosts& costs) {
        m_steps.clear();
        ++m_searches;
        const bool isFound =
            isFinite(from.point + to) &&
            RouteQuery(context, m_map, m_searches, walkways, costs).run(from, groundNear(Env(context), to), m_steps);
        if (!isFound) return Refusal{.rule = Rule::NoRoute, .at = to};
        return std::span<const RouteStep>(m_steps);
    }
    void forget() { m_map = {}; }

private:
    WayMap m_map;
    std::uint32_t m_searches = 0;
    std::vector<RouteStep> m_steps;
};

RouteFinder::RouteFinder() : m_search(std::make_unique<Search>()) {}
RouteFinder::RouteFinder(RouteFinder&&) noexcept = default;
RouteFinder& RouteFinder::operator=(RouteFinder&&) noexcept = default;
RouteFinder::~RouteFinder() = default;

Verdict<std::span<const RouteStep>> RouteFinder::find(const Context& context, Vec3 from, Vec3 to, Walkways* walkways,
                                                      const RouteCosts& costs) {
    if (!isFinite(from)) return Refusal{.rule = Rule::NoFooting};
    return m_search->find(context, groundNear(Env(context), from), to, walkways, costs);
}

Verdict<std::span<const RouteStep>> RouteFinder::findFrom(const Context& context, const Character& character, Vec3 to,
                                                          Walkways* walkways, const RouteCosts& costs) {
    const RoutePlace from = placeOf(Actor(context, CharacterAccess::load(character)));
    if (from.mode != Mode::Ground && !from.anchor) return Refusal{.rule = Rule::NoFooting, .at = from.point};
    return m_search->find(context, from, to, walkways, costs);
}

void RouteFinder::forget() {
    m_search->forget();
}

} // namespace piton
