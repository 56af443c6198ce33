// Each thing that a graph offers, as a place to start, the input to give, and the place to end. The proof plays them
// all, and routes are made of them.
#pragma once
#include "authoring/routes/bot.hpp"

namespace piton {

struct Offer {
    MoveKind move = MoveKind::Reach;
    AnchorRef anchor; ///< The one that it leads to, or else starts from or crosses.
    RestingPlace from, to;
    Trick trick;
};

RestingPlace placeOn(const Env& env, const PlacedPosition& hold);

/// A link, taken at this place along its anchor. `env` has the link's frame alone, at rest. Nothing where its anchors
/// are gone.
std::optional<Offer> offerOfLink(const Env& env, GraphKey key, const cooked::Link& link, double along);
/// A ledge's mantle or vault, from a hang where it has one, else from the ground.
Verdict<Offer> offerOfAction(const Env& env, const Placed& anchor, Actions action, double along, bool fromGround);

/// Whether a trick ended where it should.
bool fulfils(const Landing& landing, const Offer& offer, const Tuning& tuning);

} // namespace piton
