// Weaves the chains of a rough edge into the one line that a hand would follow along it.
#pragma once
#include "authoring/bake/chains.hpp"

namespace piton {

/// Joins chains over chips, joints and small steps, smooths the result, and drops the scraps that lie along it. A chain
/// on a clean edge comes back as it was. Chains whose parts are of different `kinds` are not joined.
std::vector<Chain> weaveChains(std::vector<Chain> chains, std::span<const std::uint32_t> kinds, const Env& env,
                               const Jobs& jobs);

} // namespace piton
