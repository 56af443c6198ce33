// The long, thin things in a level.
#pragma once
#include "authoring/bake/geometry.hpp"
#include "authoring/bake/weld.hpp"

namespace piton {

struct Rod {
    std::vector<Vec3> spine; ///< Through the middle, from its lower end.
    Vec3 axis;
    Vec3 across;                     ///< Level, and square to the axis; on an upright rod, the way that it is widest.
    double width = 0, thickness = 0; ///< The most that it measures `across`, and square to that.
    std::uint32_t part = 0;

    double length() const { return dot(spine.back() - spine.front(), axis); }
    Vec3 centre() const { return mix(spine.front(), spine.back(), 0.5); }
};

/// The faces of each piece that hangs together within one node; of the whole node where `isOnePiece` says so for its
/// part.
std::vector<std::vector<std::uint32_t>> findPieces(const Geometry& level, const Group& group, const Weld& weld,
                                                   const std::function<bool(const Part&)>& isOnePiece);

/// Nothing for a piece that is not clearly longer than it is thick, or is thicker than `thickest`. It may bend gently.
std::optional<Rod> measureRod(const Group& group, std::span<const std::uint32_t> faces, double thickest);

} // namespace piton
