// Joins pieces of lip into chains, which run across seams and meshes from one corner to the next.
#pragma once
#include "authoring/bake/fit.hpp"
#include "authoring/bake/lips.hpp"

namespace piton {

struct Chain {
    Line line;
    /// The parts that it runs over, each with the distance along the line at which it starts.
    std::vector<std::pair<double, std::uint32_t>> parts;
    bool isRough = false; ///< It does not follow one clean edge of the mesh.
};

/// Pieces whose parts are of different `kinds` are not joined.
std::vector<Chain> chainLips(std::span<const Lip> lips, std::span<const std::uint32_t> kinds, const Tuning& tuning,
                             const Jobs& jobs);

} // namespace piton
