// The graphs that are loaded, and what characters share. Change either between steps, never during one.
#pragma once
#include "piton/collision.hpp"
#include "piton/graph.hpp"

#include <compare>

namespace piton {

/// Names an anchor whatever the order in which graphs were loaded. False where it names none.
struct AnchorRef {
    GraphKey graph = 0;
    std::uint32_t index = kGround;

    explicit operator bool() const { return index != kGround; }
    friend auto operator<=>(const AnchorRef&, const AnchorRef&) = default;
};

/// Graphs that touch are linked as characters meet the joint; nothing has to be built.
class Scene {
public:
    struct Entry {
        GraphKey key;
        Graph graph;
        Transform placement; ///< Of the still level, relative to the first origin.
    };

    /// Places a graph in the world under a key of the game's choice, replacing one with that key. A prefab is one
    /// graph under many keys. Its bodies are wherever the collision world has `bodyId(name, key)`.
    void add(Graph graph, GraphKey key = 0, const Transform& placement = {});
    /// Whoever hangs on it falls at their next step. Characters know anchors by index, so let them take that step
    /// before another bake of the level is added under the same key.
    void remove(GraphKey key);
    /// Call it when the game has subtracted `shift` from every position. No character state needs to change.
    void shiftOrigin(Vec3 shift) { m_origin += shift; }

    const Entry* entry(GraphKey key) const;
    std::span<const Entry> entries() const { return m_entries; }
    /// The sum of all shifts.
    Vec3 origin() const { return m_origin; }

    AnchorRef find(std::string_view id, GraphKey key = 0) const;
    AnchorInfo anchor(AnchorRef anchor) const;

private:
    std::vector<Entry> m_entries; // By key.
    Vec3 m_origin;
};

/// The place that a character holds, or is on its way to.
struct Claim {
    std::uint32_t character = 0;
    AnchorRef anchor;
    double along = 0;
    friend bool operator==(const Claim&, const Claim&) = default;
};

/// Disabled anchors and taken holds. Copy it to save it; the two lists are all that there is to replicate.
class Shared {
public:
    /// Whoever hangs on a disabled anchor falls, and live probes do not offer its lip.
    void setEnabled(AnchorRef anchor, bool enabled);
    bool isEnabled(AnchorRef anchor) const;
    /// Drops all that it knows of a graph's anchors. Call it before another bake takes that key.
    void forget(GraphKey key);

    /// Records what `claimOf` gave for a character after a step; a claim with no anchor frees its place. A place within
    /// `room` metres of another character's is not granted, and the loser turns back at its next step. The
    /// rules keep twice `body.radius` between characters, so pass that.
    bool claim(const Claim& claim, double room);
    /// Whether a character other than the claim's has a place within `room` metres of it.
    bool isTaken(const Claim& claim, double room) const;

    std::span<const AnchorRef> disabled() const { return m_disabled; }
    std::span<const Claim> claims() const { return m_claims; }
    friend bool operator==(const Shared&, const Shared&) = default;

private:
    std::vector<AnchorRef> m_disabled; // Sorted.
    std::vector<Claim> m_claims;       // By anchor, then character.
};

} // namespace piton
