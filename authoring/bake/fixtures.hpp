// Bars, pipes, beams and ladders: from their shape, or from what the artist called them.
#pragma once
#include "authoring/bake/ledges.hpp"

namespace piton {

struct Fixture {
    Found found;
    double clears = 0; ///< Ledges within this distance are part of it.
};

std::vector<Fixture> findFixtures(const Geometry& level, const MeshWorld& world, const Weld& weld,
                                  std::span<const Chain> chains, const Env& env, const Jobs& jobs);

/// Adds them to `found`, and takes out the ledges that were only a bar's edges or a ladder's rungs.
void addFixtures(std::vector<Found>& found, std::span<const Fixture> fixtures, const Geometry& level,
                 const Tuning& tuning);

} // namespace piton
