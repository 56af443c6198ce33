// Cutting an anchor where it enters and leaves some region.
#pragma once
#include "runtime/document/graph_doc.hpp"

namespace piton {

struct AnchorPiece {
    AnchorDoc anchor;
    bool isIn = false;
};

/// Pieces that are each wholly in or wholly out, with ids of their own; or the anchor as it is, where it needs no cut.
/// A piece that would be under `shortest` metres stays with its neighbours.
std::vector<AnchorPiece> cutAnchor(const AnchorDoc& anchor, const std::function<bool(const AnchorPoint&)>& isIn,
                                   double shortest, const Tuning& tuning);

} // namespace piton
