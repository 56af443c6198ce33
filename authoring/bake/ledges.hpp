// Turns chains into anchors: splits them where the possible actions change, and fits a curve to each piece.
#pragma once
#include "authoring/bake/chains.hpp"

namespace piton {

/// An anchor in level space, before it has an id.
struct Found {
    AnchorDoc anchor;
    std::uint32_t part = 0;
};

std::vector<Found> findLedges(std::span<const Chain> chains, const Env& env, Tally& tally, const Jobs& jobs);

} // namespace piton
