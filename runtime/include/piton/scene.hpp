// The loaded graphs (Scene), and the state that all characters share (Shared). Change them only between steps.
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
    /// anchor. 0 stands for whichever graph has the key, and compares equal to any generation; so in a
    /// sorted container, do not mix such references with those of two generations.
    std::uint32_t generation = 0;

    explicit operator bool() const { return index != kGround; }
    friend constexpr std::strong_ordering operator<=>(const AnchorRef& a, const AnchorRef& b) {
        if (a.graph != b.graph) return a.graph <=> b.graph;
        if (a.index != b.index || a.generation == 0 || b.generation == 0) return a.index <=> b.index;
        return a.generation <=> b.generation;
    }
    friend constexpr bool operator==(const AnchorRef& a, const AnchorRef& b) { return (a <=> b) == 0; }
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
    /// Describes an anchor. The result is empty if the anchor is not in the scene.
    AnchorInfo anchor(AnchorRef anchor) const;
    /// False if the reference is empty or stale, or its graph is not in the scene.
    bool contains(AnchorRef anchor) const;

    /// For Piton's own use. Null until a graph has been added.
    const SceneIndex* index() const { return m_index.get(); }

private:
    SceneIndex& ownIndex();

    std::vector<Entry> m_entries;        // By key.
    std::shared_ptr<SceneIndex> m_index; // Copies of a scene share it until one of them changes.
    Vec3 m_origin;
};

/// Where a character's feet are, in the local space of a body or of the static level.
struct Spot {
    BodyId body = kStillBody;
    Vec3 feet;
    friend bool operator==(const Spot&, const Spot&) = default;
};

/// The place that a character occupies, or is moving to. It keeps other characters away.
struct Claim {
    std::uint32_t character = 0; ///< The game's id for the character, as in Context::character.
    AnchorRef anchor;
    double along = 0; ///< Metres from the anchor's start.
    /// In place of an anchor: the landing of a vault, mantle or climb-over, or a hang from a ledge that no graph has.
    std::optional<Spot> spot{};
    friend bool operator==(const Claim&, const Claim&) = default;
};

/// Which anchors are disabled, and which positions are claimed. Copy it to save it. To replicate it, send `disabled()`
/// and `claims()`.
class Shared {
public:
    /// A character on a disabled anchor falls, and live probes do not offer that anchor's lip either.
    void setEnabled(AnchorRef anchor, bool enabled);
    bool isEnabled(AnchorRef anchor) const;
    /// For characters that climb different bakes of one level, such as a child and an ogre, each in a Scene of its own.
    /// Call it for each of those graphs, with the key that they share. A claim or a disabled anchor then also counts
    /// for the anchors of the other bakes that lie on the same lip.
    void addBake(const Graph& graph, GraphKey key = 0);
    /// Clears the disabled anchors, the claims and the bakes of one key.
    void forget(GraphKey key);
    /// Moves them from one bake of a graph to the next, by the anchors' ids. Those whose id is gone are dropped.
    /// Scene::replace calls it.
    void carryOver(const Graph& from, const Graph& to, GraphKey key = 0);

    /// Records the result of `claimOf` after a character's step. A claim with no anchor and no spot frees the
    /// character's place. It returns false for a new claim within `room` metres of another character's; the loser turns
    /// back at its next step. For `room`, pass twice `body.radius`, which is the gap that the rules keep.
    bool claim(const Claim& claim, double room);
    /// Whether another character has a claim on the same anchor, or a spot, within `room` metres of this one.
    bool isTaken(const Claim& claim, double room) const;
    /// Whether it is taken, and this character has not got it as well: one that has a place keeps it.
    bool isLost(const Claim& claim, double room) const;

    std::span<const AnchorRef> disabled() const { return m_disabled; }
    std::span<const Claim> claims() const { return m_claims; }
    friend bool operator==(const Shared&, const Shared&) = default;

private:
    struct Bakes;
    bool isTakenOnTwin(const Claim& claim, double room) const;

    std::shared_ptr<const Bakes> m_bakes; // Null until `addBake`.
    std::vector<AnchorRef> m_disabled;    // Sorted.
    std::vector<Claim> m_claims;          // By anchor, then character.
};

} // namespace piton
