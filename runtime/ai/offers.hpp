// Turns a graph's links and actions into manoeuvres. Routes are made of them, and `validate --play` plays them all.
// Places here are in the world as it is now.
#pragma once
#include "piton/route.hpp"
#include "runtime/character/actor.hpp"

namespace piton {

/// One move that a graph offers: where it starts, the input to give, and where it should end.
struct Offer {
    MoveKind move = MoveKind::Reach;
    AnchorRef anchor; ///< The anchor that the move ends on; failing that, the one it starts from or crosses.
    RoutePlace from;
    RoutePlace to;
    Manoeuvre manoeuvre;
};

RoutePlace placeOn(const Env& env, const PlacedPosition& position);
RoutePlace placeOf(const Actor& actor);
RoutePlace transformed(RoutePlace place, const Transform& transform);

/// A link, taken at this distance along its anchor. `env` must have only the link's body, at rest. Gives nothing if an
/// anchor of the link is missing.
std::optional<Offer> offerOfLink(const Env& env, GraphKey key, const cooked::Link& link, double along);
/// A ledge's mantle or vault, started from the ground or from a hang.
Verdict<Offer> offerOfAction(const Env& env, const Placed& anchor, Actions action, double along, bool fromGround);

/// About how long it takes.
double secondsOf(const Profile& profile, const Offer& offer);

/// What is worth trying from here, though no graph lists it: rides, swings, and leaps with no link.
std::vector<Manoeuvre> unlistedWaysOff(const Env& env, const PlacedPosition& position);
/// A run from a standstill, `runUp` metres from an edge.
Manoeuvre runOffEdge(const Tuning& tuning, const Vec3& way, double runUp, bool jumps, bool sprints = false);

/// From `begin` to `end`, both included, at most `spacing` apart.
std::vector<double> evenlyAlong(double begin, double end, double spacing);

} // namespace piton
