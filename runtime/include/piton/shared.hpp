// The state that all characters share: disabled anchors, and claimed places. Change it only between steps.
#pragma once
#include "piton/scene.hpp"

namespace piton {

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
