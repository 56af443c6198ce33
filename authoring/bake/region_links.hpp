// Links a region again, once its anchors are settled.
#pragma once
#include "authoring/bake/links.hpp"
#include "authoring/bake/region_anchors.hpp"

namespace piton {

/// The places from which a link may lead into a box or through it. Only their links are made again.
Box linkZoneOf(const Box& box, const Tuning& tuning);

/// Fills in the links of the job's changes. A link from outside the zone is kept, and moved to its anchors' successors.
void relinkRegion(RegionJob& job, const MeshWorlds& terrain, const Jobs& jobs);

} // namespace piton
