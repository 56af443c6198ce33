// Meshes that are other forms of one thing: its levels of detail, and its collision proxies. Only one form is baked.
#pragma once
#include "authoring/import/level.hpp"

namespace piton {

/// Says of a node whether it is in the level, as far as settings, marks and roles go.
using NodeTest = std::function<bool(std::uint32_t node)>;

/// For each node, whether it is, or is under, a level of detail for which the level has a finer one.
std::vector<bool> findCoarser(const Level& level, const NodeTest& isKept);

/// The node that each collision proxy stands for. A proxy that stands for none is not listed.
std::map<std::uint32_t, std::uint32_t> findProxies(const Level& level, const NodeTest& isKept);

} // namespace piton
