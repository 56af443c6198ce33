// The graph and the edits as lines to draw, following the view's options and the selection.
#pragma once
#include "authoring/editor/tools/tool.hpp"

namespace piton {

/// What the route panel has found.
struct RouteOverlay {
    Sketch way;
    std::optional<std::set<std::string>> reachable; ///< Anchor ids; with it, anchors are coloured by reach.
};

/// Everything that does not move, so it can be kept from frame to frame.
Sketch sketchStill(const Workbench& bench, const RouteOverlay& routes);
/// The anchors and links on moving bodies, where the animations have them at `seconds`.
Sketch sketchBodies(const Workbench& bench, const RouteOverlay& routes, double seconds);

} // namespace piton
