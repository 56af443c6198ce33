// Applies the hand edits to what a bake found.
#pragma once
#include "authoring/bake/links.hpp"
#include "authoring/collision/terrain.hpp"

namespace piton {

/// The graph must still be all in level space. The order is: volumes, `only`, removals, changes, additions, links. An
/// edit that no longer fits is listed in the graph's orphans. Leaves the anchors sorted by id, and gives the links that
/// the edits ask for, which the caller has yet to make.
std::vector<WantedLink> applyEdits(GraphDoc& graph, const Edits& edits, const Terrain& terrain);

} // namespace piton
