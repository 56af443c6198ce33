// Finds the anchors that a hand edit refers to, in a level that may have changed since the edit was made.
#pragma once
#include "authoring/bake/fit.hpp"
#include "authoring/edits/anchor_set.hpp"
#include "authoring/import/level.hpp"

namespace piton {

/// How many metres an anchor may have moved from an edit's `at` or `span`.
inline constexpr double kEditReach = 0.25;

/// One place where an edit applies. An edit in level space or on a node has one; an edit on a mesh has one for each
/// node that uses the mesh.
struct Instance {
    Affine toLevel;
    const LevelNode* node = nullptr;
};
std::vector<Instance> instancesOf(const EditFrame& frame, const Level& level);

Selector inLevelSpace(Selector selector, const Affine& toLevel);
Curve inLevelSpace(Curve curve, const Affine& toLevel);

/// The anchor with the selector's id if it still exists, else the nearest to `at`. The selector must be in level space.
std::optional<std::size_t> findAnchor(const AnchorSet& anchors, const Selector& selector);

/// Cuts the anchors that lie partly along a span or inside a box, so that each is wholly in or wholly out, and gives
/// the indices of those that are in.
std::vector<std::size_t> isolateSpan(AnchorSet& anchors, const Selector& selector, const Tuning& tuning);
std::vector<std::size_t> isolateBox(AnchorSet& anchors, const NoClimbBox& box, const Tuning& tuning);

} // namespace piton
