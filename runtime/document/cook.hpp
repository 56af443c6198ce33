// Cooking: turns the editable graph that tools use into the compact one that the runtime reads.
#pragma once
#include "runtime/document/graph_doc.hpp"

namespace piton {

/// The bytes that Graph::open takes. `source` is text for tools, which the runtime does not read. Links to anchors that
/// do not exist are left out; `piton validate` is what reports them.
std::vector<std::byte> cook(const GraphDoc& graph, std::string_view source);

/// The graph so far with its search trees, so that the rules can be asked about its anchors before it is finished. It
/// makes no bytes, and checks nothing.
Graph indexAnchors(const GraphDoc& graph);

/// The link's record, given its anchors' indices. Its overrides are left out, since they are stored separately.
cooked::Link cookLink(const LinkDoc& link, std::uint32_t from, std::uint32_t to);

} // namespace piton
