#include "authoring/editor/views/overlay.hpp"

namespace piton {
namespace {

constexpr Colour kReachedColour{0.25, 0.6, 1}, kUnreachedColour{1, 0.55, 0}, kDeletedColour{0.25, 0.25, 0.28};

void sketchGraph(Sketch& sketch, const Workbench& bench, const RouteOverlay& routes, const std::string& body,
                 const Transform& pose) {
    const GraphDoc& graph = bench.tile().doc;
    const Selection& selection = bench.document.selection();
    const auto isSelected = [&](const std::string& id) { return selection.contains({Item::Anchor, id}); };
    for (const LinkDoc& link :
         bench.view.links || !selection.empty() ? std::span(graph.links) : std::span<const LinkDoc>()) {
        const bool isShown = (bench.view.links && !link.from.empty() && !link.to.empty()) || isSelected(link.anchor());
        const AnchorDoc* anchor = isShown ? graph.find(link.anchor()) : nullptr;
        if (anchor && anchor->body == body) sketchLink(sketch, graph, link, pose, kLinkColour);
    }
    for (const AnchorDoc& anchor : graph.anchors) {
        const std::size_t style = styleOf(anchor, graph.profile);
        if (anchor.body != body || !bench.view.styles[style]) continue;
        const Colour colour = !routes.reachable                       ? anchorStyles()[style].colour
                              : routes.reachable->contains(anchor.id) ? kReachedColour
                                                                      : kUnreachedColour;
        // A hand anchor has a dark rim, and a selected one a white rim.
        if (isSelected(anchor.id) || anchor.placed)
            sketchAnchor(sketch, anchor.curve, pose, isSelected(anchor.id) ? kSelectedColour : Colour{}, 7, false);
        sketchAnchor(sketch, anchor.curve, pose, colour, 3, bench.view.normals);
    }
}

void sketchDashed(Sketch& sketch, Vec3 a, Vec3 b, Colour colour, float width) {
    const int dashes = std::clamp(int(distance(a, b) / 0.3), 1, 200);
    for (int i = 0; i < dashes; ++i)
        sketch.push_back(
            {mix(a, b, double(i) / dashes), mix(a, b, (i + 0.55) / dashes), colour, a == b ? 2 * width : width});
}

} // namespace

Sketch sketchStill(const Workbench& bench, const RouteOverlay& routes) {
    Sketch sketch;
    for (const RefusedEdge& edge : bench.view.refused ? std::span(bench.document.groundwork()->survey.refusedEdges)
                                                      : std::span<const RefusedEdge>())
        sketch.push_back({edge.a, edge.b, kRefusedColour, 2});
    sketchGraph(sketch, bench, routes, "", {});
    const Edits& edits = bench.tile().recipe.edits;
    for (const auto& [item, a, b] : bench.outlines) {
        if (item.kind == Item::Anchor) continue;
        if (bench.document.selection().contains(item)) sketch.push_back({a, b, kSelectedColour, 6});
        const bool isBarrier = item.kind == Item::Volume ||
                               (item.kind == Item::Link && edits.links[item.index].forbid) ||
                               (item.kind == Item::Route && !edits.routes[item.index].reachable);
        if (item.kind == Item::Removal || item.kind == Item::Link)
            sketchDashed(sketch, a, b,
                         isBarrier                 ? kFaultColour
                         : item.kind == Item::Link ? kLinkColour
                                                   : kDeletedColour,
                         3);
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
