// Tells which of some anchors runs through a point.
#pragma once
#include "authoring/bake/box_index.hpp"
#include "authoring/bake/fit.hpp"
#include "runtime/document/graph_doc.hpp"

namespace piton {

/// Whether an anchor, whose nearest place is `there`, runs through `at`: beside it and not beyond its end, and on the
/// same side of the wall.
bool runsThrough(const AnchorPoint& there, double length, const AnchorPoint& at, const AnchorType& type);

class AnchorFinder {
public:
    /// Borrows the anchors and the profile.
    AnchorFinder(std::span<const AnchorDoc> anchors, const Profile& profile);

    /// The nearest of this stance that runs through the point, or null.
    const AnchorDoc* at(const AnchorPoint& at, Stance stance) const;
    const Line& lineOf(const AnchorDoc& anchor) const { return m_lines[std::size_t(&anchor - m_anchors.data())]; }

private:
    std::span<const AnchorDoc> m_anchors;
    const Profile& m_profile;
    std::vector<Line> m_lines;
    BoxIndex m_index;
};

} // namespace piton
