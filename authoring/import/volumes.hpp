// The volumes of the edits as shapes in the level, and the invisible walls among them as collision.
#pragma once
#include "authoring/import/level.hpp"

namespace piton {

/// An upright prism in level space, with any body at rest.
struct Volume {
    std::string id, body;
    VolumeKind kind = VolumeKind::NoClimb;
    int line = 0;
    std::vector<Vec3> outline; ///< Round its bottom, with the inside to the left as seen from above.
    double top = 0;
    std::optional<NoClimbBox> box{}; ///< If it was given as one.

    double bottom() const { return outline.front().y; }
    bool holds(const Vec3& point) const;
    Box bounds() const;
    /// A closed surface that faces outwards.
    std::vector<Triangle> triangles() const;
    /// Boxes that fill it, to within a hand's width at a slanting side.
    std::vector<NoClimbBox> boxes() const;
};

Volume volumeOf(const VolumeEdit& edit, const Affine& toLevel = {});
/// One for each instance. None if its node is gone.
std::vector<Volume> volumesOf(const VolumeEdit& edit, const Level& level);
std::vector<Volume> volumesOf(std::span<const VolumeEdit> edits, const Level& level);

/// Adds the faces of the solid ones, as parts that only block. The level's bounds stay as they are.
void addSolids(Level& level, std::span<const VolumeEdit> edits);

} // namespace piton
