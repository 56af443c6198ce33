// How a node's transform changes over time.
#pragma once
#include "runtime/geometry/affine.hpp"

#include <map>
#include <string>
#include <vector>

namespace piton {

template <class Value>
struct Keyframe {
    double seconds = 0;
    Value value;
};

/// Keys in order of time, with straight lines between them. Two keys at one time make a jump.
struct Motion {
    Affine before; ///< A fixed transform between the parent and the keys, such as the offset of a pivot.
    std::vector<Keyframe<Vec3>> positions; ///< Each of the three lists has at least one key.
    std::vector<Keyframe<Quat>> rotations;
    std::vector<Keyframe<Vec3>> scales;
    Affine after; ///< A fixed transform between the keys and the node's meshes.

    Affine at(double seconds) const;
    double duration() const;
    /// Exporters write keys for nodes that never move, so only a change of position or rotation counts.
    bool moves() const;
    bool changesScale() const;
};

/// One of a file's animations.
struct Take {
    std::string name;
    std::map<std::size_t, Motion> motions; ///< By node.
};

} // namespace piton
