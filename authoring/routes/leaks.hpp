// The distinct ways from the starts to where a player must not get, each with the moves that would have to go.
#pragma once

#include "authoring/routes/maze.hpp"

#include <set>

namespace piton {

/// A move through a leak, and the place at which it takes hold.
struct Breach {
    AnchorRef anchor; ///< Empty for bare wall, or a lip that probes find.
    BodyId body = kStillBody;
    Vec3 at;
    bool isFixed = false; ///< See Handhold.
};

struct Leak {
    Maze::Exit exit;
    Way way;
    Vec3 at;                      ///< Where it is best closed.
    std::vector<Breach> breaches; ///< None if walks and drops lead there.
};

/// The leaks are the parts, apart from each other, of the cheapest cut between the starts and the exits. Anchors that
/// are to be `kept` are cut only if nothing else will do. Leaks into volumes come first, and a fall counts only if it
/// remains once they are closed.
std::vector<Leak> findLeaks(const World& world, const Maze& maze, const std::set<AnchorRef>& kept = {});

} // namespace piton
