// Following a lip that no graph has, so that it can be hung from. The rules that judge it are the baker's.
#pragma once
#include "runtime/rules/hold.hpp"

namespace piton {

/// The point of a lip on this body that fingers hold, within kHand of `guess`. `normal` is level.
std::optional<Hit> feelLip(const Env& env, BodyId body, const Vec3& guess, const Vec3& normal);
/// The same under either hand, or between the two, at a position on a live lip.
std::optional<Hit> feelUnderHands(const Env& env, const PlacedPosition& position);

/// The ledge or hold that the baker would make of a lip that probes found, as near to `towards` as it leads within a
/// few strides. Nothing if it would make none, or the designer or the game forbids it.
std::optional<Placed> liveAnchorOn(const Env& env, const Ledge& lip, const Vec3& towards);

/// The same place on the live lip that runs on from one end of a ledge: its end if `way` is 1, or its start if it is
/// -1. `way` comes back as the way to go on the new one. A baked ledge runs on only into a lip that has no anchor.
std::optional<PlacedPosition> lipBeyond(const Env& env, const Placed& anchor, double& way);

/// The same place on an anchor of a graph, of this stance and at most `within` metres away.
std::optional<PlacedPosition> anchorAt(const Env& env, const AnchorPoint& at, Stance stance, double within);

} // namespace piton
