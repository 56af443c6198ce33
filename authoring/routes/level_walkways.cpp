#include "authoring/routes/level_walkways.hpp"

#include <set>

namespace piton {
namespace {

std::vector<const MeshWorld*> stillWorldsOf(std::span<const Tile> tiles) {
    std::vector<const MeshWorld*> worlds;
    for (const Tile& tile : tiles) worlds.push_back(&tile.terrain->worlds.front());
    return worlds;
}

} // namespace

LevelWalkways::LevelWalkways(std::span<const Tile> tiles, const Tuning& tuning)
    : m_tuning(tuning), m_navMesh(stillWorldsOf(tiles), tuning) {}

std::optional<NavMesh::Nearest> LevelWalkways::groundAt(const Vec3& feet) {
    return m_navMesh.nearest(feet, m_tuning.body.radius, m_tuning.ground.stepHeight + m_tuning.body.radius / 2);
}

void LevelWalkways::flood(std::uint32_t first, double mostArea, Labels& labels) {
    std::vector<std::uint32_t> found{first};
    std::set<std::uint32_t> seen{first};
    double area = 0;
    for (std::size_t i = 0; i < found.size() && area <= mostArea; ++i) {
        area += labels.contains(found[i]) ? Box::kHuge : m_navMesh.polygon(found[i]).area;
        if (area > mostArea) break;
        for (const NavMesh::Gate& gate : m_navMesh.withGates(found[i]).gates)
            if (seen.insert(gate.polygon).second) found.push_back(gate.polygon);
    }
    for (const std::uint32_t polygon : found) labels.emplace(polygon, area > mostArea ? 0 : first + 1);
}

std::optional<std::uint32_t> LevelWalkways::islandAt(const Vec3& point) {
    constexpr double kLargeIsland = 1000; // In square metres.
    const auto ground = groundAt(point);
    if (!ground) return {};
    if (!m_islands.contains(ground->polygon)) flood(ground->polygon, kLargeIsland, m_islands);
    return m_islands.at(ground->polygon);
}

bool LevelWalkways::findWalk(const Vec3& from, const Vec3& to, std::vector<Vec3>& corners) {
    const auto start = groundAt(from);
    const auto end = groundAt(to);
    const auto wholeIslandOf = [&](std::uint32_t polygon) {
        return m_wholeIslands.contains(polygon) ? m_wholeIslands.at(polygon) : 0;
    };
    if (!start || !end || islandAt(from) != islandAt(to) ||
        wholeIslandOf(start->polygon) != wholeIslandOf(end->polygon))
        return false;
    const std::vector<Vec3> path = m_navMesh.path(*start, *end);
    if (path.empty()) flood(start->polygon, Box::kHuge / 2, m_wholeIslands);
    corners.insert(corners.end(), path.begin(), path.end());
    return !path.empty();
}

void LevelWalkways::findEdges(const Vec3& low, const Vec3& high, std::vector<WalkEdge>& edges) {
    for (const std::uint32_t index : m_navMesh.polygonsIn({low, high})) {
        const NavMesh::Polygon& polygon = m_navMesh.withGates(index);
        for (const auto& [a, b] : polygon.borders) {
            const Vec3 across = rightOf(heading(b - a));
            edges.push_back({a, b, dot(across, a - polygon.centre) > 0 ? across : -across});
        }
    }
}

} // namespace piton
