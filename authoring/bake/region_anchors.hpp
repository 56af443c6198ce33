// Reconciles the anchors that a graph has in a box with those that a new survey finds there.
#pragma once
#include "authoring/bake/spliced.hpp"
#include "runtime/rules/env.hpp"

namespace piton {

/// What the halves of a region's bake work on. All is in the graph's own space.
struct RegionJob {
    const Graph& graph;
    Box box;
    const Env& env; ///< Its collision is the gathered triangles, and its scene has the graph and its neighbours.
    GraphKey key;   ///< Of the graph in that scene.
    Splice changes;
    std::vector<std::string> lostEdits;
};

/// The indices of the still level's anchors whose bounds meet a box, in rising order.
std::vector<std::uint32_t> stillAnchorsIn(const Graph& graph, const Box& box);

/// Fills in the anchors of the job's changes. An old anchor that is still right is left as it is, so that a bake of
/// what has not changed changes nothing.
void reconcileAnchors(RegionJob& job, std::span<const AnchorDoc> surveyed);

} // namespace piton
