// Where the bodies go, so that a try can be timed, and only those near it are moved.
#pragma once
#include "runtime/explore/dice.hpp"
#include "runtime/explore/grid.hpp"

#include "piton/explore.hpp"

#include <unordered_map>

namespace piton::explore {

struct Track {
    const ExploreBody* body = nullptr;
    std::vector<Transform> poses; ///< At even times, from the start of its animation to the end.
    Box sweep;

    bool moves() const { return body->seconds > 0; }
    double clockOf(std::size_t pose) const {
        return moves() ? body->seconds * double(pose) / double(poses.size() - 1) : 0;
    }
    /// How far into its animation it is.
    double phaseAt(double clock) const {
        return body->loops ? std::fmod(clock, body->seconds) : std::min(clock, body->seconds);
    }
    const Transform& poseAt(double clock) const {
        return poses[moves() ? std::size_t(std::lround(phaseAt(clock) / body->seconds * double(poses.size() - 1))) : 0];
    }
};

class Bodies {
public:
    /// Borrows the bodies.
    Bodies(std::span<const ExploreBody> bodies, Playground& playground);

    std::span<const Track> tracks() const { return m_tracks; }
    /// Null for the static level.
    const Track* find(BodyId id) const;
    /// Those whose sweep meets a box, in a fixed order.
    std::vector<const Track*> near(const Box& box) const;

private:
    std::vector<Track> m_tracks; ///< By id.
    std::unordered_map<Key, std::vector<const Track*>> m_byColumn;
};

} // namespace piton::explore
