// An opened graph: views of the cooked sections, all of whose indices have been checked.
#pragma once
#include "piton/graph.hpp"
#include "runtime/geometry/vectors.hpp"
#include "runtime/graph/layout.hpp"

namespace piton {

template <class Record>
std::span<const Record> slice(std::span<const Record> all, cooked::Range range) {
    return all.subspan(range.first, range.count);
}

/// Calls `visit` with each item of a tree whose bounds overlap `box`.
template <class Visit>
void searchTree(std::span<const cooked::Node> nodes, cooked::Range tree, const Box& box, const Visit& visit) {
    for (std::uint32_t i = tree.first; i < tree.first + tree.count;) {
        const cooked::Node& node = nodes[i];
        const bool meets = node.low[0] <= box.high.x && node.high[0] >= box.low.x && node.low[2] <= box.high.z &&
                           node.high[2] >= box.low.z && node.low[1] <= box.high.y && node.high[1] >= box.low.y;
        if (meets && node.item != cooked::kNone) visit(node.item);
        i = meets ? i + 1 : node.skip;
    }
}

struct GraphTables {
    static const GraphTables& of(const Graph& graph) { return *graph.m_tables; }

    std::vector<std::byte> owned;
    Profile profile;
    std::string_view source;
    std::span<const char> chars;
    std::span<const cooked::Range> words;
    std::span<const cooked::Setting> settings;
    std::span<const cooked::Frame> frames;
    std::span<const cooked::Node> nodes;
    std::span<const cooked::Anchor> anchors;
    std::span<const cooked::Knot> knots;
    std::span<const cooked::Link> links;
    std::span<const cooked::Forbidden> forbidden;
    std::span<const cooked::Zone> zones;
    std::span<const cooked::Rest> rests; ///< Empty before version 3, and in a bake that is under way.
    std::span<const std::uint32_t> placedLinks;
    std::span<const cooked::Anchor> shelvedAnchors;
    std::span<const cooked::ShelvedLink> shelvedLinks;
    std::span<const std::byte> bytes;
    std::uint32_t generation = 1;
    bool hasUnlinked = false; ///< Whether any anchor is Anchor::kUnlinked.

    /// Null where it is not known.
    const Transform* restOf(std::uint32_t frame) const {
        return frame < rests.size() && !(rests[frame].flags & cooked::Rest::kUnknown) ? &rests[frame].pose : nullptr;
    }
    /// Whether the baker is known to have found it, on the level's collision.
    bool isFound(const cooked::Anchor& anchor) const {
        return !rests.empty() && !(anchor.flags & cooked::Anchor::kPlaced);
    }
    std::string_view text(cooked::Range range) const { return {chars.data() + range.first, range.count}; }
    /// For tables that were built in memory rather than opened.
    static Graph graphOf(std::shared_ptr<const GraphTables> tables) { return Graph(std::move(tables)); }
};

/// A place on a line of at least two knots: so far from one knot to the next.
struct KnotSpan {
    KnotSpan(std::span<const cooked::Knot> knots, double along)
        : to(*std::partition_point(knots.begin() + 1, knots.end() - 1,
                                   [&](const cooked::Knot& knot) { return knot.along < along; })),
          from((&to)[-1]),
          fraction(to.along > from.along ? saturate((along - from.along) / (to.along - from.along)) : 0) {}

    Vec3 point() const { return mix(from.point, to.point, fraction); }

    const cooked::Knot& to;
    const cooked::Knot& from;
    double fraction;
};

/// The point `along` metres along the line, clamped to its ends. A single knot gets the tangent of a horizontal ledge.
AnchorPoint pointAlong(std::span<const cooked::Knot> knots, double along);
/// How many metres along the line its nearest point to `point` is.
double nearestAlong(std::span<const cooked::Knot> knots, const Vec3& point);

inline const GraphTables& tablesOf(const Graph& graph) {
    return GraphTables::of(graph);
}

} // namespace piton
