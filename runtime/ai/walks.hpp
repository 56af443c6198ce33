// The walks of a route: asked of the game's navmesh, or else straight.
#pragma once
#include "piton/route.hpp"
#include "runtime/rules/env.hpp"

namespace piton {

/// Empty off the navmesh.
using Island = std::optional<std::uint32_t>;

class Walks {
public:
    Walks(const Env& env, Walkways* walkways) : m_env(env), m_walkways(walkways) {}

    Island islandAt(const Vec3& point) const { return m_walkways ? m_walkways->islandAt(point) : Island{}; }
    /// False where it is plain, with no query, that there is no walk.
    static bool mayJoin(const Vec3& from, Island fromIsland, const Vec3& to, Island toIsland) {
        return fromIsland && toIsland ? fromIsland == toIsland : isShort(from, to);
    }
    /// The length of the walk, or nothing. `corners` then has them, the last being `to`.
    std::optional<double> find(const Vec3& from, const Vec3& to);
    std::span<const Vec3> corners() const { return m_corners; }

private:
    /// Whether a straight walk is worth trying. A navmesh may lack a narrow top, or not be there at all.
    static bool isShort(const Vec3& from, const Vec3& to) {
        constexpr double kLongestStraightWalk = 4; // In metres.
        return std::abs(to.x - from.x) <= kLongestStraightWalk && distance(from, to) <= kLongestStraightWalk;
    }
    bool isStraightWalk(const Vec3& from, const Vec3& to) const;

    Env m_env;
    Walkways* m_walkways;
    std::vector<Vec3> m_corners;
};

} // namespace piton
