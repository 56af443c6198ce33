// The loaded graphs. Change them only between steps.
#pragma once
#include "piton/collision.hpp"
#include "piton/graph.hpp"

#include <compare>

namespace piton {

/// Refers to an anchor in a scene, whatever order the graphs were loaded in. It converts to false if it is empty.
struct AnchorRef {
    GraphKey graph = 0;
    std::uint32_t index = kGround;
    /// The Graph::generation that `index` is for. Once another graph has the key, the reference is stale, and names no
    /// anchor.
    std::uint32_t generation = 0;

    constexpr AnchorRef() = default;
    /// Scene::find and Scene::at fill in the generation.
    constexpr AnchorRef(GraphKey key, std::uint32_t place, std::uint32_t ofGeneration)
        : graph(key), index(place), generation(ofGeneration) {}

    explicit operator bool() const { return index != kGround; }
    friend constexpr auto operator<=>(const AnchorRef&, const AnchorRef&) = default;
};

class SceneIndex;
class Shared;

/// The graphs that are placed in the world. Characters can climb from one graph to another that touches it; those links
/// are found at run time, so there is nothing to build.
class Scene {
public:
    struct Entry {
        GraphKey key;
        Graph graph;
        Transform placement; ///< Where its static level is, relative to the origin before any shift.
    };

    /// Places a graph in the world under a key of the game's choice, replacing any graph with that key. For a prefab,
    /// add one graph under many keys. Anchors on a moving body follow the collision world's body `bodyId(name, key)`.
    void add(Graph graph, GraphKey key = 0, const Transform& placement = {});
    /// Swaps in a new bake of the graph `key`, at the same placement, and carries `shared` over to it. Here and with
    /// `add`, a character goes on from the same place on the new anchor, or falls with AnchorLost if there is none.
    void replace(Graph graph, GraphKey key = 0, Shared* shared = nullptr);
    /// Removes a graph. Characters that hang on it fall at their next step.
    void remove(GraphKey key);
    /// Call it when the game has subtracted `shift` from every position. No character state needs to change.
    void shiftOrigin(Vec3 shift) { m_origin += shift; }

    /// The graph with this key, or null.
    const Entry* entry(GraphKey key) const;
    std::span<const Entry> entries() const { return m_entries; }
    /// The sum of all shifts.
    Vec3 origin() const { return m_origin; }

    /// The anchor with this id in the graph `key`, or an empty reference.
    AnchorRef find(std::string_view id, GraphKey key = 0) const;
    /// The anchor with this index in the graph `key`, or an empty reference.
    AnchorRef at(std::uint32_t index, GraphKey key = 0) const;
    /// Describes an anchor. The result is empty if the anchor is not in the scene.
    AnchorInfo anchor(AnchorRef anchor) const;
    /// False if the reference is empty or stale, or its graph is not in the scene.
    bool contains(AnchorRef anchor) const;

private:
    friend class SceneIndex;
    SceneIndex& ownIndex();

    std::vector<Entry> m_entries;        // By key.
    std::shared_ptr<SceneIndex> m_index; // Copies of a scene share it until one of them changes.
    Vec3 m_origin;
};

} // namespace piton
