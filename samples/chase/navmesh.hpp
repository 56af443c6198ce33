// The game's own navmesh: built by Recast, searched by Detour, and offered to Piton as its Walkways.
#pragma once
#include "town.hpp"

#include <piton/route.hpp>

#include <DetourNavMeshQuery.h>

#include <map>

class TownNavMesh final : public piton::Walkways {
public:
    /// Throws std::runtime_error if it cannot be built.
    TownNavMesh(const TownMesh& mesh, const piton::Tuning& tuning);

    bool findWalk(const piton::Vec3& from, const piton::Vec3& to, std::vector<piton::Vec3>& corners) override;
    std::optional<std::uint32_t> islandAt(const piton::Vec3& point) override;

private:
    /// The polygon nearest to a point, or 0; and in `onMesh` its nearest point.
    dtPolyRef polygonAt(const piton::Vec3& point, float* onMesh) const;
    /// Gives one number to all that can be walked to from this polygon.
    void markIsland(dtPolyRef first);

    dtNavMesh m_mesh;
    dtNavMeshQuery m_query;
    dtQueryFilter m_filter;
    std::map<dtPolyRef, std::uint32_t> m_islands;
};
