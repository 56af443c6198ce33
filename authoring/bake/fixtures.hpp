// Bars, pipes, beams and ladders: from their shape, or from what the artist called them.
#pragma once
#include "authoring/bake/ledges.hpp"

namespace piton {

/// Adds them to `found`, and takes out the ledges that were only a bar's edges or a ladder's rungs.
void addFixtures(std::vector<Found>& found, const Level& level, const MeshWorld& world,
                 std::span<const std::uint32_t> vertexOf, std::span<const Chain> chains, const Env& env);

} // namespace piton
