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

/// Runs a program that lies beside this one, and drops its output. Gives its peak memory in MB.
double runProcess(std::vector<std::string> words);

/// Runs the jobs in turn, round after round, so that a busy spell of the machine falls on all alike. Each one's counter
/// is its best time in ms.
void race(benchmark::State& state, const std::vector<std::pair<std::string, std::function<void()>>>& jobs, int rounds);

/// Adds a benchmark for each command.
void registerCommands();

/// Prints the seconds of a bake, of steps on foot and of steps attached, for C++ and for C. It leaves the triangles in
/// the folder, for the bindings.
void timeHosts(const Path& folder);

} // namespace piton::bench
