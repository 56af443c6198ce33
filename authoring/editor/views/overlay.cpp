#include "authoring/editor/views/overlay.hpp"

namespace piton {
namespace {

constexpr Colour kReachedColour{0.25, 0.6, 1}, kUnreachedColour{1, 0.55, 0}, kDeletedColour{0.25, 0.25, 0.28};

void sketchGraph(Sketch& sketch, const Workbench& bench, const RouteOverlay& routes, const std::string& body,
                 const Transform& pose) {
    const GraphDoc& graph = bench.tile().doc;
    const Selection& selection = bench.document.selection();
    const auto isSelected = [&](const std::string& id) { return selection.contains({Item::Anchor, id}); };
    if (bench.view.links || !selection.empty())
        for (const LinkDoc& link : graph.links) {
            const bool isShown =
                (bench.view.links && !link.from.empty() && !link.to.empty()) || isSelected(link.anchor());
            const AnchorDoc* anchor = isShown ? graph.find(link.anchor()) : nullptr;
            if (anchor && anchor->body == body) sketchLink(sketch, graph, link, pose, kLinkColour);
        }
    for (const AnchorDoc& anchor : graph.anchors) {
        const std::size_t style = styleOf(anchor, graph.profile);
        if (anchor.body != body || !bench.view.styles[style]) continue;
        Colour colour = anchorStyles()[style].colour;
        if (routes.reachable) colour = routes.reachable->contains(anchor.id) ? kReachedColour : kUnreachedColour;
        // A hand-placed anchor has a dark rim, and a selected one a white rim.
        if (isSelected(anchor.id) || anchor.placed)
            sketchAnchor(sketch, anchor.curve, pose, isSelected(anchor.id) ? kSelectedColour : Colour{}, 7, false);
        sketchAnchor(sketch, anchor.curve, pose, colour, 3, bench.view.normals);
    }
}

void sketchDashed(Sketch& sketch, Vec3 a, Vec3 b, Colour colour, float width) {
    constexpr double kDashSpacing = 0.3;   // Metres.
    constexpr double kDashFraction = 0.55; // Of the spacing; the rest is the gap.
    constexpr int kMostDashes = 200;
    const int dashes = std::clamp(int(distance(a, b) / kDashSpacing), 1, kMostDashes);
    for (int i = 0; i < dashes; ++i)
        sketch.push_back({mix(a, b, double(i) / dashes), mix(a, b, (i + kDashFraction) / dashes), colour,
                          a == b ? 2 * width : width});
}

} // namespace

Sketch sketchStill(const Workbench& bench, const RouteOverlay& routes) {
    Sketch sketch;
    if (bench.view.refused)
        for (const RefusedEdge& edge : bench.document.groundwork()->survey.refusedEdges)
            sketch.push_back({edge.a, edge.b, kRefusedColour, 2});
    sketchGraph(sketch, bench, routes, "", {});
    const Edits& edits = bench.tile().recipe.edits;
    for (const auto& [item, a, b] : bench.outlines) {
        if (item.kind == Item::Anchor) continue;
        if (bench.document.selection().contains(item)) sketch.push_back({a, b, kSelectedColour, 6});
        const bool isBarrier = item.kind == Item::Volume ||
                               (item.kind == Item::Link && edits.links[item.index].forbid) ||
                               (item.kind == Item::Route && !edits.routes[item.index].reachable);
        if (item.kind == Item::Removal)
            sketchDashed(sketch, a, b, kDeletedColour, 3);
        else if (item.kind == Item::Link)
            sketchDashed(sketch, a, b, isBarrier ? kFaultColour : kLinkColour, 3);
        else
            sketch.push_back({a, b, isBarrier ? kFaultColour : kTraceColour, 2});
        if (item.kind == Item::Start || item.kind == Item::Route)
            sketch.push_back({b, b, isBarrier ? kFaultColour : kTraceColour, item.kind == Item::Start ? 10.0F : 7.0F});
    }
    sketch.insert(sketch.end(), routes.way.begin(), routes.way.end());
    return sketch;
}

Sketch sketchBodies(const Workbench& bench, const RouteOverlay& routes, double seconds) {
    const Level& level = bench.tile().terrain->level;
    Sketch sketch;
    for (const Group& group : std::span(level.groups).subspan(1))
        sketchGraph(sketch, bench, routes, group.body, level.poseAt(group, seconds));
    return sketch;
}

} // namespace piton
