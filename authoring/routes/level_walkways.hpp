// The still level's navmesh, as the route search asks for it.
#pragma once
#include "authoring/routes/navmesh.hpp"
#include "authoring/tile.hpp"
#include "piton/route.hpp"

#include <unordered_map>

namespace piton {

class LevelWalkways final : public Walkways {
public:
    /// Borrows both.
    LevelWalkways(std::span<const Tile> tiles, const Tuning& tuning);

    bool findWalk(const Vec3& from, const Vec3& to, std::vector<Vec3>& corners) override;
    /// All large islands have one number, so that a short route does not pay for building them.
    std::optional<std::uint32_t> islandAt(const Vec3& point) override;
    void findEdges(const Vec3& low, const Vec3& high, std::vector<WalkEdge>& edges) override;

    NavMesh& navMesh() { return m_navMesh; }
    std::optional<NavMesh::Nearest> groundAt(const Vec3& feet);

private:
    using Labels = std::unordered_map<std::uint32_t, std::uint32_t>;
    /// Labels the polygons that are joined to this one. If they come to more than `mostArea`, their label is 0.
    void flood(std::uint32_t first, double mostArea, Labels& labels);

    const Tuning& m_tuning;
    NavMesh m_navMesh;
    Labels m_islands;
    Labels m_wholeIslands; ///< Of the large ones on which a walk has failed.
};

} // namespace piton
