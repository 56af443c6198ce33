// Finds rods: the long, thin pieces of mesh that may be bars, pipes, beams or rungs.
#pragma once
#include "authoring/bake/geometry.hpp"
#include "authoring/bake/weld.hpp"

namespace piton {

struct Rod {
    std::vector<Vec3> spine; ///< Points along its centre line, from the lower end.
    Vec3 axis;
    Vec3 across;          ///< Level and perpendicular to the axis. On an upright rod, its widest direction.
    double width = 0;     ///< Its largest size along `across`, in metres.
    double thickness = 0; ///< Its largest size perpendicular to both `axis` and `across`.
    std::uint32_t part = 0;

    double length() const { return dot(spine.back() - spine.front(), axis); }
    Vec3 centre() const { return mix(spine.front(), spine.back(), 0.5); }
};

/// The face indices of each connected piece of mesh. A piece never spans two nodes. Parts for which `isOnePiece` is
/// true count as connected, whether or not their faces touch.
std::vector<std::vector<std::uint32_t>> findPieces(const Geometry& level, const Group& group, const Weld& weld,
                                                   const std::function<bool(const Part&)>& isOnePiece);

/// Nothing for a piece that is not clearly longer than it is thick, or is thicker than `thickest`. It may bend gently.
std::optional<Rod> measureRod(const Group& group, std::span<const std::uint32_t> faces, double thickest);

/// The upright stretches of a tube that bends too much to be one rod, such as a drainpipe with its elbows. Each is at
/// least `shortest` metres high, and no thicker than `thickest`.
std::vector<Rod> findUprightsOfTube(const Group& group, std::span<const std::uint32_t> faces, double thickest,
                                    double shortest);

} // namespace piton
