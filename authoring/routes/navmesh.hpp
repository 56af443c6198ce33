// Where a body can walk, from Recast and Detour.
#pragma once
#include "authoring/collision/mesh_world.hpp"

class dtNavMesh;
class dtNavMeshQuery;

namespace piton {

/// Unlike an agent's navmesh, it keeps its distance from walls but not from drops: a climber walks along the top of a
/// fence. Its queries share scratch memory, so use it from one thread.
class NavMesh {
public:
    /// Throws for an area beyond what Detour can number.
    NavMesh(std::span<const MeshWorld* const> worlds, const Tuning& tuning);

    struct Polygon {
        Vec3 centre;
        double area = 0;
        std::vector<std::pair<std::uint32_t, Vec3>> neighbours; ///< Each with the middle of the edge between.
        std::vector<std::pair<Vec3, Vec3>> borders; ///< Edges with no neighbour; the outside is to their left.
    };
    const std::vector<Polygon>& polygons() const { return m_polygons; }

    struct Nearest {
        std::uint32_t polygon = 0;
        Vec3 point;
    };
    std::optional<Nearest> nearest(Vec3 feet, double aside, double above) const;
    /// The corners of the shortest way, ending at `to`; just that where there is none.
    std::vector<Vec3> path(Vec3 from, Vec3 to) const;

private:
    void listPolygons();

    Vec3 m_origin; // Detour has floats, and a level may lie kilometres out.
    double m_radius, m_step;
    std::shared_ptr<dtNavMesh> m_mesh;
    std::shared_ptr<dtNavMeshQuery> m_query;
    std::vector<Polygon> m_polygons;
    std::map<std::uint64_t, std::uint32_t> m_polygonOfRef;
};

} // namespace piton
