#include "authoring/bake/face_tree.hpp"

namespace piton {
namespace {

FloatBox extentOf(const Face& face) {
    const auto at = [&](std::size_t i) {
        return lanesOf(face.corners[i][0], face.corners[i][1], face.corners[i][2], 0);
    };
    return {lesserOf(lesserOf(at(0), at(1)), at(2)), greaterOf(greaterOf(at(0), at(1)), at(2))};
}

/// The two halves of a quad have much the same box, so they are one item. That nearly halves the tree.
BoxIndex indexOfFaces(std::span<const Face> faces, const Jobs& jobs) {
    constexpr float kMostGrowth = 0.8F; // The joint box's area over the sum of the two. For equal boxes it is 0.5.
    std::vector<FloatBox> extents;
    std::vector<std::uint32_t> items;
    extents.reserve(faces.size());
    items.reserve(faces.size());
    for (std::uint32_t face = 0; face < faces.size();) {
        const FloatBox own = extentOf(faces[face]);
        const FloatBox next = extentOf(faces[face + (face + 1 < faces.size())]);
        FloatBox both = own;
        both.add(next);
        const bool isPair =
            face + 1 < faces.size() && both.halfSurface() <= kMostGrowth * (own.halfSurface() + next.halfSurface());
        extents.push_back(isPair ? both : own);
        items.push_back(isPair ? face | FaceTree::kPair : face);
        face += isPair ? 2 : 1;
    }
    return {extents, items, jobs};
}

} // namespace

FaceTree::FaceTree(std::span<const Face> faces, const Jobs& jobs)
    : m_faces(faces), m_index(indexOfFaces(faces, jobs)) {}

} // namespace piton
