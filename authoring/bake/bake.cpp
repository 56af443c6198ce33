#include "authoring/bake/bake.hpp"

#include "authoring/bake/links.hpp"
#include "authoring/edits/apply.hpp"
#include "authoring/edits/select.hpp"

namespace piton {
namespace {

void moveIntoBodyFrames(GraphDoc& graph) {
    const auto intoFrame = [&](const std::string& body, Curve& curve) {
        curve = rounded(body.empty() ? std::move(curve) : transformed(curve, inverse(graph.restOf(body))));
    };
    for (AnchorDoc& anchor : graph.anchors) intoFrame(anchor.body, anchor.curve);
    for (BlockedLip& lip : graph.blocked) intoFrame(lip.body, lip.curve);
    for (NoClimbBox& box : graph.volumes) {
        // A box is upright in its body's frame, which a file with Z up has on its side.
        if (!box.body.empty()) box = inLevelSpace(box, Affine::from(inverse(graph.restOf(box.body))));
        box.centre = rounded(box.centre);
        box.size = rounded(box.size);
        box.yaw = rounded(box.yaw);
    }
    const auto order = [](const BlockedLip& a, const BlockedLip& b) {
        return a.body != b.body ? a.body < b.body : comesBefore(a.curve.points[0], b.curve.points[0]);
    };
    std::stable_sort(graph.blocked.begin(), graph.blocked.end(), order);
}

} // namespace

GraphDoc completeGraph(const Survey& survey, const Terrain& terrain, const Profile& profile, const Edits& edits,
                       const Progress& progress, const GraphDoc* previous) {
    GraphDoc graph{
        .profile = profile, .anchors = survey.anchors, .blocked = survey.blocked, .surfaces = survey.surfaces};
    for (const Group& group : std::span(terrain.level.groups).subspan(1))
        graph.bodies.push_back({group.body, group.rest});
    std::sort(graph.bodies.begin(), graph.bodies.end(), [](const BodyDoc& a, const BodyDoc& b) { return a.id < b.id; });
    const std::vector<WantedLink> wanted = applyEdits(graph, edits, terrain);
    moveIntoBodyFrames(graph);
    linkAnchors(graph, terrain, wanted, progress, previous);
    return graph;
}

GraphDoc bakeGraph(const Terrain& terrain, const Profile& profile, const Edits& edits) {
    return completeGraph(surveyLevel(terrain, profile), terrain, profile, edits);
}

std::string writeOnAllCores(const GraphDoc& graph) {
    return writeGraph(graph, [](std::size_t count, const auto& work) { parallelFor(count, work); });
}

Curve curveInLevel(const GraphDoc& graph, const AnchorDoc& anchor) {
    return anchor.body.empty() ? anchor.curve : transformed(anchor.curve, graph.restOf(anchor.body));
}

} // namespace piton
