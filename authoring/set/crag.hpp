// What a route can be made of between its stops: places for holds on the bare walls, and the level's own anchors.
#pragma once
#include "authoring/routes/wayfinder.hpp"
#include "runtime/ai/offers.hpp"
#include "runtime/explore/dice.hpp"

namespace piton {

/// A place for the hands.
struct HandPlace {
    Vec3 point, normal;
    AnchorRef anchor{}; ///< Empty on a bare wall.
    double along = 0;
    std::optional<Vec3> ground{}; ///< Below it, if a jump from there gets to it.
    bool isEasyFromGround = false;
};

/// The still level round a route. It is asked lazily, and remembers its answers.
class Crag {
public:
    /// Borrows the finder, whose world is one tile.
    Crag(Wayfinder& finder, std::span<const RoutePlace> stops, std::uint64_t seed);
    Crag(const Crag&) = delete;
    Crag& operator=(const Crag&) = delete;

    const Env& env() const { return m_env; }
    const std::vector<HandPlace>& places() const { return m_places; }
    /// The vaults and mantles of the level that start on the ground.
    const std::vector<Offer>& crossings() const { return m_crossings; }
    std::vector<std::uint32_t> placesNear(const Vec3& point, double reach) const;
    std::vector<std::uint32_t> placesOn(AnchorRef anchor) const;

    /// Whether a body can hang there, and a new hold would not be barred or crowd an anchor.
    bool canHold(std::uint32_t place);
    /// The move that the rules allow between two places, if any.
    std::optional<Transition> moveBetween(std::uint32_t from, std::uint32_t to) const;
    /// Whether a ledge or a pipe can join two places on a bare wall.
    bool canJoin(std::uint32_t from, std::uint32_t to) const;
    /// Where a mantle from this place on an anchor lands.
    std::optional<Vec3> topOf(std::uint32_t place) const;
    bool canWalk(const Vec3& from, const Vec3& to);
    bool mayWalk(const Vec3& from, const Vec3& to);

private:
    void scatterOverWalls(explore::Dice dice);
    void addAnchors();
    void add(HandPlace place);
    bool isNearRoute(const Vec3& point) const;
    bool isForbidden(const Vec3& point, const Vec3& normal) const;
    bool isByAnchor(const Vec3& point) const;
    PlacedPosition positionAt(std::uint32_t place) const;

    Wayfinder& m_finder;
    const Tile& m_tile;
    std::vector<Vec3> m_stops;
    std::vector<ExploreGoal> m_forbidden;
    Context m_context;
    Env m_env;
    Box m_bounds;
    std::vector<HandPlace> m_places;
    std::vector<std::optional<bool>> m_canHold;
    std::unordered_map<explore::Key, std::vector<std::uint32_t>> m_cells;
    std::vector<Offer> m_crossings;
};

} // namespace piton
