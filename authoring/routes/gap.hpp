// Which move a gap calls for, by the profile's limits alone. Whether anything is in the way takes a route.
#pragma once

#include "piton/profile.hpp"

#include <string>

namespace piton {

struct GapEnd {
    Vec3 point;
    bool isHold = false; ///< For the hands; else it is ground.
};

/// Such as "a leap crosses it", or "no move crosses it: the leap needs 1.7 m; climb.leapUp is 1.5".
std::string describeGap(const Tuning& tuning, const GapEnd& from, const GapEnd& to);

} // namespace piton
