// Turns a graph's links and actions into something that the bot can play. The proof plays them all, and routes are
// made of them.
#pragma once
#include "authoring/routes/bot.hpp"

namespace piton {

/// One move that a graph offers: where it starts, the input to give, and where it should end.
struct Offer {
    MoveKind move = MoveKind::Reach;
    AnchorRef anchor; ///< The anchor that the move ends on; failing that, the one it starts from or crosses.
    RestingPlace from;
    RestingPlace to;
    Trick trick;
};

RestingPlace placeOn(const Env& env, const PlacedPosition& position);

/// A link, taken at this distance along its anchor. `env` must have only the link's body, at rest. Gives nothing if an
/// anchor of the link is missing.
std::optional<Offer> offerOfLink(const Env& env, GraphKey key, const cooked::Link& link, double along);
/// A ledge's mantle or vault, started from the ground or from a hang.
Verdict<Offer> offerOfAction(const Env& env, const Placed& anchor, Actions action, double along, bool fromGround);

/// Whether a trick ended where it should.
bool fulfils(const Landing& landing, const Offer& offer, const Tuning& tuning);

} // namespace piton
