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

    explicit operator bool() const { return index != kGround; }
    friend auto operator<=>(const AnchorRef&, const AnchorRef&) = default;
};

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
    /// Removes a graph. Characters that hang on it fall at their next step. They refer to anchors by index, so let them
    /// take that step before you add a different bake under the same key.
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

private:
    std::vector<Entry> m_entries; // By key.
    Vec3 m_origin;
};

/// The position on an anchor that a character occupies, or is moving to. It keeps other characters away.
struct Claim {
    std::uint32_t character = 0; ///< The game's id for the character, as in Context::character.
    AnchorRef anchor;
    double along = 0; ///< Metres from the anchor's start.
    friend bool operator==(const Claim&, const Claim&) = default;
};

/// Which anchors are disabled, and which positions are claimed. Copy it to save it. To replicate it, send `disabled()`
/// and `claims()`.
class Shared {
public:
    /// A character on a disabled anchor falls, and live probes do not offer that anchor's lip either.
    void setEnabled(AnchorRef anchor, bool enabled);
    bool isEnabled(AnchorRef anchor) const;
    /// Clears the disabled anchors and the claims of one graph. Call it before a different bake takes that key.
    void forget(GraphKey key);

    /// Records the result of `claimOf` after a character's step. A claim with no anchor frees the character's position.
    /// It returns false for a claim on a new anchor within `room` metres of another character's; the loser turns back
    /// at its next step. For `room`, pass twice `body.radius`, which is the gap that the rules keep.
    bool claim(const Claim& claim, double room);
    /// Whether another character has a claim on the same anchor, within `room` metres of this one.
    bool isTaken(const Claim& claim, double room) const;

    std::span<const AnchorRef> disabled() const { return m_disabled; }
    std::span<const Claim> claims() const { return m_claims; }
    friend bool operator==(const Shared&, const Shared&) = default;

private:
    std::vector<AnchorRef> m_disabled; // Sorted.
    std::vector<Claim> m_claims;       // By anchor, then character.
};

} // namespace piton
