// Finds a line up a crag: a best-first search over hand places, in which the rules pass each move. Its costs are those
// of taste. A random field bends the line, and going straight up, zigzagging and repeating a feature all cost more.
#pragma once
#include "authoring/routes/rating.hpp"
#include "authoring/set/crag.hpp"

namespace piton {

/// An anchor to add, in level space.
struct Feature {
    std::string type;
    Curve curve;
};

struct FoundLine {
    bool isWhole = false;
    std::vector<Feature> features;
    std::vector<AnchorRef> used; ///< The level's own anchors on it.
    Vec3 end;                    ///< Of a line that is not whole: the nearest that it came.
};

/// A player has been seen to get to `sideEntries` with no leap, so no hold beyond a leap goes near them.
FoundLine findLine(Crag& crag, std::span<const RoutePlace> stops, Grade grade, std::uint64_t seed,
                   std::span<const Vec3> sideEntries);

} // namespace piton
