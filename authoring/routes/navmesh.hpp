// Where a character can walk. Each tile is built when a query first touches it.
#pragma once
#include "authoring/routes/ground_tile.hpp"

#include <deque>
#include <map>

namespace piton {

/// Unlike an agent's navmesh, it keeps its distance from walls but not from drops: a climber walks along the top of a
/// fence. Any query may build more of it, so use it from one thread.
class NavMesh {
public:
    /// Borrows the worlds and the tuning.
    NavMesh(std::vector<const MeshWorld*> worlds, const Tuning& tuning);

    using Edge = std::pair<Vec3, Vec3>;
    /// A portal: the stretch of an edge through which a neighbouring polygon is entered.
    struct Gate {
        std::uint32_t polygon = 0; ///< The neighbour.
        Edge edge;
        Vec3 middle() const { return mix(edge.first, edge.second, 0.5); }
    };
    struct Polygon : GroundPolygon {
        Vec3 centre;
        Box bounds;
        double area = 0;
        /// These two are empty until `withGates` has been called for this polygon.
        std::vector<Gate> gates;
        std::vector<Edge> borders; ///< Edges with no gate.
    };
    /// References to polygons stay valid.
    const Polygon& polygon(std::uint32_t index) const { return m_polygons[index]; }
    /// Of the tiles that have been built.
    std::size_t polygonCount() const { return m_polygons.size(); }
    const Polygon& withGates(std::uint32_t index);
    /// The polygons whose bounds overlap the box.
    std::vector<std::uint32_t> polygonsIn(const Box& box);
    /// Contains all ground, built or not.
    const Box& bounds() const { return m_bounds; }

    struct Nearest {
        std::uint32_t polygon = 0;
        Vec3 point;
    };
    /// The nearest ground within `aside` metres horizontally and `above` metres up or down, if there is any.
    std::optional<Nearest> nearest(Vec3 feet, double aside, double above);
    /// The corners of a short path, ending with `to`'s point. None if there is no path.
    std::vector<Vec3> path(const Nearest& from, const Nearest& to);

private:
    using TileKey = std::array<long, 3>;
    struct TileRange {
        std::uint32_t first = 0;
        std::uint32_t end = 0;
    };

    TileKey keyOf(const Vec3& point) const;
    std::vector<TileKey> buildTilesIn(const Box& box);
    void addTile(const TileKey& key, std::vector<GroundPolygon> polygons);
    void addGatesToOtherTiles(std::uint32_t index, const Edge& edge);
    /// The gates on the way from one polygon to another; none where there is no way.
    std::vector<Edge> findCorridor(const Nearest& from, const Nearest& to);

    std::vector<const MeshWorld*> m_worlds;
    const Tuning& m_tuning;
    GroundGrid m_grid;
    Box m_bounds;
    Vec3 m_origin; ///< The lowest corner of the tile whose key is all zeros.
    std::map<TileKey, TileRange> m_tiles;
    std::deque<Polygon> m_polygons;
    std::vector<TileKey> m_tileOf; ///< For each polygon.
    std::vector<bool> m_hasGates;
};

} // namespace piton
