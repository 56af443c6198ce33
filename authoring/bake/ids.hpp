// Ids for baked anchors.
#pragma once
#include "authoring/bake/fit.hpp"
#include "runtime/document/graph_doc.hpp"

namespace piton {

/// "Wall/3fa2c9d1": the node's name and a hash of where the anchor is. Changes elsewhere in the level do not affect it.
std::string idFor(std::string_view node, const AnchorDoc& anchor);
/// For a piece of an anchor that an edit has cut.
std::string idForPiece(std::string_view id, const AnchorDoc& piece);

/// Sorts by id, and numbers any that are the same. An id that a designer chose stays as it is.
void sortAndNumber(std::vector<AnchorDoc>& anchors);

} // namespace piton
