// The moves that searches have found so far. Those that no moving body has a part in are kept from one search to the
// next.
#pragma once
#include "runtime/ai/walks.hpp"
#include "runtime/ai/ways.hpp"

#include <deque>
#include <map>

namespace piton {

/// How the current search gets to a move's start.
struct WayVisit {
    std::uint32_t search = 0; ///< The search for which the rest holds.
    Vec3 start{}, end{};      ///< In the world.
    Island island{};          ///< Of its start, on the ground.
    struct MappedWay* previous = nullptr;
    double costToStart = 0, costToEnd = 0;
    bool isWalkChecked = false; ///< Until then, the walk to it counts as a straight line.
    bool isDone = false;
};

struct MappedWay : WayVisit {
    RouteStep step;
    bool isKept = false;
    bool isRehearsed = false;
    bool takesHold = false; ///< In its rehearsal.
    bool isDead = false;    ///< It led nowhere when it was played.
    int failures = 0;       ///< Of followers.

    /// What the searches for one shared goal have found.
    struct Lore {
        std::uint32_t goal = 0;
        std::optional<Island> island{}, islandAtEnd{};
        double leastLeft = 0; ///< The rest of a route costs at least this, from the move's start.
        /// The metres from its end to another way's start, or with the flag to that way's end. Null is the goal.
        std::map<std::pair<const MappedWay*, bool>, std::optional<double>> walks{};
    } lore{};

    int queue = 0;      ///< How many characters have been sent through it,
    double opensAt = 0; ///< and what the way to it cost the first of them.
};

/// A square of the static level's ground, with all above and below it.
struct WayBlock {
    static constexpr double kWidth = 8;
    long x = 0, z = 0;

    static WayBlock at(const Env& env, const Vec3& point);
    Box inWorld(const Env& env) const;
    friend auto operator<=>(const WayBlock&, const WayBlock&) = default;
};

class WayMap {
public:
    using List = std::span<MappedWay* const>;

    /// Call it before each search.
    void refresh(const Env& env);
    bool isUpToDate(const Env& env) const;
    /// Of the anchors, in the world.
    Box bounds(const Env& env) const;

    /// The ways from the ground in or by a block. It stays valid until the next search.
    List fromGround(const Env& env, WayBlock block, Walkways* walkways);
    /// For a character that has come to this place on an anchor or a wall. It stays valid until the next call.
    List fromHold(const Env& env, const RoutePlace& at);
    /// For this search only.
    std::vector<MappedWay*> addPassing(const std::vector<RouteStep>& steps) { return m_passing.add(steps, false); }

    /// Sends a character through these ways, in place of those that it had.
    void book(std::uint32_t character, List ways);
    bool hasBookings() const { return !m_booked.empty(); }
    void noteFailure(const RouteStep& step);
    /// A new number for each search.
    std::uint32_t searches() const { return m_searches; }
    /// Counts each step of each rehearsal and so on, to measure a budget by.
    std::size_t work = 0;

private:
    struct Ways {
        std::deque<MappedWay> all;
        std::map<AnchorRef, std::vector<MappedWay*>> byAnchor, toAnchor;
        std::map<WayBlock, std::vector<MappedWay*>> byBlock, offEdges;
        std::map<std::array<long, 5>, std::vector<MappedWay*>> byWall;

        std::vector<MappedWay*> add(const std::vector<RouteStep>& steps, bool isKept);
    };
    /// The list under a key, made if it is new.
    template <class Key, class Make>
    List listed(Ways& ways, std::map<Key, std::vector<MappedWay*>>& lists, const Key& key, const Make& make);

    struct Loaded {
        GraphKey key = 0;
        std::uint32_t generation = 0;
        Transform placement;
    };
    std::vector<Loaded> m_loaded;
    std::uint32_t m_searches = 0;
    Box m_stillBounds; ///< In the static level's own space.
    std::vector<AnchorRef> m_onBodies;
    Ways m_kept;
    Ways m_passing;
    std::vector<MappedWay*> m_rides;
    std::map<std::uint32_t, std::vector<MappedWay*>> m_booked;
};

} // namespace piton
