// Cooking: turns the editable graph that tools use into the compact one that the runtime reads.
#pragma once
#include "runtime/document/graph_doc.hpp"

namespace piton {

/// The bytes that Graph::open takes. `source` is text for tools, which the runtime does not read. Links to anchors that
/// do not exist are left out; `piton validate` is what reports them.
std::vector<std::byte> cook(const GraphDoc& graph, std::string_view source);

/// The hand edits that a region's bake found no place for. They wait in the graph, since the wall may come back.
struct Shelf {
    struct Link {
        std::string from, to;
        bool forbids = false; ///< The rest is for one that does not.
        Vec3 grip{};          ///< Where the hands are as it starts.
        MoveKind move = MoveKind::Reach;
        Direction direction = Direction::Any;
        Overrides overrides{};
    };
    std::vector<AnchorDoc> anchors; ///< Each is whole, though pieces of it may be in the graph.
    std::vector<Link> links;
};

/// Changes to a cooked graph.
struct Splice {
    std::vector<bool> dropsAnchor, dropsLink; ///< By index. A link also goes with either of its anchors.
    std::vector<AnchorDoc> anchors;           ///< One may take the id of an anchor that is dropped.
    std::vector<LinkDoc> links;               ///< Between any anchors of the result.
    std::vector<BlockedLip> blocked;
    /// In place of the old one. A ban on a link is on the shelf for just as long as one of its anchors is missing.
    Shelf shelf;
};
/// The bytes of `base` with those changes. What they leave alone is copied record by record.
std::vector<std::byte> cook(const GraphTables& base, const Splice& changes);

/// The graph so far with its search trees, so that the rules can be asked about its anchors before it is finished. It
/// makes no bytes, checks nothing, and offers no live hang, since links are between anchors alone.
Graph indexAnchors(const GraphDoc& graph);

/// The link's record, given its anchors' indices. Its overrides are left out, since they are stored separately.
cooked::Link cookLink(const LinkDoc& link, std::uint32_t from, std::uint32_t to);

} // namespace piton
