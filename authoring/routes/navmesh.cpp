#include "authoring/routes/navmesh.hpp"

#include "authoring/parallel.hpp"

#include <queue>

namespace piton {
namespace {

using Edge = NavMesh::Edge;

Edge edgeOf(const GroundPolygon& polygon, std::size_t corner) {
    return {polygon.corners[corner], polygon.corners[(corner + 1) % polygon.corners.size()]};
}

/// The place on an edge that is nearest as seen from above.
Vec3 nearestOnEdge(const Edge& edge, const Vec3& point) {
    return mix(edge.first, edge.second, nearestFraction(flat(edge.first), flat(edge.second), flat(point)));
}

/// Positive where `c` is to the left of the way from `a` to `b`, as seen from above.
double turnOf(const Vec3& a, const Vec3& b, const Vec3& c) {
    return cross(b - a, c - a).y;
}

/// The place on a polygon that is right above or below the point, else the nearest on its outline.
Vec3 nearestOn(const GroundPolygon& polygon, const Vec3& point) {
    std::optional<Vec3> best;
    for (const Triangle& t : polygon.surface) {
        const Vec3 normal = t.areaNormal();
        const double side = std::copysign(1.0, normal.y);
        const bool isOver = normal.y != 0 && side * turnOf(t.a, t.b, point) >= 0 &&
                            side * turnOf(t.b, t.c, point) >= 0 && side * turnOf(t.c, t.a, point) >= 0;
        if (isOver) return atHeight(point, t.a.y - dot(flat(point - t.a), normal) / normal.y);
        for (const Edge& edge : {Edge{t.a, t.b}, Edge{t.b, t.c}, Edge{t.c, t.a}}) {
            const Vec3 onEdge = nearestOnEdge(edge, point);
            if (!best || length(flat(onEdge - point)) < length(flat(*best - point))) best = onEdge;
        }
    }
    return best.value_or(polygon.corners.front());
}

/// The part of `own` that an edge of another tile lies along: within `aside` as seen from above, and `step` in height.
std::optional<Edge> sharedStretch(const Edge& own, const Edge& other, double aside, double step) {
    constexpr double kShortestGate = 0.01; // Edges that share less than this only meet at a corner.
    // Neighbours run round their common edge in opposite ways.
    if (dot(flat(own.second - own.first), flat(other.second - other.first)) >= 0) return {};
    const Edge stretch{nearestOnEdge(own, other.second), nearestOnEdge(own, other.first)};
    const Vec3 firstGap = nearestOnEdge(other, stretch.first) - stretch.first;
    const Vec3 secondGap = nearestOnEdge(other, stretch.second) - stretch.second;
    const bool isBeside = std::max(length(flat(firstGap)), length(flat(secondGap))) <= aside;
    const bool isLevel = firstGap.y * secondGap.y <= 0 || std::min(std::abs(firstGap.y), std::abs(secondGap.y)) <= step;
    return isBeside && isLevel && length(flat(stretch.second - stretch.first)) > kShortestGate ? std::optional(stretch)
                                                                                               : std::nullopt;
}

/// The funnel algorithm: the corners of a string that is pulled tight through the gates, each given as left, then
/// right.
std::vector<Vec3> pullTight(const Vec3& from, const std::vector<Edge>& gates) {
    std::vector<Vec3> corners;
    Vec3 apex = from;
    for (std::size_t first = 0; first < gates.size();) {
        std::size_t left = first;
        std::size_t right = first;
        std::optional<std::pair<Vec3, std::size_t>> corner;
        for (std::size_t i = first + 1; i < gates.size() && !corner; ++i) {
            const auto& [nextLeft, nextRight] = gates[i];
            if (turnOf(apex, gates[left].first, nextRight) > 0) {
                corner = {gates[left].first, left};
            } else if (turnOf(apex, gates[right].second, nextLeft) < 0) {
                corner = {gates[right].second, right};
            } else {
                if (turnOf(apex, gates[left].first, nextLeft) <= 0) left = i;
                if (turnOf(apex, gates[right].second, nextRight) >= 0) right = i;
            }
        }
        if (!corner) break;
        apex = corner->first;
        corners.push_back(apex);
        first = corner->second + 1;
    }
    return corners;
}

} // namespace

NavMesh::NavMesh(std::vector<const MeshWorld*> worlds, const Tuning& tuning)
    : m_worlds(std::move(worlds)), m_tuning(tuning), m_grid(tuning) {
    for (const MeshWorld* world : m_worlds)
        for (const Face& face : world->group().faces) m_bounds.add(face.triangle().bounds());
    if (m_bounds.empty()) m_bounds.add(Vec3{});
    // The grid is offset by odd amounts, so that no wall or floor lies exactly between two voxels.
    constexpr double kCellsAside = 5.5;
    constexpr double kRisesBelow = 0.4137;
    m_origin = m_bounds.low - Vec3{kCellsAside * m_grid.cell, kRisesBelow * m_grid.rise, kCellsAside * m_grid.cell};
    m_bounds = m_bounds.grown(2 * m_grid.cell);
}

NavMesh::TileKey NavMesh::keyOf(const Vec3& point) const {
    const Vec3 offset = point - m_origin;
    const Vec3 size = m_grid.tileSize();
    return {long(std::floor(offset.x / size.x)), long(std::floor(offset.y / size.y)),
            long(std::floor(offset.z / size.z))};
}

std::vector<NavMesh::TileKey> NavMesh::buildTilesIn(const Box& box) {
    if (!box.meets(m_bounds)) return {};
    const TileKey low = keyOf(box.low);
    const TileKey high = keyOf(box.high);
    const TileKey last = keyOf(m_bounds.high);
    std::vector<TileKey> keys;
    std::vector<TileKey> missing;
    for (long x = std::max(0L, low[0]); x <= std::min(last[0], high[0]); ++x)
        for (long y = std::max(0L, low[1]); y <= std::min(last[1], high[1]); ++y)
            for (long z = std::max(0L, low[2]); z <= std::min(last[2], high[2]); ++z) {
                keys.push_back({x, y, z});
                if (!m_tiles.contains(keys.back())) missing.push_back(keys.back());
            }
    if (missing.empty()) return keys;
    std::vector<std::vector<GroundPolygon>> built(missing.size());
    const Vec3 size = m_grid.tileSize();
    onAllCores().forEach(missing.size(), [&](std::size_t i) {
        const Vec3 offset{double(missing[i][0]) * size.x, double(missing[i][1]) * size.y,
                          double(missing[i][2]) * size.z};
        built[i] = buildGroundTile(m_worlds, m_tuning, m_origin + offset);
    });
    for (std::size_t i = 0; i < missing.size(); ++i) addTile(missing[i], std::move(built[i]));
    return keys;
}

void NavMesh::addTile(const TileKey& key, std::vector<GroundPolygon> polygons) {
    m_tiles[key] = {std::uint32_t(m_polygons.size()), std::uint32_t(m_polygons.size() + polygons.size())};
    for (GroundPolygon& shape : polygons) {
        Polygon& polygon = m_polygons.emplace_back(Polygon{std::move(shape)});
        for (std::size_t i = 0; i < polygon.corners.size(); ++i) {
            const auto [a, b] = edgeOf(polygon, i);
            polygon.centre += a / double(polygon.corners.size());
            polygon.area += std::abs(turnOf(polygon.corners[0], a, b)) / 2;
            polygon.bounds.add(a);
        }
        for (const Triangle& t : polygon.surface) polygon.bounds.add(t.bounds());
    }
    m_tileOf.resize(m_polygons.size(), key);
    m_hasGates.resize(m_polygons.size());
}

std::vector<std::uint32_t> NavMesh::polygonsIn(const Box& box) {
    std::vector<std::uint32_t> found;
    for (const TileKey& key : buildTilesIn(box))
        for (auto [i, end] = m_tiles[key]; i < end; ++i)
            if (m_polygons[i].bounds.meets(box)) found.push_back(i);
    return found;
}

void NavMesh::addGatesToOtherTiles(std::uint32_t index, const Edge& edge) {
    const double step = (m_grid.climb + 1) * m_grid.rise;
    // Tiles that lie side by side are cut along one straight line. Where a slope leaves a tile through its top, each
    // side has simplified the cut in its own way.
    const double besideGap = m_grid.cell / 4;
    const double stackedGap = 2 * m_grid.cell;
    Box reach = Box::between(edge.first, edge.second).grown(stackedGap);
    reach = {reach.low - up(step), reach.high + up(step)};
    const TileKey own = m_tileOf[index];
    if (keyOf(reach.low) == own && keyOf(reach.high) == own) return;
    for (const std::uint32_t candidate : polygonsIn(reach)) {
        if (m_tileOf[candidate] == own) continue;
        const Polygon& other = m_polygons[candidate];
        const double aside = m_tileOf[candidate][1] == own[1] ? besideGap : stackedGap;
        for (std::size_t i = 0; i < other.corners.size(); ++i)
            if (const auto stretch =
                    other.across[i] < 0 ? sharedStretch(edge, edgeOf(other, i), aside, step) : std::nullopt)
                m_polygons[index].gates.push_back({candidate, *stretch});
    }
}

const NavMesh::Polygon& NavMesh::withGates(std::uint32_t index) {
    Polygon& polygon = m_polygons[index];
    if (m_hasGates[index]) return polygon;
    m_hasGates[index] = true;
    for (std::size_t i = 0; i < polygon.corners.size(); ++i) {
        const std::size_t known = polygon.gates.size();
        if (polygon.across[i] >= 0)
            polygon.gates.push_back(
                {m_tiles[m_tileOf[index]].first + std::uint32_t(polygon.across[i]), edgeOf(polygon, i)});
        else
            addGatesToOtherTiles(index, edgeOf(polygon, i));
        if (polygon.gates.size() == known) polygon.borders.push_back(edgeOf(polygon, i));
    }
    return polygon;
}

std::optional<NavMesh::Nearest> NavMesh::nearest(Vec3 feet, double aside, double above) {
    const Vec3 reach{aside, above, aside};
    std::optional<Nearest> best;
    double leastGap = 0;
    for (const std::uint32_t index : polygonsIn({feet - reach, feet + reach})) {
        const Vec3 point = nearestOn(m_polygons[index], feet);
        const Vec3 offset = point - feet;
        if (length(flat(offset)) > aside || std::abs(offset.y) > above) continue;
        // Ground that is right underfoot, within a step, beats any that is off to the side.
        const double gap = flat(offset) == Vec3{} ? std::abs(offset.y) - m_tuning.ground.stepHeight : length(offset);
        if (best && gap >= leastGap) continue;
        best = {index, point};
        leastGap = gap;
    }
    return best;
}

// An A* search over the polygons, measured between the middles of their gates.
std::vector<Edge> NavMesh::findCorridor(const Nearest& from, const Nearest& to) {
    struct Visit {
        double metres = 0;
        std::uint32_t previous = 0;
        Edge gate;
        bool isFinal = false;
    };
    std::map<std::uint32_t, Visit> visits{{from.polygon, {0, from.polygon, {from.point, from.point}}}};
    std::priority_queue<std::pair<double, std::uint32_t>> open;
    // Costs are negated, since the queue gives its largest entry first.
    open.emplace(0, from.polygon);
    while (!open.empty() && open.top().second != to.polygon) {
        const std::uint32_t index = open.top().second;
        open.pop();
        Visit& here = visits[index];
        if (here.isFinal) continue;
        here.isFinal = true;
        for (const Gate& gate : withGates(index).gates) {
            const double metres = here.metres + distance(mix(here.gate.first, here.gate.second, 0.5), gate.middle());
            const auto [entry, isNew] = visits.try_emplace(gate.polygon);
            if (!isNew && (entry->second.isFinal || entry->second.metres <= metres)) continue;
            entry->second = {metres, index, gate.edge};
            open.emplace(-metres - distance(gate.middle(), to.point), gate.polygon);
        }
    }
    std::vector<Edge> gates;
    for (std::uint32_t index = to.polygon; !open.empty() && index != from.polygon; index = visits[index].previous)
        gates.push_back(visits[index].gate);
    std::reverse(gates.begin(), gates.end());
    return gates;
}

std::vector<Vec3> NavMesh::path(const Nearest& from, const Nearest& to) {
    std::vector<Edge> gates = findCorridor(from, to);
    if (gates.empty() && from.polygon != to.polygon) return {};
    // Recast winds a polygon so that, to someone who leaves it, each edge runs from right to left.
    for (Edge& gate : gates) std::swap(gate.first, gate.second);
    gates.emplace_back(to.point, to.point);
    std::vector<Vec3> corners = pullTight(from.point, gates);
    corners.push_back(to.point);
    return corners;
}

} // namespace piton
