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
/// Those from one place on it.
std::vector<RouteStep> waysFromPosition(const Env& env, const PlacedPosition& position);

/// Has a character of its own play the step, and fills in its end. False if it ends nowhere, or after too deep a fall.
bool rehearse(const Context& context, RouteStep& step);

} // namespace piton
