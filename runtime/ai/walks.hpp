// The walks of a route: asked of the game's navmesh, or else straight.
#pragma once
#include "piton/route.hpp"
#include "runtime/rules/env.hpp"

namespace piton {

class Walks {
public:
    Walks(const Env& env, Walkways* walkways) : m_env(env), m_walkways(walkways) {}

    std::uint32_t islandAt(const Vec3& point) const { return m_walkways ? m_walkways->islandAt(point) : 0; }
    /// False where it is plain, with no query, that there is no walk.
    bool mayJoin(const Vec3& from, const Vec3& to) const;
    /// The length of the walk, or nothing. `corners` then has them, the last being `to`.
    std::optional<double> find(const Vec3& from, const Vec3& to);
    std::span<const Vec3> corners() const { return m_corners; }

private:
    bool isStraightWalk(const Vec3& from, const Vec3& to) const;

    Env m_env;
    Walkways* m_walkways;
    std::vector<Vec3> m_corners;
};

} // namespace piton
