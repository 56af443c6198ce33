// Finds the lips of a mesh: the pieces of edge that a hand can hold.
#pragma once
#include "authoring/bake/jobs.hpp"
#include "authoring/bake/mesh_world.hpp"
#include "authoring/bake/tally.hpp"
#include "authoring/bake/weld.hpp"
#include "runtime/rules/env.hpp"

namespace piton {

/// How steep a face is. A lip on a roof is an eave, and one on a wall is the upper edge of a sheet.
enum class Incline : std::uint8_t { Level, Roof, Wall };

/// A straight piece of a top's edge. It runs to the right of someone who faces it.
struct Lip {
    Vec3 a, b;
    std::uint32_t part = 0;
    bool flipped = false;             ///< Its face points down: it is an underside, or a top that was built inside out.
    Incline incline = Incline::Level; ///< Of its face.

    Vec3 normal() const { return -rightOf(heading(b - a)); }
    double length() const { return distance(a, b); }
};

/// The edges of a face that might be lips.
std::vector<Lip> lipsOfFace(const Face& face, std::uint32_t part, const Tuning& tuning);

/// Those of all faces, except those that a neighbouring face shows are not lips. That test only saves time:
/// in a triangle soup with no shared edges, the probes come to the same result.
std::vector<Lip> findCandidateLips(const Geometry& level, const Group& group, const Weld& weld, const Tuning& tuning,
                                   const Jobs& jobs);

/// The stretches of the candidates that pass the grip rule.
std::vector<Lip> probeLips(std::span<const Lip> candidates, const Env& env, Tally& tally, const Jobs& jobs);

/// Where pieces lie along each other, as on doubled or overlapping solids, the longest keeps the stretch.
std::vector<Lip> withoutDoubles(std::vector<Lip> lips, const Jobs& jobs);

} // namespace piton
