// The records of a cooked graph in their editable form, for a game that changes a graph while it runs.
#pragma once
#include "runtime/document/cook.hpp"
#include "runtime/graph/tables.hpp"

namespace piton {

// Before version 3, a cooked graph did not say what was made by hand. These two then go by what the baker makes: ids
// that end in its hash, and links with no overrides.
bool isPlaced(const GraphTables& graph, const cooked::Anchor& anchor);
bool isPlacedLink(const GraphTables& graph, std::uint32_t index);

/// A spline comes back with a point for each knot.
AnchorDoc anchorDocOf(const GraphTables& graph, std::uint32_t index);
LinkDoc linkDocOf(const GraphTables& graph, std::uint32_t index);
Shelf shelfOf(const GraphTables& graph);

/// Whether an id has the form that the baker gives, and so is no name that a designer chose.
bool isBakedId(std::string_view id);

} // namespace piton
