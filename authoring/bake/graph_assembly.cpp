#include "authoring/bake/graph_assembly.hpp"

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
        if (!box.body.empty()) box = transformed(box, Affine::from(inverse(graph.restOf(box.body))));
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

GraphDoc draftGraph(const Survey& survey, const Geometry& geometry, const Profile& profile) {
    GraphDoc graph{
        .profile = profile, .anchors = survey.anchors, .blocked = survey.blocked, .surfaces = survey.surfaces};
    for (const Group& group : std::span(geometry.groups).subspan(1)) graph.bodies.push_back({group.body, group.rest});
    std::sort(graph.bodies.begin(), graph.bodies.end(), [](const BodyDoc& a, const BodyDoc& b) { return a.id < b.id; });
    return graph;
}

void finishGraph(GraphDoc& graph, const MeshWorlds& terrain, std::span<const WantedLink> wanted, const Jobs& jobs,
                 const GraphDoc* previous) {
    moveIntoBodyFrames(graph);
    linkAnchors(graph, terrain, wanted, jobs, previous);
}

} // namespace piton
