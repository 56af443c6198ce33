// The collision world that the baker runs the rules on: one group of a level, alone and at rest.
#pragma once
#include "authoring/bake/face_tree.hpp"
#include "piton/collision.hpp"

namespace piton {

class MeshWorld : public CollisionWorld {
public:
    /// Borrows the group. Where there is a `faster` world with the same faces, that answers the rays, sweeps and
    /// overlaps.
    explicit MeshWorld(const Group& group, const Jobs& jobs = {}, const CollisionWorld* faster = nullptr);

    std::optional<Hit> raycast(const Vec3& from, const Vec3& to, Probe probe) const override;
    std::optional<Hit> sweep(const Capsule& capsule, const Vec3& motion) const override;
    std::optional<Contact> overlap(const Capsule& capsule) const override;
    std::optional<BodyState> body(BodyId id) const override;

    /// Casts rays in several directions. True if most of them leave more solids than they enter.
    bool isInsideSolid(const Vec3& point) const override;
    /// The first face along a segment, with its index.
    std::optional<std::pair<Hit, std::uint32_t>> pick(Vec3 from, Vec3 to) const;
    /// The nearest face within `reach`.
    std::optional<std::uint32_t> nearestFace(Vec3 point, double reach) const;

    const Group& group() const { return *m_group; }
    const FaceTree& tree() const { return m_tree; }

private:
    const Group* m_group;
    FaceTree m_tree;
    BodyId m_body;
    const CollisionWorld* m_faster;
};

/// A world for each group of some geometry, which it borrows.
struct MeshWorlds {
    /// `faster` is for the still level.
    explicit MeshWorlds(const Geometry& from, const Jobs& jobs = {}, const CollisionWorld* faster = nullptr);
    MeshWorlds(const MeshWorlds&) = delete;
    MeshWorlds& operator=(const MeshWorlds&) = delete;

    /// Null for a body that the level does not have.
    const MeshWorld* worldOf(std::string_view body) const;

    const Geometry& geometry;
    std::vector<MeshWorld> worlds;
};

} // namespace piton
