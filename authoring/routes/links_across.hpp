// The moves from one tile's anchors to another's. No graph stores them: a character finds them as it climbs.
#pragma once

#include "authoring/bake/jobs.hpp"
#include "authoring/simulate/stage.hpp"

namespace piton {

struct LinkAcross {
    AnchorRef from, to;
    Vec3 start, end;
};

/// The shortest for each pair of anchors and each way.
std::vector<LinkAcross> linksAcross(const World& world, const Progress& progress = {});

} // namespace piton
