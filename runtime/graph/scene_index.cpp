#include "runtime/graph/scene_index.hpp"

namespace piton {
namespace {

using Cell = std::array<std::int64_t, 3>;

double cellWidth(std::size_t grid) {
    constexpr double kFinest = 16; // In metres: several times a query, so that most meet one cell.
    return kFinest * double(std::uint64_t(1) << 2 * grid);
}

Cell cellOf(const Vec3& point, std::size_t grid) {
    // The borders are moved off the round figures at which floors and the sides of tiles lie.
    constexpr double kOffset = 0x1p31 + 0.37;
    const Vec3 place = point / cellWidth(grid);
    const auto index = [](double part) {
        return std::int64_t(part + kOffset > 0 ? std::min(part + kOffset, 0x1p32) : 0);
    };
    return {index(place.x), index(place.y), index(place.z)};
}

std::uint64_t hashOf(const Cell& cell, std::size_t grid) {
    constexpr std::uint64_t kOdd = 0x9e3779b97f4a7c15;
    std::uint64_t hash = grid;
    for (const std::int64_t index : cell) hash = hash * kOdd + std::uint64_t(index);
    return hash;
}

void forEachCell(const Box& box, std::size_t grid, Visitor<Cell> visit) {
    const Cell low = cellOf(box.low, grid);
    const Cell high = cellOf(box.high, grid);
    for (std::int64_t x = low[0]; x <= high[0]; ++x)
        for (std::int64_t y = low[1]; y <= high[1]; ++y)
            for (std::int64_t z = low[2]; z <= high[2]; ++z) visit({x, y, z});
}

double longestSide(const Box& box) {
    const Vec3 size = box.size();
    return std::max({size.x, size.y, size.z});
}

/// The finest grid in which the box meets at most two cells each way.
std::size_t gridFor(const Box& box, std::size_t grids) {
    std::size_t grid = 0;
    while (grid + 1 < grids && cellWidth(grid) < longestSide(box)) ++grid;
    return grid;
}

/// Of the still level's anchors and zones.
Box boundsOf(const Scene::Entry& entry) {
    const GraphTables& graph = tablesOf(entry.graph);
    Box box;
    for (const cooked::Range tree : {graph.frames[0].anchorNodes, graph.frames[0].zoneNodes}) {
        if (tree.count == 0) continue;
        const cooked::Node& root = graph.nodes[tree.first];
        box.add(Box{{root.low[0], root.low[1], root.low[2]}, {root.high[0], root.high[1], root.high[2]}});
    }
    if (!box.empty()) box = box.inFrame(inverse(entry.placement));
    // Only a damaged file or placement reaches further, and its cells would be countless.
    constexpr double kWidestReach = 4e9;
    return Box::around({}, kWidestReach).holds(box) ? box : Box{};
}

template <class Item, class IsBefore>
void insertSorted(std::vector<Item>& items, const Item& item, const IsBefore& isBefore) {
    items.insert(std::partition_point(items.begin(), items.end(), isBefore), item);
}

} // namespace

void SceneIndex::add(const Scene::Entry& entry) {
    const GraphTables& graph = tablesOf(entry.graph);
    for (std::uint32_t i = 1; i < graph.frames.size(); ++i) {
        const BodyId id = bodyId(graph.text(graph.frames[i].name), entry.key);
        const bool isOnCollision = i < graph.rests.size() && (graph.rests[i].flags & cooked::Rest::kOnCollision);
        insertSorted(isOnCollision ? m_bodies : m_strays, {entry.key, &graph, i, id}, [&](const PlacedFrame& other) {
            return std::pair(other.body, other.key) < std::pair(id, entry.key);
        });
    }
    const Still still{{entry.key, &graph, 0, kStillBody, entry.placement}, boundsOf(entry)};
    if (still.bounds.empty()) return;
    const auto isBefore = [&](const Still& other) { return other.frame.key < entry.key; };
    const std::size_t grid = gridFor(still.bounds, kGrids);
    insertSorted(m_stills, still, isBefore);
    forEachCell(still.bounds, grid,
                [&](const Cell& cell) { insertSorted(m_cells[hashOf(cell, grid)], still, isBefore); });
    ++m_countInGrid[grid];
}

void SceneIndex::remove(const Scene::Entry& entry) {
    for (auto* frames : {&m_bodies, &m_strays})
        std::erase_if(*frames, [&](const PlacedFrame& frame) { return frame.key == entry.key; });
    const Box bounds = boundsOf(entry);
    if (bounds.empty()) return;
    const auto isOwn = [&](const Still& still) { return still.frame.key == entry.key; };
    const std::size_t grid = gridFor(bounds, kGrids);
    std::erase_if(m_stills, isOwn);
    forEachCell(bounds, grid, [&](const Cell& cell) {
        std::vector<Still>& stills = m_cells[hashOf(cell, grid)];
        std::erase_if(stills, isOwn);
        if (stills.empty()) m_cells.erase(hashOf(cell, grid));
    });
    --m_countInGrid[grid];
}

void SceneIndex::forEachStillNear(const Box& box, Visitor<PlacedFrame> visit) const {
    // A box that meets more cells than this each way is better tested against every level.
    constexpr double kMostCells = 4;
    if (!(longestSide(box) < kMostCells * cellWidth(0))) {
        for (const Still& still : m_stills)
            if (still.bounds.meets(box)) visit(still.frame);
        return;
    }
    for (std::size_t grid = 0; grid < kGrids; ++grid) {
        if (m_countInGrid[grid] == 0) continue;
        forEachCell(box, grid, [&](const Cell& cell) {
            const auto found = m_cells.find(hashOf(cell, grid));
            if (found == m_cells.end()) return;
            for (const Still& still : found->second) {
                // Of the cells that the two boxes share, only the lowest counts, so that each level is visited once.
                const Vec3& low = still.bounds.low;
                const Vec3 corner{std::max(low.x, box.low.x), std::max(low.y, box.low.y), std::max(low.z, box.low.z)};
                if (still.bounds.meets(box) && cellOf(corner, grid) == cell) visit(still.frame);
            }
        });
    }
}

void SceneIndex::forEachFrameOf(BodyId body, Visitor<PlacedFrame> visit) const {
    auto frame = std::partition_point(m_bodies.begin(), m_bodies.end(),
                                      [&](const PlacedFrame& other) { return other.body < body; });
    for (; frame != m_bodies.end() && frame->body == body; ++frame) visit(*frame);
}

} // namespace piton
