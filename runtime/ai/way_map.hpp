// The moves that a RouteFinder has found so far. Those that no moving body has a part in are kept from one search to
// the next.
#pragma once
#include "runtime/ai/ways.hpp"

#include <deque>
#include <map>

namespace piton {

/// A move, and how the current search gets to its start.
struct MappedWay {
    RouteStep step;
    bool isRehearsed = false;
    bool isDead = false; ///< The rehearsal led nowhere.

    std::uint32_t search = 0;              ///< The search for which the rest holds.
    Vec3 start{}, end{};                   ///< In the world.
    std::optional<std::uint32_t> island{}; ///< Of its start, on the ground.
    const MappedWay* previous = nullptr;
    double costToStart = 0, costToEnd = 0;
    bool isWalkChecked = false; ///< Until then, the walk to it counts as a straight line.
    bool isDone = false;
};

class WayMap {
public:
    /// Call it before each search.
    void refresh(const Env& env);

    std::span<MappedWay* const> fromGround() const { return m_fromGround; }
    /// For a character that has come to this place on an anchor.
    std::span<MappedWay* const> fromAnchor(const Env& env, const RoutePlace& place);
    /// From exactly this place in the world, and for this search only.
    std::vector<MappedWay*> fromRightHere(const Env& env, const RoutePlace& at);

private:
    struct Ways {
        std::deque<MappedWay> all;
        std::map<AnchorRef, std::vector<MappedWay*>> byAnchor;

        std::vector<MappedWay*> add(const std::vector<RouteStep>& steps);
    };

    void listGround(const Env& env, bool ofBodies);
    bool isUpToDate(const Scene& scene) const;

    struct Loaded {
        GraphKey key = 0;
        std::uint32_t generation = 0;
        Transform placement;
    };
    std::vector<Loaded> m_loaded;
    Ways m_kept;
    Ways m_passing;
    std::vector<MappedWay*> m_fromGround; ///< The kept ones come first.
    std::size_t m_keptFromGround = 0;
    std::vector<MappedWay*> m_rides;
};

} // namespace piton
