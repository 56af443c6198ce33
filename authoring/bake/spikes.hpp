// Spikes and pointed pickets get no anchors, yet live probes get over them. So those that must block are listed.
#pragma once
#include "authoring/bake/weld.hpp"
#include "runtime/rules/env.hpp"

namespace piton {

/// The tips of the spikes on parts whose role is to block, once for each way that they face.
std::vector<BlockedLip> findBlockedTips(const Geometry& level, const Group& group, const Weld& weld, const Env& env);

} // namespace piton
