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
    std::optional<std::size_t> volume;    ///< Nothing for a fall out of the world.
    std::set<std::size_t> furtherVolumes; ///< The others that it leads into.
    Vec3 at;                              ///< Where it is best closed.
    std::vector<Breach> breaches;         ///< None if walks and drops lead there.
    bool needsGone = false;               ///< It is open only while some body is gone.
    std::vector<Vec3> exits{};            ///< If there is no breach: where the feet get out.
    std::vector<std::uint32_t> links;     ///< From the breach, or else the last, to the way out.
};

/// The leaks are the parts, apart from each other, of the cheapest cut between the starts and the exits. The explorer
/// is sent against that cut until it finds no more ways across, so that one leak hides no other. Anchors that are to be
/// `kept` are cut only if nothing else will do. The first goals must be those of `bounds`. A fall counts only if it
/// remains once the leaks into those are closed.
std::vector<Leak> findLeaks(Exploration& exploration, std::span<const Bound> bounds,
                            const std::set<AnchorRef>& kept = {});

/// From a start through the leak; or, if that cannot be played again, by any way to the same end.
Way playLeak(Exploration& exploration, const Leak& leak);

} // namespace piton
