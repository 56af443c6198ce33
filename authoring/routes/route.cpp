#include "authoring/routes/route.hpp"

#include "formats/text.hpp"
#include "runtime/character/actor.hpp"

#include <limits>
#include <queue>
#include <tuple>

namespace piton {
namespace {

constexpr NodeId kNoNode = 0xffffffff;
/// In metres. A wider gap is not reported as a near miss.
constexpr double kWidestMiss = 6;
/// In square metres. Less ground than this, such as the top of a post, is not reported as a trap.
constexpr double kSmallestTrap = 1;

/// The quickest known way into a node.
struct Arrival {
    double seconds = std::numeric_limits<double>::infinity();
    NodeId previous = kNoNode;
    std::size_t hop = 0;
    Vec3 point; ///< Where the node was entered: a polygon is wide, and the next walk starts from here.
    bool isFinal = false;
};

/// The size of the search is not known beforehand, so progress is a fraction of the nodes made so far.
void reportSearch(const RouteMap& map, std::size_t explored) {
    constexpr std::size_t kNodesPerReport = 32;
    map.progress().stopIfCancelled();
    if (map.progress().report && explored % kNodesPerReport == 1)
        map.progress().report("searching", double(explored) / double(map.nodes().size()));
}

/// An A* search, which stops at the goal. With kNoNode as the goal it finds everything that can be reached.
std::vector<Arrival> searchNodes(RouteMap& map, std::span<const std::pair<NodeId, Vec3>> starts, NodeId goal) {
    const Tuning& t = map.world().profile();
    Box goalArea;
    if (goal != kNoNode) {
        const RouteMap::Node& node = map.nodes()[goal];
        goalArea = node.polygon ? node.polygon->bounds : Box::around(node.place.point, 0);
    }
    const auto leastSecondsLeft = [&](const Vec3& point) {
        if (goal == kNoNode) return 0.0;
        const Vec3 nearest{std::clamp(point.x, goalArea.low.x, goalArea.high.x), point.y,
                           std::clamp(point.z, goalArea.low.z, goalArea.high.z)};
        return distance(point, nearest) / std::max(t.ground.speed, t.climb.speed);
    };
    std::size_t explored = 0;
    std::vector<Arrival> arrivals(map.nodes().size());
    // Costs are negated, since the queue gives its largest entry first.
    std::priority_queue<std::pair<double, NodeId>> open;
    for (const auto& [node, point] : starts) {
        arrivals[node] = {0, kNoNode, 0, point};
        open.emplace(0, node);
    }
    while (!open.empty()) {
        const NodeId node = open.top().second;
        open.pop();
        if (arrivals[node].isFinal) continue;
        arrivals[node].isFinal = true;
        if (node == goal) break;
        ++explored;
        reportSearch(map, explored);
        const std::vector<Hop>& hops = map.hopsFrom(node);
        arrivals.resize(map.nodes().size());
        for (std::size_t i = 0; i < hops.size(); ++i) {
            const Hop& hop = hops[i];
            const double seconds = arrivals[node].seconds + hop.seconds +
                                   distance(arrivals[node].point, hop.from.point) / map.world().profile().ground.speed;
            if (arrivals[hop.node].isFinal || seconds >= arrivals[hop.node].seconds) continue;
            arrivals[hop.node] = {seconds, node, i, hop.to.point};
            open.emplace(-seconds - leastSecondsLeft(hop.to.point), hop.node);
        }
    }
    return arrivals;
}

/// Searches again and again until every run and jump on the way has been rehearsed. One that fails its rehearsal
/// becomes so costly that it is used only if there is no other way.
std::vector<Arrival> searchSafely(RouteMap& map, const std::pair<NodeId, Vec3>& start, NodeId goal) {
    for (;;) {
        std::vector<Arrival> arrivals = searchNodes(map, {&start, 1}, goal);
        bool isSafe = true;
        for (NodeId node = goal; arrivals[node].isFinal && arrivals[node].previous != kNoNode;
             node = arrivals[node].previous)
            isSafe = map.rehearse(arrivals[node].previous, arrivals[node].hop) && isSafe;
        if (isSafe) return arrivals;
    }
}

/// Finds the near miss to report when the goal cannot be reached.
class MissFinder {
public:
    MissFinder(RouteMap& map, const std::vector<Arrival>& fromStart, const std::vector<Arrival>& fromGoal)
        : m_map(map), m_fromStart(fromStart) {
        // The far side of the gap is whatever can be reached from the goal, but not from the start.
        for (NodeId node = 0; node < fromGoal.size(); ++node)
            if (fromGoal[node].isFinal && !isReached(node) && map.nodes()[node].place.anchor)
                m_beyond[map.nodes()[node].place.anchor].push_back(node);
    }

    std::optional<NearMiss> find(Vec3 goal) {
        for (NodeId node = 0; node < m_fromStart.size(); ++node) {
            const RestingPlace& here = m_map.nodes()[node].place;
            if (!isReached(node)) continue;
            if (here.mode == Mode::Anchor) tryFromAnchor(here);
            consider({.isOnlyNearestPoint = true, .shortfall = distance(here.point, goal)},
                     {here.point, here.anchor, {}, {.rule = Rule::NoLink, .at = goal}});
        }
        for (const auto& [anchor, nodes] : m_beyond)
            for (const NodeId node : nodes) tryFromGround(node);
        return m_best;
    }

private:
    /// Lower is better. Any refused move says more than the point that is merely nearest to the goal.
    struct Rank {
        bool isOnlyNearestPoint = false;
        double shortfall = 0; ///< In metres.

        bool operator<(const Rank& other) const {
            return std::tie(isOnlyNearestPoint, shortfall) < std::tie(other.isOnlyNearestPoint, other.shortfall);
        }
    };

    /// How far a move between anchors is from being possible, in metres.
    static double shortfallOf(const Refusal& refusal, bool isOnlyForbidden, double reach) {
        // For a refusal that measures nothing, such as a wall in the way: it counts as a clear miss.
        constexpr double kUnmeasuredShortfall = 1;
        // Small, so that it favours the shorter move only where two miss by nearly the same.
        constexpr double kShortfallPerMetreOfReach = 0.01;
        double shortfall = isOnlyForbidden ? 0 : kUnmeasuredShortfall;
        if (refusal.limit > 0) shortfall = refusal.value - refusal.limit;
        return shortfall + kShortfallPerMetreOfReach * reach;
    }

    bool isReached(NodeId node) const { return node < m_fromStart.size() && m_fromStart[node].isFinal; }
    void consider(const Rank& rank, const NearMiss& miss) {
        if (!m_best || rank < m_bestRank) {
            m_best = miss;
            m_bestRank = rank;
        }
    }

    void tryFromAnchor(const RestingPlace& here) {
        const Env env = m_map.envOn(here.body);
        const auto anchor = place(env, here.anchor);
        if (!anchor) return;
        const PlacedPosition position{*anchor, here.along, here.reversed};
        forEachAnchorNear(env, Box::around(here.point, kWidestMiss), [&](const Placed& target) {
            if (!m_beyond.contains(target.ref())) return;
            for (const Transition& t : approachesTo(env, position, hangPoseAt(env, position), target)) {
                const auto proof = proveTransition(env, t);
                // If the rules allow the move, then its link is missing because a designer forbade it.
                const Refusal refusal =
                    proof ? Refusal{.rule = Rule::Blocked, .at = target.at(t.to.along).point} : proof.refusal();
                consider({.shortfall = shortfallOf(refusal, bool(proof), t.reach)},
                         {here.point, here.anchor, target.ref(), refusal});
            }
        });
    }

    /// Where a drop from this anchor node lands on ground that was reached, the near miss is the jump back up.
    void tryFromGround(NodeId node) {
        const Tuning& t = m_map.world().profile();
        for (const Hop& hop : m_map.hopsFrom(node)) {
            const double rise = jumpToCatch(hop.from.point.y - t.body.handHeight - hop.to.point.y);
            if (hop.trick.manoeuvre.input.drop && !hop.trick.clock && isReached(hop.node) && rise > t.ground.jumpHeight)
                consider({.shortfall = rise - t.ground.jumpHeight},
                         {hop.to.point,
                          {},
                          hop.from.anchor,
                          {Rule::GroundJumpHeight, rise, t.ground.jumpHeight, hop.from.point}});
        }
    }

    RouteMap& m_map;
    const std::vector<Arrival>& m_fromStart;
    std::map<AnchorRef, std::vector<NodeId>> m_beyond; ///< The anchors on the far side of the gap, and their nodes.
    std::optional<NearMiss> m_best;
    Rank m_bestRank;
};

/// The search's hops, with one walk or shimmy to the start of each trick, and one to the goal.
std::vector<Hop> withWalksAndShimmies(const std::vector<Hop>& found, RestingPlace at, const RestingPlace& goal) {
    std::vector<Hop> hops;
    const auto goTo = [&](const RestingPlace& next) {
        const bool onFoot = at.mode == Mode::Ground;
        if (at.mode == Mode::Ground || at.mode == Mode::Anchor)
            hops.push_back({onFoot ? HopKind::Walk : HopKind::Shimmy, onFoot ? "walk" : "shimmy", at.anchor, at, next});
    };
    for (const Hop& hop : found) {
        if (hop.kind == HopKind::Walk) continue;
        // On a ring the bot takes the shorter way round, so shimmies are merged only while they turn well under 180°.
        constexpr double kCosineOfWidestTurn = 0.3; // About 73°.
        const bool goesOn = hop.kind == HopKind::Shimmy && !hops.empty() && hops.back().kind == HopKind::Shimmy &&
                            dot(hops.back().from.facing, hop.to.facing) > kCosineOfWidestTurn;
        if (hop.kind == HopKind::Trick) goTo(hop.from);
        if (goesOn)
            hops.back().to = hop.to;
        else
            hops.push_back(hop);
        at = hop.to;
    }
    goTo(goal);
    return hops;
}

/// Fills in what leads back to a start, and the traps. `comesFrom` lists, for each node, the nodes with a hop to it.
void findTraps(Reach& reach, const RouteMap& map, std::span<const NodeId> starts,
               const std::vector<std::vector<NodeId>>& comesFrom) {
    const std::vector<bool>& reached = reach.reached;
    std::vector<bool> isSeen(reached.size());
    // Marks all that leads to these nodes, and gives the area of the ground that it newly marked.
    const auto spreadBackFrom = [&](std::vector<NodeId> pending) {
        double area = 0;
        while (!pending.empty()) {
            const NodeId node = pending.back();
            pending.pop_back();
            if (isSeen[node]) continue;
            isSeen[node] = true;
            area += map.nodes()[node].polygon ? map.nodes()[node].polygon->area : 0;
            pending.insert(pending.end(), comesFrom[node].begin(), comesFrom[node].end());
        }
        return area;
    };
    spreadBackFrom({starts.begin(), starts.end()});
    reach.leadsBack = isSeen;
    for (NodeId node = 0; node < reached.size(); ++node) {
        if (!reached[node] || isSeen[node] || !map.nodes()[node].polygon) continue;
        const double area = spreadBackFrom({node});
        if (area >= kSmallestTrap) reach.traps.push_back(map.nodes()[node].place.point);
    }
}

std::string named(const Scene& scene, AnchorRef anchor) {
    return "'" + std::string(scene.anchor(anchor).id) + "'";
}

} // namespace

Way findWay(RouteMap& map, Vec3 from, Vec3 to) {
    const auto start = map.locate(from);
    const auto goal = map.locate(to);
    if (!start || !goal)
        throw std::invalid_argument("the " + std::string(start ? "end" : "start") + ", " + spelled(start ? to : from) +
                                    ", is on no ground or anchor");
    Way way{start->second, goal->second};
    const std::vector<Arrival> arrivals = searchSafely(map, {start->first, way.start.point}, goal->first);
    way.reachable = arrivals[goal->first].isFinal;
    if (!way.reachable) {
        const std::vector<Arrival> fromGoal =
            searchNodes(map, std::array{std::pair(goal->first, way.goal.point)}, kNoNode);
        way.miss = MissFinder(map, arrivals, fromGoal).find(to);
        return way;
    }
    std::vector<Hop> found;
    for (NodeId node = goal->first; arrivals[node].previous != kNoNode; node = arrivals[node].previous)
        found.push_back(map.hopsFrom(arrivals[node].previous)[arrivals[node].hop]);
    std::reverse(found.begin(), found.end());
    way.hops = withWalksAndShimmies(found, way.start, way.goal);
    way.seconds = arrivals[goal->first].seconds +
                  distance(arrivals[goal->first].point, way.goal.point) / map.world().profile().ground.speed;
    return way;
}

Way wayAlong(const std::vector<Hop>& hops, const RestingPlace& start, const RestingPlace& goal) {
    Way way{.start = start, .goal = goal, .hops = withWalksAndShimmies(hops, start, goal), .reachable = true};
    for (const Hop& hop : hops) way.seconds += hop.seconds;
    return way;
}

std::vector<Hop> stepsOf(const Way& way) {
    std::vector<Hop> steps;
    for (const Hop& hop : way.hops) {
        if (hop.kind != HopKind::Trick && !steps.empty() && steps.back().kind == hop.kind)
            steps.back().to = hop.to;
        else if (hop.kind == HopKind::Trick || distance(hop.from.point, hop.to.point) > kSamePlace)
            steps.push_back(hop);
    }
    return steps;
}

std::string describe(const NearMiss& miss, const Scene& scene) {
    if (!miss.toAnchor) return "the nearest that it gets is " + spelled(miss.from);
    return "from " + (miss.fromAnchor ? named(scene, miss.fromAnchor) : "the ground") + " to " +
           named(scene, miss.toAnchor) + ", " + describe(miss.refusal);
}

std::string describe(const Way& way, const Scene& scene) {
    std::string text;
    for (const Hop& hop : stepsOf(way)) {
        if (!text.empty()) text += ", ";
        text += hop.move;
        if (hop.anchor) text += " " + named(scene, hop.anchor);
    }
    return text;
}

bool playWay(Bot& bot, RouteMap& map, const Way& way) {
    if (!way.reachable || !bot.start(way.start, 0, true)) return false;
    for (std::size_t i = 0; i < way.hops.size(); ++i) {
        const Hop& hop = way.hops[i];
        bool done = false;
        if (hop.kind == HopKind::Walk)
            done = bot.walk(map.navMeshOf(hop.to.body).path(bot.place().point, hop.to.point), hop.to.body,
                            i + 1 < way.hops.size() ? std::optional(hop.to.facing) : std::nullopt);
        else if (hop.kind == HopKind::Shimmy)
            done = bot.shimmy(hop.to.along);
        else if (hop.kind == HopKind::Climb)
            done = bot.climb(hop.to.point);
        else if (const auto landing = bot.perform(hop.trick))
            done = landing->place.mode == hop.to.mode && landing->place.anchor == hop.to.anchor;
        if (!done) return false;
    }
    return true;
}

Reach findReach(RouteMap& map, std::span<const NodeId> starts) {
    std::vector<std::pair<NodeId, Vec3>> seeds;
    for (const NodeId start : starts) seeds.emplace_back(start, map.nodes()[start].place.point);
    const std::vector<Arrival> arrivals = searchNodes(map, seeds, kNoNode);
    Reach reach{std::vector<bool>(arrivals.size())};
    std::vector<std::vector<NodeId>> comesFrom(arrivals.size());
    for (NodeId node = 0; node < arrivals.size(); ++node) {
        if (!arrivals[node].isFinal) continue;
        reach.reached[node] = true;
        reach.anchors.push_back(map.nodes()[node].place.anchor);
        for (const Hop& hop : map.hopsFrom(node)) {
            comesFrom[hop.node].push_back(node);
            reach.anchors.push_back(hop.anchor);
        }
    }
    std::sort(reach.anchors.begin(), reach.anchors.end());
    reach.anchors.erase(std::unique(reach.anchors.begin(), reach.anchors.end()), reach.anchors.end());

    findTraps(reach, map, starts, comesFrom);
    return reach;
}

} // namespace piton
