// The graph and the edits as lines to draw, following the view's options and the selection.
#pragma once
#include "authoring/editor/model/reach.hpp"
#include "authoring/editor/tools/tool.hpp"

namespace piton {

/// What the panels have found.
struct Annotations {
    Sketch way;     ///< Of the route panel.
    Sketch finding; ///< The way of the finding that is marked, and a preview of its cure.
    Paint reach;
    Paint difference; ///< Between two profiles. It is shown in place of `reach`.

    const Paint& paint() const { return difference.legend.empty() ? reach : difference; }
};

/// Everything that does not move, so it can be kept from frame to frame.
Sketch sketchStill(const Workbench& bench, const Annotations& notes);
/// The anchors and links on moving bodies, where the animations have them at `seconds`.
Sketch sketchBodies(const Workbench& bench, const Annotations& notes, double seconds);
/// What the paint means, and the marks of those kinds that the level has. The anchors' colours have a bar of their own.
std::vector<LegendEntry> legendOf(const Workbench& bench, const Annotations& notes);

Sketch sketchSteps(std::span<const WayStep> steps);
/// What the entries would take away, in red, and what they would add, in green.
Sketch sketchCure(const Edits& entries, const Level& level);

} // namespace piton
