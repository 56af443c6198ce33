// Keeps the edits in place through an export that renames nodes, applies their transforms, or joins or splits them.
#pragma once
#include "authoring/import/level.hpp"

namespace piton {

/// Records where each node that the edits name is now. What is known of a node that has gone is kept.
void noteSightings(Edits& edits, const Level& level);
bool hasSightings(Edits edits);
/// For comparing what two sets of edits say.
Edits withoutSightings(Edits edits);

/// Where geometry is still where it was last seen, puts its entries on the node that has it now, at the same place in
/// the level. An entry whose node has really moved is left to follow it. The level needs only its nodes.
void followSightings(Edits& edits, const Level& level);

/// The share of two names' letters that they have in common, in order.
double likenessOf(std::string_view first, std::string_view second);

} // namespace piton
