// A baked level: its anchors (the ledges, bars, ladders and so on that a character can hold) and its links (the moves
// that lead from one to another). Distances are in metres.
#pragma once
#include "piton/profile.hpp"

#include <cstddef>
#include <memory>
#include <optional>
#include <span>

namespace piton {

/// What a character may do at an anchor: any combination of the bits below.
using Actions = std::uint8_t;
inline constexpr Actions kHang = 1, kMantle = 2, kVault = 4, kClimbOver = 8;
inline constexpr Actions kAllActions = kHang | kMantle | kVault | kClimbOver;

/// Used instead of an anchor's index where a link starts or ends on the ground.
inline constexpr std::uint32_t kGround = 0xffffffff;

/// Describes one anchor. The strings stay valid as long as the graph does.
struct AnchorInfo {
    std::string_view id;   ///< Unique within the graph.
    std::string_view type; ///< The name of an AnchorType in the profile, such as "ledge".
    std::string_view body; ///< The name of the moving body that it is on. Empty on the static level.
    std::string_view data; ///< The game's own data for it, as JSON text, or empty.
    Actions actions = 0;
    bool closed = false; ///< True if it is a loop, whose end joins its start.
    double length = 0;
    /// Its height above the ground in front. 0 if there is no ground within `climb.maxDrop` of the hanging feet.
    double height = 0;
    /// The depth of the top behind a ledge. Measuring stops at, or a little beyond, `vault.maxDepth`.
    double depth = 0;
    std::uint32_t tagCount = 0; ///< Read the tags with Graph::tag.
};

/// A one-way move between two anchors, or between an anchor and the ground.
struct LinkInfo {
    std::uint32_t from = kGround, to = kGround; ///< Anchor indices, or kGround.
    MoveKind move = MoveKind::Reach;
    Direction direction = Direction::Any; ///< The direction of the stick that chooses it.
    /// The stretch where it can be taken, in metres along `from`, or along `to` if it starts on the ground.
    double begin = 0, end = 0;
    double reach = 0; ///< The width of the gap that it crosses.
};

/// A point on an anchor. `normal` points out of the wall, and `tangent` runs towards the anchor's end.
struct AnchorPoint {
    Vec3 point, normal, tangent;
};

/// A moving body that a graph knows.
struct BodyInfo {
    std::string_view name; ///< For `bodyId`.
    /// Its pose in the level when it was baked. A file that was cooked in version 1 or 2 of the format lacks it.
    std::optional<Transform> rest;
};

struct GraphTables;

/// A loaded graph. It is immutable, so any number of threads and scenes can share one. Copies are cheap and share the
/// data.
class Graph {
public:
    /// Opens the output of `piton cook` without copying it, so the bytes must outlive the graph. (Bytes that are not
    /// aligned to 8 are copied.) If they are truncated, damaged or of a newer version, it returns nothing and puts the
    /// reason in `error`.
    static std::optional<Graph> open(std::span<const std::byte> cooked, std::string_view* error = nullptr);
    static std::optional<Graph> open(std::vector<std::byte>&& temporary, std::string_view* error = nullptr) = delete;
    /// Like `open`, but the graph takes ownership of the bytes.
    static std::optional<Graph> adopt(std::vector<std::byte> cooked, std::string_view* error = nullptr);

    /// The profile that it was baked for.
    const Profile& profile() const;

    /// Anchors are numbered in the order of their ids. An index out of range gives an empty answer.
    std::uint32_t anchorCount() const;
    AnchorInfo anchor(std::uint32_t index) const;
    std::string_view tag(std::uint32_t anchor, std::uint32_t which) const;
    /// The index of the anchor with this id, or nothing.
    std::optional<std::uint32_t> find(std::string_view id) const;
    /// The point `along` metres from an anchor's start, clamped to its ends. It is in the local space of the anchor's
    /// body, or of the level.
    AnchorPoint pointOn(std::uint32_t anchor, double along) const;

    std::uint32_t linkCount() const;
    LinkInfo link(std::uint32_t index) const;

    std::uint32_t bodyCount() const;
    BodyInfo body(std::uint32_t index) const;

    /// A hash of the contents that is never 0, and is the same on every machine. See AnchorRef::generation.
    std::uint32_t generation() const;

    /// A copy for a prefab that is placed at a uniform scale, from 0.01 to 100; nothing for any other. Make it once for
    /// each scale. Its links are those that still fit the profile's reach; characters find the rest as they climb.
    std::optional<Graph> scaled(double scale) const;

private:
    friend struct GraphTables;
    explicit Graph(std::shared_ptr<const GraphTables> tables) : m_tables(std::move(tables)) {}
    std::shared_ptr<const GraphTables> m_tables;
};

} // namespace piton
