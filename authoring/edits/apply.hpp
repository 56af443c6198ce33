// Laying the hand edits over what a bake found.
#pragma once
#include "authoring/bake/links.hpp"
#include "authoring/collision/terrain.hpp"

namespace piton {

/// On a graph that is still all in level space, in this order: volumes, removals, changes, additions, links. An edit
/// that no longer fits becomes one of the graph's orphans. Leaves the anchors sorted by id.
std::vector<WantedLink> applyEdits(GraphDoc& graph, const Edits& edits, const Terrain& terrain);

} // namespace piton
