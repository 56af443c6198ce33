// A step of a way, as reports have it.
#pragma once

#include "formats/json/writer.hpp"
#include "piton/scene.hpp"

namespace piton {

struct WayStep {
    std::string move;
    AnchorRef ref;               ///< What it takes, is on or crosses,
    std::string anchor;          ///< and that anchor's id.
    std::vector<Vec3> points;    ///< Where the feet go, from its start to its end.
    Vec3 to;                     ///< Its end: the feet or, on an anchor, the grip.
    std::optional<double> clock; ///< When it begins, if it starts or ends on a body that moves.
    double seconds = 0;
};

JsonObject toJson(const WayStep& step);

} // namespace piton
