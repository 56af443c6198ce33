// Finds the frames of a scene that are near a place, in a time that does not depend on how many there are.
#pragma once
#include "piton/shared.hpp"
#include "runtime/graph/tables.hpp"
#include "runtime/graph/visitor.hpp"

#include <unordered_map>

namespace piton {

/// The still level of one graph, or one of its bodies.
struct PlacedFrame {
    GraphKey key = 0;
    const GraphTables* graph = nullptr;
    std::uint32_t index = 0;
    BodyId body = kStillBody;
    Transform pose;
    const Bending* bending = nullptr; ///< Null unless the body bends now.

    /// The pose that carries this point of its local space.
    Transform poseAt(const Vec3& local) const { return bending ? bending->stateAt(body, local).pose : pose; }
};

/// Whether the reference names an anchor of this graph, whatever its key.
inline bool isOf(const AnchorRef& anchor, const Graph& graph) {
    const GraphTables& tables = tablesOf(graph);
    return anchor.index < tables.anchors.size() && anchor.generation == tables.generation;
}

/// Still levels are kept in grids of several sizes, each in the one whose cells are at least as large as it is. Bodies
/// move, so they are kept by id, and the game's broadphase says which are near. The order of a visit depends only on
/// what is in the scene, and not on the order in which it was added.
class SceneIndex {
public:
    /// Null until a graph has been added.
    static const SceneIndex* of(const Scene& scene) { return scene.m_index.get(); }

    void add(const Scene::Entry& entry);
    void remove(const Scene::Entry& entry);

    /// The still levels whose anchors or zones may meet a box. Both are as before any shift of the origin.
    void forEachStillNear(const Box& box, Visitor<PlacedFrame> visit) const;

    // The frames of bodies come with no pose.
    bool hasBodies() const { return !m_bodies.empty(); }
    void forEachFrameOf(BodyId body, Visitor<PlacedFrame> visit) const;
    /// The bodies that the broadphase can find.
    std::span<const PlacedFrame> bodies() const { return m_bodies; }
    /// The others, whose anchors or zones may be far from their collision.
    std::span<const PlacedFrame> strays() const { return m_strays; }

private:
    struct Still {
        PlacedFrame frame;
        Box bounds;
    };
    /// Each grid's cells are four times as wide as the last one's. The last is wider than any level.
    static constexpr std::size_t kGrids = 16;

    std::unordered_map<std::uint64_t, std::vector<Still>> m_cells; // Each by key.
    std::array<std::uint32_t, kGrids> m_countInGrid{};
    std::vector<Still> m_stills;                 // By key.
    std::vector<PlacedFrame> m_bodies, m_strays; // By body, then key.
};

} // namespace piton
