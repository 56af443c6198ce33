// Guesses what a node or mesh that the edits name is called now, for entries that have no sighting to find it by.
#pragma once

#include "authoring/collision/terrain.hpp"

namespace piton {

struct Renaming {
    EditFrame from;
    std::string to;
    bool isSure = false; ///< Enough to be applied with nobody looking.
};

/// The node or mesh that an orphaned edit is on, if that is why it does not fit.
std::optional<EditFrame> lostFrameOf(const Edits& edits, const Orphan& orphan, const Level& level);

/// The likeliest, by its name and by how well the entries lie on it. Nothing if none is likely.
std::optional<Renaming> likelyRenaming(const EditFrame& lost, const Edits& edits, const Terrain& terrain);
/// Those that are sure, for all the nodes and meshes that the edits name and the level lacks.
std::vector<Renaming> sureRenamings(const Edits& edits, const Terrain& terrain);

/// Changes the name in every entry that has it.
void applyRenaming(Edits& edits, const Renaming& renaming);

} // namespace piton
