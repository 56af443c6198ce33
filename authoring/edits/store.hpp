// Turns places in the level into entries of the edits, stored on the node that they lie on, so that they move with it.
#pragma once

#include "authoring/bake/fit.hpp"
#include "authoring/collision/terrain.hpp"
#include "authoring/import/edit_frames.hpp"

namespace piton {

/// The space that an entry is stored in: that of a node, a mesh or the level.
struct StoredFrame {
    EditFrame name;
    Affine fromLevel;
    std::string body; ///< Set only if it is not the node's own body, as for a part of a skinned mesh.
};

/// That of the nearest node. With `everyInstance`, that of its mesh.
StoredFrame storedFrameAt(const Terrain& terrain, Vec3 point, bool everyInstance = false);

/// That of the node whose lip this is.
StoredFrame frameUnder(const Terrain& terrain, const AnchorPoint& lip, bool everyInstance = false);

/// A curve in a node's own coordinates; see `storedPoint`.
Curve storedCurve(Curve inLevel, const Affine& fromLevel);

/// Selects the baked anchor, or the part of one, that runs along this line in level space.
Selector selectorAlong(const Terrain& terrain, const Line& line, bool everyInstance = false);

/// "STEM-1", or the first higher number that no anchor or entry has.
std::string unusedId(const std::string& stem, const GraphDoc& graph, const Edits& edits);

} // namespace piton
