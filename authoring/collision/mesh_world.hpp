// The collision world that the baker runs the rules on: one group of a level, alone and at rest.
#pragma once
#include "authoring/collision/face_tree.hpp"
#include "piton/collision.hpp"

namespace piton {

class MeshWorld : public CollisionWorld {
public:
    /// Borrows the group.
    explicit MeshWorld(const Group& group);

    std::optional<Hit> raycast(const Vec3& from, const Vec3& to, Probe probe) const override;
    std::optional<Hit> sweep(const Capsule& capsule, const Vec3& motion) const override;
    std::optional<Contact> overlap(const Capsule& capsule) const override;
    std::optional<BodyState> body(BodyId id) const override;

    /// Whether most ways out from here leave more solids than they enter.
    bool isInsideSolid(Vec3 point) const;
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
};

/// A level with a world for each of its groups. It is costly to make and never changes, so it is shared.
struct Terrain {
    explicit Terrain(Level from);
    Terrain(const Terrain&) = delete;
    Terrain& operator=(const Terrain&) = delete;

    /// Null for a body that the level does not have.
    const MeshWorld* worldOf(std::string_view body) const;

    const Level level;
    std::vector<MeshWorld> worlds;
};

} // namespace piton
