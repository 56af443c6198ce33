// The graph and the edits as lines, the way that the view's options and the selection have them.
#pragma once
#include "authoring/editor/tools/tool.hpp"

namespace piton {

/// What the route panel has found.
struct RouteOverlay {
    Sketch way;
    std::optional<std::set<std::string>> reachable; ///< Anchor ids; with it, anchors are coloured by reach.
};

/// The part that stays the same until something changes. Bodies' anchors are left to `sketchBodies`.
Sketch sketchStill(const Workbench& bench, const RouteOverlay& routes);
Sketch sketchBodies(const Workbench& bench, const RouteOverlay& routes, double seconds);

} // namespace piton
