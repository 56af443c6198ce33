// Laying the hand edits over what a bake found.
#pragma once
#include "authoring/collision/mesh_world.hpp"

namespace piton {

/// A designer's link whose two anchors have been found, and which is still to be proven.
struct WantedLink {
    const LinkEdit* edit = nullptr;
    std::size_t index = 0;
    std::string from, to;
    std::optional<Vec3> fromPoint;
};

/// On a graph that is still all in level space, in this order: volumes, removals, changes, additions, links. An edit
/// that no longer fits becomes one of the graph's orphans. Leaves the anchors sorted by id.
std::vector<WantedLink> applyEdits(GraphDoc& graph, const Edits& edits, const Terrain& terrain);

} // namespace piton
