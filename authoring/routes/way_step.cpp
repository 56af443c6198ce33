#include "authoring/routes/way_step.hpp"

#include "authoring/routes/route.hpp"

namespace piton {

std::vector<WayStep> reportedSteps(const Way& way, RouteMap& map) {
    std::vector<WayStep> steps;
    for (const Hop& hop : stepsOf(way)) {
        std::vector<Vec3> points{hop.to.point};
        if (hop.kind == HopKind::Walk) points = map.navMeshOf(hop.to.body).path(hop.from.point, hop.to.point);
        points.insert(points.begin(), hop.from.point);
        steps.push_back({std::string(hop.move), std::string(map.world().scene().anchor(hop.anchor).id),
                         std::move(points), hop.trick.clock});
    }
    return steps;
}

JsonObject toJson(const WayStep& step) {
    constexpr double kMillimetresPerMetre = 1e3;
    return JsonObject()
        .add("move", step.move)
        .addAny("anchor", step.anchor)
        .add("to", rounded(step.points.back(), kMillimetresPerMetre))
        .addAny("clock", step.clock);
}

} // namespace piton
