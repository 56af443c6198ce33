// The one search for routes. It is an A* search whose nodes are moves, joined by walks and shimmies. It does no work
// before it must: the moves are listed a ring of blocks at a time, a walk counts as a straight line until the search
// gets to it, and a jump is rehearsed only when it is about to be used.
#pragma once
#include "runtime/ai/way_map.hpp"

#include <queue>

namespace piton {

struct RouteWish {
    RoutePlace from, to; ///< In the world. With a `to` in the air, the search goes everywhere.
    Walkways* walkways = nullptr;
    RouteCosts costs;
    /// A number for a shared goal, so that each search for it learns from those before. 0 for none.
    std::uint32_t goal = 0;
    /// If set, the search ends at the first landing that passes, in place of `to`, and goes on from no other.
    bool (*isEnd)(const RouteWish& wish, const Vec3& landing) = nullptr;
};

class RouteQuery {
public:
    /// Borrows the map, which serves one query at a time.
    RouteQuery(const Context& context, WayMap& map, const RouteWish& wish);
    RouteQuery(const RouteQuery&) = delete;
    RouteQuery& operator=(const RouteQuery&) = delete;

    SearchState run(const Context& context, std::size_t budget = SIZE_MAX);
    /// The moves to the goal, or else to the place that is nearest to it.
    std::vector<MappedWay*> chain() const;
    /// Those with the walks and shimmies between them.
    std::vector<RouteStep> steps(const Context& context);
    /// Every move that it has got through.
    std::span<MappedWay* const> made() const { return m_made; }
    const RouteWish& wish() const { return m_wish; }

private:
    enum class Task : std::uint8_t { Start, GoOn, Ring };
    struct Entry {
        double estimate = 0;
        std::size_t order = 0; ///< Settles a tie, so that no route depends on addresses.
        double cost = 0;
        MappedWay* way = nullptr;
        Task task = Task::Start;
        long ring = 0;
        Island island{}; ///< Of a ring's centre.

        bool operator<(const Entry& other) const {
            return std::pair(estimate, order) > std::pair(other.estimate, other.order);
        }
    };
    /// A move that has ended on the ground.
    struct Landing {
        MappedWay* way = nullptr;
        Island island;
    };

    void enter(const Context& context);
    const Env& env() const { return *m_env; } // NOLINT(bugprone-unchecked-optional-access): `enter` sets it.
    Walks& walks() { return *m_walks; }       // NOLINT(bugprone-unchecked-optional-access)
    /// Null unless the goal is shared, and the way stays where it is.
    MappedWay::Lore* loreOf(MappedWay& way) const;
    Island islandOf(MappedWay& way, bool atEnd);
    std::optional<double> walkBetween(MappedWay& from, MappedWay& to, bool toEnd);
    double rateOf(const RouteStep& step) const;
    double costOfWalking(double metres) const;
    double leastLeftFrom(const Vec3& point) const;
    double estimateWalk(const Landing& from, const WayVisit& to) const;
    bool isAllowed(const RouteStep& step) const;
    bool isBarred(const RoutePlace& from, const RoutePlace& to) const;
    bool isOutdone(const Landing& landing);
    double delayAt(const MappedWay& way);

    void open(MappedWay& way);
    void push(Entry entry);
    void offer(MappedWay& way, MappedWay& previous, double cost, bool isChecked);
    void offerWaysFromStart();
    void goOn(MappedWay& from);
    void goOnFromHold(MappedWay& from);
    void offerRing(const Entry& entry);
    void checkWalk(MappedWay& way);
    void visit(MappedWay& way);
    void learn();

    WayMap& m_map;
    RouteWish m_wish;
    const Shared* m_shared = nullptr;
    std::uint32_t m_character = 0;
    std::optional<Context> m_context; ///< Without `shared`: what is found is kept, and claims come and go.
    std::optional<Env> m_env;
    std::optional<Walks> m_walks;
    WayBlock m_low, m_high; ///< Of all that is worth a look.
    MappedWay m_start;
    MappedWay m_goal;
    MappedWay* m_nearest = &m_start;
    std::priority_queue<Entry> m_queue;
    std::size_t m_offers = 0;
    std::vector<Landing> m_landings;
    std::vector<MappedWay*> m_made;
    bool m_dependsOnNow = false; ///< Claims, queues or bodies had a part in its costs, so they teach nothing.
    SearchState m_state = SearchState::Searching;
};

/// The ground at or just below a point, as a place in the world.
RoutePlace groundNear(const Env& env, const Vec3& point);

} // namespace piton
