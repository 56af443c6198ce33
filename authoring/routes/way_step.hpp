// A step of a way as reports have it. Unlike a Hop, it outlives the search that found it.
#pragma once

#include "formats/json/writer.hpp"

namespace piton {

class RouteMap;
struct Way;

struct WayStep {
    std::string move;
    std::string anchor;
    std::vector<Vec3> points; ///< From where it starts, round the corners of a walk, to where it ends.
    std::optional<double> clock;
};

std::vector<WayStep> reportedSteps(const Way& way, RouteMap& map);
JsonObject toJson(const WayStep& step);

} // namespace piton
