#include "runtime/document/graph_doc.hpp"

#include "runtime/profile/keys.hpp"

namespace piton {

Tuning overridden(Tuning tuning, const Overrides& overrides) {
    for (const auto& [name, value] : overrides) findKey(name)->set(tuning, value);
    return tuning;
}

std::string LinkDoc::label() const {
    const auto named = [](const std::string& id) { return id.empty() ? "the ground" : "'" + id + "'"; };
    return std::string(nameOf(move)) + " from " + named(from) + " to " + named(to);
}

Transform GraphDoc::restOf(std::string_view body) const {
    for (const BodyDoc& candidate : bodies)
        if (candidate.id == body) return {candidate.rest.position, normalised(candidate.rest.rotation)};
    return {};
}

const AnchorDoc* GraphDoc::find(std::string_view id) const {
    // A baked graph is in order; one that somebody edited may not be.
    auto found = std::partition_point(anchors.begin(), anchors.end(), [&](const AnchorDoc& a) { return a.id < id; });
    if (found == anchors.end() || found->id != id)
        found = std::find_if(anchors.begin(), anchors.end(), [&](const AnchorDoc& a) { return a.id == id; });
    return found == anchors.end() ? nullptr : &*found;
}

int GraphDoc::version() const {
    const auto hasPatches = [](const SurfaceDoc& surface) { return !surface.patches.empty(); };
    return std::any_of(surfaces.begin(), surfaces.end(), hasPatches) ? 2 : 1;
}

Curve curveInLevel(const GraphDoc& graph, const AnchorDoc& anchor) {
    return anchor.body.empty() ? anchor.curve : transformed(anchor.curve, graph.restOf(anchor.body));
}

NoClimbBox transformed(NoClimbBox box, const Affine& transform) {
    const Vec3 x = transform.direction(yawed({box.size.x, 0, 0}, box.yaw));
    const Vec3 y = transform.direction(up(box.size.y));
    const Vec3 z = transform.direction(yawed({0, 0, box.size.z}, box.yaw));
    const Vec3 across = heading(x, heading(y, {1, 0, 0}));
    const auto extent = [&](Vec3 way) { return std::abs(dot(x, way)) + std::abs(dot(y, way)) + std::abs(dot(z, way)); };
    box.centre = transform.point(box.centre);
    box.size = {extent(across), extent(kUp), extent(rightOf(across))};
    box.yaw = yawBetween({1, 0, 0}, across);
    return box;
}

} // namespace piton
