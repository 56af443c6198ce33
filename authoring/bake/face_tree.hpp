// An index of a mesh's faces. No query result depends on how it was built.
#pragma once
#include "authoring/bake/box_index.hpp"
#include "authoring/bake/geometry.hpp"

namespace piton {

class FaceTree {
public:
    /// An item of the index is a face's index. With this bit set, it includes the next face too.
    static constexpr std::uint32_t kPair = 0x40000000;

    /// Borrows the faces.
    explicit FaceTree(std::span<const Face> faces, const Jobs& jobs = {});

    /// Calls `visit(face, index)` for at least the faces that meet a box, in no order that may be relied on.
    template <class Visit>
    void nearBox(const Box& box, const Visit& visit) const {
        m_index.search(box, [&](std::uint32_t item) { forFacesOf(item, visit); });
    }

    /// The same for just the faces whose own boxes meet it.
    template <class Visit>
    void inBox(const Box& box, const Visit& visit) const {
        nearBox(box, [&](const Face& face, std::uint32_t index) {
            if (box.meets(face.triangle().bounds())) visit(face, index);
        });
    }

    /// Calls `visit(face, index)` for at least the faces that a segment crosses.
    template <class Visit>
    void alongSegment(const Vec3& from, const Vec3& motion, const Visit& visit) const {
        m_index.alongSegment(from, motion, [&](std::uint32_t item) { forFacesOf(item, visit); });
    }

    /// Calls `visit(face)` for at least the faces in a region. It may shrink the region, and then returns true.
    template <class Visit>
    void inRegion(const Region& region, const Visit& visit) const {
        m_index.inRegion(region, [&](std::uint32_t item) { return shrinksFor(item, visit); });
    }

    /// The same, for a wide region that shrinks towards `start`: what is nearest to that comes first.
    template <bool IsSwept, class Visit>
    void nearestFirst(const Box& start, const Region& region, const Visit& visit) const {
        m_index.nearestFirst<IsSwept>(start, region, [&](std::uint32_t item) { return shrinksFor(item, visit); });
    }

private:
    template <class Visit>
    void forFacesOf(std::uint32_t item, const Visit& visit) const {
        const std::uint32_t first = item & (kPair - 1);
        const std::uint32_t last = first + bool(item & kPair);
        for (std::uint32_t face = first; face <= last; ++face) visit(m_faces[face], face);
    }

    template <class Visit>
    bool shrinksFor(std::uint32_t item, const Visit& visit) const {
        bool shrinks = false;
        forFacesOf(item, [&](const Face& face, std::uint32_t) { shrinks |= visit(face); });
        return shrinks;
    }

    std::span<const Face> m_faces;
    BoxIndex m_index;
};

} // namespace piton
