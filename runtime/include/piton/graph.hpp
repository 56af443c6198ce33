// A baked level as a game reads it.
#pragma once
#include "piton/profile.hpp"

#include <cstddef>
#include <memory>
#include <optional>
#include <span>

namespace piton {

/// A set of the three bits below.
using Actions = std::uint8_t;
inline constexpr Actions kHang = 1, kMantle = 2, kVault = 4;

/// In place of an anchor's index: the ground, at either end of a link.
inline constexpr std::uint32_t kGround = 0xffffffff;

/// The text stays valid as long as the graph.
struct AnchorInfo {
    std::string_view id, type;
    std::string_view body; ///< Empty on the still level.
    std::string_view data; ///< The anchor's free data as JSON text, or empty.
    Actions actions = 0;
    bool closed = false;
    double length = 0;
    double height = 0; ///< Above the ground in front; 0 where there is none within `climb.maxDrop` of the feet.
    double depth = 0;  ///< Of the top behind a ledge, measured up to `vault.maxDepth` or a little beyond.
    std::uint32_t tagCount = 0;
};

struct LinkInfo {
    std::uint32_t from = kGround, to = kGround;
    MoveKind move = MoveKind::Reach;
    Direction direction = Direction::Any;
    double begin = 0, end = 0; ///< The stretch where it applies, in metres along `from` (along `to` from the ground).
    double reach = 0;          ///< The gap that it crosses.
};

struct AnchorPoint {
    Vec3 point, normal, tangent;
};

struct GraphTables;

/// Immutable, so any number of threads and scenes can share one. Copies are cheap and share the data.
class Graph {
public:
    /// Uses the bytes of `piton cook` in place: they must outlive the graph, unless they are not aligned to 8, in
    /// which case they are copied. Bytes that are cut, damaged or newer give nothing, and a reason in `error`.
    static std::optional<Graph> open(std::span<const std::byte> cooked, std::string_view* error = nullptr);
    static std::optional<Graph> open(std::vector<std::byte>&& temporary, std::string_view* error = nullptr) = delete;
    /// The same, keeping the bytes.
    static std::optional<Graph> adopt(std::vector<std::byte> cooked, std::string_view* error = nullptr);

    /// The profile that it was baked for.
    const Profile& profile() const;

    /// Anchors are numbered in the order of their ids. An index out of range gives an empty answer.
    std::uint32_t anchorCount() const;
    AnchorInfo anchor(std::uint32_t index) const;
    std::string_view tag(std::uint32_t anchor, std::uint32_t which) const;
    std::optional<std::uint32_t> find(std::string_view id) const;
    /// The place `along` metres from an anchor's start, in the frame of its body, or of the level.
    AnchorPoint pointOn(std::uint32_t anchor, double along) const;

    std::uint32_t linkCount() const;
    LinkInfo link(std::uint32_t index) const;

    /// For Piton's own use.
    const GraphTables& tables() const { return *m_tables; }

private:
    friend struct GraphTables;
    explicit Graph(std::shared_ptr<const GraphTables> tables) : m_tables(std::move(tables)) {}
    std::shared_ptr<const GraphTables> m_tables;
};

} // namespace piton
