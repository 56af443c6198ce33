#include "authoring/editor/views/overlay.hpp"
#include "authoring/edits/select.hpp"

namespace piton {
namespace {

constexpr Colour kDeletedColour{0.25, 0.25, 0.28};
constexpr Colour kAddedColour{0.3, 1, 0.4};

/// By VolumeKind.
const LegendEntry kVolumeLooks[] = {{"box: no climbing", kFaultColour},
                                    {"box: out of bounds", {0.75, 0.4, 1}},
                                    {"box: invisible wall", {0.3, 0.9, 0.95}},
                                    {"box: kills", {1, 0.6, 0.1}},
                                    {"box: in bounds", {0.6, 1, 0.5}}};

bool isFaultOfAnchor(const Finding& finding) {
    return finding.severity == Severity::Error && !finding.anchor.empty();
}

void sketchGraph(Sketch& sketch, const Workbench& bench, const Annotations& notes, const std::string& body,
                 double seconds) {
    const Level& level = bench.tile().terrain->level;
    const Transform pose = body.empty() ? Transform{} : level.poseAt(*level.findGroup(body), seconds);
    const GraphDoc& graph = bench.tile().doc;
    const Selection& selection = bench.document.selection();
    const auto isSelected = [&](const std::string& id) { return selection.contains({Item::Anchor, id}); };
    std::set<std::string> faulty;
    for (const Finding& finding : bench.document.findings())
        if (isFaultOfAnchor(finding)) faulty.insert(finding.anchor);
    if (bench.view.links || !selection.empty())
        for (const LinkDoc& link : graph.links) {
            const bool isShown =
                (bench.view.links && !link.from.empty() && !link.to.empty()) || isSelected(link.anchor());
            const AnchorDoc* anchor = isShown ? graph.find(link.anchor()) : nullptr;
            if (anchor && anchor->body == body && bench.shows(*anchor))
                sketchLink(sketch, graph, link, pose, kLinkColour);
        }
    for (const AnchorDoc& anchor : graph.anchors) {
        if (anchor.body != body || !bench.shows(anchor)) continue;
        const auto painted = notes.paint().anchors.find(anchor.id);
        const Colour own = anchorStyles()[styleOf(anchor, graph.profile)].colour;
        // A hand-placed anchor has a black rim, a faulty one a red rim, and a selected one a white rim.
        const Curve curve = level.bentAt(anchor, seconds);
        const bool isFaulty = faulty.contains(anchor.id);
        if (isSelected(anchor.id) || anchor.placed)
            sketchAnchor(sketch, curve, pose, isSelected(anchor.id) ? kSelectedColour : Colour{}, isFaulty ? 11 : 7,
                         false);
        if (isFaulty) sketchAnchor(sketch, curve, pose, kFaultColour, 8, false);
        sketchAnchor(sketch, curve, pose, painted == notes.paint().anchors.end() ? own : painted->second,
                     isFaulty ? 1.5F : 3, bench.view.normals);
    }
}

void sketchNeighbours(Sketch& sketch, const Workbench& bench) {
    for (const Neighbour& neighbour : bench.document.groundwork()->neighbours)
        for (const AnchorDoc& anchor : neighbour.tile.doc.anchors)
            if (const std::size_t style = styleOf(anchor, neighbour.tile.doc.profile); bench.view.styles[style])
                sketchAnchor(sketch, curveInLevel(neighbour.tile.doc, anchor), {}, anchorStyles()[style].colour, 1.5F,
                             false);
    constexpr double kArch = 0.2; // Metres.
    for (const LinkAcross& link : bench.document.linksAcross())
        sketchArrow(sketch, link.start, link.end, up(kArch), kLinkColour, 2);
}

void sketchStartFacings(Sketch& sketch, const Tile& tile) {
    constexpr double kAboveFloor = 0.1; // Metres.
    for (const StartEdit& start : tile.recipe.edits.starts) {
        const Affine placement = placementOf(start.frame, tile.terrain->level);
        const Vec3 feet = placement.point(start.position) + up(kAboveFloor);
        sketchArrow(sketch, feet, feet + heading(placement.direction(start.facing)), up(kAboveFloor / 2), kTraceColour,
                    3);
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

Sketch sketchStill(const Workbench& bench, const Annotations& notes) {
    Sketch sketch;
    if (bench.view.refused)
        for (const RefusedEdge& edge : bench.document.groundwork()->survey.refusedEdges)
            sketch.push_back({edge.a, edge.b, kRefusedColour, 2});
    sketchGraph(sketch, bench, notes, "", 0);
    sketchNeighbours(sketch, bench);
    sketchStartFacings(sketch, bench.tile());
    const Edits& edits = bench.tile().recipe.edits;
    for (const auto& [item, a, b] : bench.outlines) {
        if (item.kind == Item::Anchor) continue;
        if (bench.document.selection().contains(item)) sketch.push_back({a, b, kSelectedColour, 6});
        const bool isBarrier = (item.kind == Item::Link && edits.links[item.index].forbid) ||
                               (item.kind == Item::Route && !edits.routes[item.index].reachable);
        if (item.kind == Item::Removal)
            sketchDashed(sketch, a, b, kDeletedColour, 3);
        else if (item.kind == Item::Volume)
            sketch.push_back({a, b, kVolumeLooks[std::size_t(edits.volumes[item.index].kind)].colour, 2});
        else if (item.kind == Item::Link)
            sketchDashed(sketch, a, b, isBarrier ? kFaultColour : kLinkColour, 3);
        else
            sketch.push_back({a, b, isBarrier ? kFaultColour : kTraceColour, 2});
        if (item.kind == Item::Start || item.kind == Item::Route)
            sketch.push_back({b, b, isBarrier ? kFaultColour : kTraceColour, item.kind == Item::Start ? 10.0F : 7.0F});
    }
    sketch.insert(sketch.end(), notes.way.begin(), notes.way.end());
    sketch.insert(sketch.end(), notes.finding.begin(), notes.finding.end());
    return sketch;
}

Sketch sketchBodies(const Workbench& bench, const Annotations& notes, double seconds) {
    const Level& level = bench.tile().terrain->level;
    Sketch sketch;
    for (const Group& group : std::span(level.groups).subspan(1))
        sketchGraph(sketch, bench, notes, group.body, seconds);
    return sketch;
}

std::vector<LegendEntry> legendOf(const Workbench& bench, const Annotations& notes) {
    const Edits& edits = bench.tile().recipe.edits;
    const Level& level = bench.tile().terrain->level;
    const bool showsRoles = bench.view.shading == Shading::Collision;
    const bool hasLinks = bench.view.links || !edits.links.empty() || !bench.document.linksAcross().empty();
    const std::pair<bool, LegendEntry> marks[] = {
        {!edits.add.empty(), {"rim: placed by hand", {}}},
        {std::ranges::any_of(bench.document.findings(), isFaultOfAnchor), {"rim: has an error", kFaultColour}},
        {!edits.remove.empty(), {"dashes: deleted", kDeletedColour}},
        {hasLinks, {"link", kLinkColour}},
        {std::ranges::any_of(edits.links, &LinkEdit::forbid), {"dashes: forbidden link", kFaultColour}},
        {bench.view.refused, {"refused edge", kRefusedColour}},
        {!edits.starts.empty() || !edits.routes.empty() || !notes.way.empty(), {"start, route", kTraceColour}},
        {!std::ranges::all_of(edits.routes, &RouteEdit::reachable), {"post: must be unreachable", kFaultColour}},
        {showsRoles, {"mesh: climbable", colourOf({.role = Role::Climbable}, false)}},
        {showsRoles && level.groups.size() > 1, {"mesh: moving body", colourOf({}, true)}},
        {showsRoles, {"mesh: only blocks", colourOf({.role = Role::Block}, false)}}};
    std::vector<LegendEntry> entries = notes.paint().legend;
    for (const auto& [isThere, entry] : marks)
        if (isThere) entries.push_back(entry);
    for (std::size_t kind = 0; kind < std::size(kVolumeLooks); ++kind)
        if (std::ranges::count(edits.volumes, VolumeKind(kind), &VolumeEdit::kind) > 0)
            entries.push_back(kVolumeLooks[kind]);
    return entries;
}

Sketch sketchSteps(std::span<const WayStep> steps) {
    constexpr double kAboveGround = 0.05; // Metres.
    constexpr double kMoveArch = 0.3;
    const Vec3 lift = up(kAboveGround);
    Sketch sketch;
    for (const WayStep& step : steps) {
        const bool follows =
            step.move == "walk" || step.move == "shimmy" || step.move == "climb" || step.move == "ride";
        if (!follows)
            sketchArrow(sketch, step.points.front() + lift, step.points.back() + lift, up(kMoveArch), kTraceColour, 3);
        for (std::size_t i = 1; i < step.points.size() && follows; ++i)
            sketch.push_back({step.points[i - 1] + lift, step.points[i] + lift, kTraceColour, 4});
    }
    return sketch;
}

Sketch sketchCure(const Edits& entries, const Level& level) {
    Sketch sketch;
    for (const RemoveEdit& remove : entries.remove) {
        const Selector target = inLevelSpace(remove.target, placementOf(remove.target.frame, level));
        if (target.at) sketchDashed(sketch, *target.at, *target.at, kFaultColour, 8);
        for (std::size_t i = 1; i < target.span.size(); ++i)
            sketchDashed(sketch, target.span[i - 1], target.span[i], kFaultColour, 8);
    }
    for (const VolumeEdit& volume : entries.volumes) sketchVolume(sketch, volumeOf(volume), kAddedColour, 3);
    for (const AddEdit& add : entries.add)
        sketchAnchor(sketch, inLevelSpace(add.curve, placementOf(add.frame, level)), {}, kAddedColour, 7, true);
    return sketch;
}

} // namespace piton
