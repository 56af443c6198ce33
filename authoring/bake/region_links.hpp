// Links a region again, once its anchors are settled.
#pragma once
#include "authoring/bake/links.hpp"
#include "authoring/bake/region_anchors.hpp"

namespace piton {

/// Fills in the links of the job's changes. A link that cannot meet the box is kept, and moved to its anchors'
/// successors.
void relinkRegion(RegionJob& job, const MeshWorlds& terrain, const Jobs& jobs);

} // namespace piton
