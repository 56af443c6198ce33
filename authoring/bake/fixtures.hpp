// Finds fixtures (bars, pipes, beams and ladders) by their shape, or by the type that the artist gave them.
#pragma once
#include "authoring/bake/ledges.hpp"

namespace piton {

struct Fixture {
    Found found;
    double clearRadius = 0; ///< Ledges within this many metres are part of the fixture, and are removed.
    Line covers;            ///< The line that `clearRadius` is measured from.
};

std::vector<Fixture> findFixtures(const Geometry& level, const MeshWorld& world, const Weld& weld,
                                  std::span<const Chain> chains, const Env& env, const Jobs& jobs);

/// Adds the fixtures to `found`, and removes the ledges that were only a bar's edges or a ladder's rungs.
void addFixtures(std::vector<Found>& found, std::span<const Fixture> fixtures, const Geometry& level,
                 const Tuning& tuning);

} // namespace piton
