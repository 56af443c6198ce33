// What the benchmarks share. Each figure is reported as a ratio to a baseline of the same run.
#pragma once
#include "authoring/tile.hpp"

#include <benchmark/benchmark.h>

namespace piton::bench {

struct RealLevel {
    Path path;
    ImportSettings settings;
    std::size_t triangles = 0;
};
/// Those that the index named by PITON_LEVELS lists; else the sample.
const std::vector<RealLevel>& realLevels();
const RealLevel& largestLevel();
Tile bakeTile(const RealLevel& level);

/// A grid of houses with cornices and rough roofs, about 330 triangles to a house, as an OBJ in a folder of this run's.
Path cityFile(int houses);
Path scratchFolder();

} // namespace piton::bench
