// Looking for ledges to hang from that no graph has. Each one is handed on as a Placed, so that the rules for getting
// onto an anchor apply to it unchanged.
#pragma once
#include "runtime/rules/transition.hpp"

namespace piton {

/// A look in one direction for a lip between two heights.
struct LipLook {
    Vec3 from; ///< In the open. Its height does not count.
    Vec3 facing;
    double reach = 0;
    double low = 0, high = 0;
};

/// The live ledge or hold that a look finds, as near to `towards` as it leads. Nothing where a graph has one there.
std::optional<Placed> findLiveAnchor(const Env& env, const LipLook& look, const Vec3& towards);
/// The one at `point`, seen from the side of `normal`; or from any side if that is zero.
std::optional<Placed> liveAnchorAt(const Env& env, const Vec3& point, const Vec3& normal);

/// Those that a character might reach, leap to or go round a corner to, in the direction that it wishes.
void forEachLiveTarget(const Env& env, const PlacedPosition& from, const HangPose& hangPose, const Wish& wish,
                       Visitor<Placed> visit);

} // namespace piton
