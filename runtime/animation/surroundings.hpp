// A character's contacts in its own frame, and the solids that they imply.
#pragma once
#include "piton/contacts.hpp"
#include "runtime/animation/bones.hpp"

namespace piton {

Contacts inFrame(const Transform& frame, Contacts contacts);

/// What is climbed, as slabs that are endless to the sides and downwards. A move over a lip also has the
/// floor on either side.
class Walls {
public:
    Walls(Mode mode, const Contacts& contacts);
    /// Adds a wall that a ray meets, as beside a climber in a corner. `place` is the character's.
    void feel(const CollisionWorld& world, const Transform& place, const Vec3& from, const Vec3& way);

    bool isEmpty() const { return m_count == 0; }
    /// The shortest move that takes a ball out of them.
    Vec3 pushOut(const Vec3& centre, double radius) const { return pushOutOf(m_count, centre, radius); }
    /// The same without the walls that were felt, of which the capsule keeps the trunk clear.
    Vec3 pushTrunkOut(const Vec3& centre, double radius) const { return pushOutOf(m_count - m_felt, centre, radius); }

private:
    Vec3 pushOutOf(std::size_t slabs, const Vec3& centre, double radius) const;

    struct Slab {
        Transform edge; ///< The origin is on the edge between its front and its top, and +Z is out of the front.
        double depth = Box::kHuge;
        double top = 0; ///< Above that origin.
    };
    std::array<Slab, 4> m_slabs;
    std::size_t m_count = 0, m_felt = 0;
    double m_nearFloor = -Box::kHuge, m_farFloor = -Box::kHuge;
};

} // namespace piton
