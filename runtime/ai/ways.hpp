// The moves that a route may be made of, found from the graphs and the rules. All are in the world as it is now, but
// are returned in the local space of their bodies.
#pragma once
#include "runtime/ai/offers.hpp"

namespace piton {

/// Whether it is known where a step ends. If not, `rehearse` finds out.
inline bool hasKnownEnd(const RouteStep& step) {
    return step.to.mode != Mode::Air;
}
inline RouteStep untried(RouteStep step) {
    step.to = {.mode = Mode::Air};
    step.anchor = step.from.anchor;
    step.seconds = 0;
    return step;
}

RoutePlace toLocal(const Env& env, const RoutePlace& place);
RoutePlace toWorld(const Env& env, const RoutePlace& place);

/// The moves that start on the ground at an anchor: onto it, over it, and off the top behind it.
std::vector<RouteStep> waysFromGroundAt(const Env& env, const Placed& anchor);
/// The moves that start on an anchor. A zip line has none of its own, since they depend on where it is taken.
std::vector<RouteStep> waysFromAnchor(const Env& env, const Placed& anchor);
/// Steps off an edge near this place in the world, in each of eight directions.
std::vector<RouteStep> waysOffGround(const Env& env, const RoutePlace& ground);
/// Those from one place on an anchor.
std::vector<RouteStep> waysFromPosition(const Env& env, const PlacedPosition& position);
/// A run off the edge that lies just ahead of this place in the world, and a jump from it.
std::vector<RouteStep> waysOffEdge(const Env& env, const RoutePlace& ground);
/// Those from places along a navmesh's outline that are within a box, and the ways onto climbable walls there.
std::vector<RouteStep> waysOffEdges(const Env& env, std::span<const WalkEdge> edges, const Box& within);
/// From a place in the world on a climbable wall.
std::vector<RouteStep> waysFromWall(const Env& env, const RoutePlace& at);

inline constexpr double kRehearsalRate = 60; ///< Steps in a second.
enum class Rehearsal : std::uint8_t {
    Fails, ///< It ends nowhere, or after too deep a fall.
    Lands,
    TakesHold, ///< It catches an anchor or mantles, which another character's claim can prevent.
};
/// Has a character of its own play the step, and fills in its end.
Rehearsal rehearse(const Context& context, RouteStep& step);

} // namespace piton
