// From chains to anchors: split where the actions change, and fitted.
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
