// The collision of bodies that bend, on top of a physics engine's, which has everything else.
#pragma once
#include "authoring/import/bending_skin.hpp"
#include "piton/triangles.hpp"

namespace piton {

/// Each thread needs its own.
class SkinnedWorld final : public CollisionWorld, public Bending {
public:
    /// Borrows the engine's collision.
    explicit SkinnedWorld(const CollisionWorld& rigid) : m_rigid(rigid), m_faces(m_skins) {}

    /// Borrows the skin. It starts absent.
    void add(BodyId id, const BendingSkin& skin, const Transform& rest);
    void setPresent(BodyId id, bool isPresent);
    /// `state` is that of the body as a whole. Its velocities are those over the `step` before.
    void pose(BodyId id, const BodyState& state, double seconds, double step);

    std::optional<Hit> raycast(const Vec3& from, const Vec3& to, Probe probe) const override;
    std::optional<Hit> sweep(const Capsule& capsule, const Vec3& motion) const override;
    std::optional<Contact> overlap(const Capsule& capsule) const override;
    std::optional<BodyState> body(BodyId id) const override;
    bool canClimb(BodyId id) const override { return m_skins.contains(id) || m_rigid.canClimb(id); }
    std::optional<std::size_t> findBodies(const Vec3& low, const Vec3& high, std::span<BodyId> found) const override;
    bool gatherTriangles(const Vec3& low, const Vec3& high, std::vector<Vec3>& corners) const override {
        return m_rigid.gatherTriangles(low, high, corners);
    }

    double reachOf(BodyId id) const override;
    BodyState stateAt(BodyId id, const Vec3& point) const override;

private:
    struct Skin {
        const BendingSkin* mesh;
        Transform rest;
        SkinPose now, before;
        BodyState whole;
        double step = 0;
        bool isPresent = false;
        mutable std::optional<double> reach{};
    };
    using Skins = std::map<BodyId, Skin>;

    class Faces final : public TriangleWorld {
    public:
        explicit Faces(const Skins& skins) : m_all(skins) {}
        void findTriangles(const Vec3& low, const Vec3& high, Probe probe, TriangleSink& sink) const override;

    private:
        const Skins& m_all;
    };

    const CollisionWorld& m_rigid;
    Skins m_skins;
    Faces m_faces;
};

/// The state of what has gone from one pose to the next in `step` seconds. The velocity is exact at the point `probe`
/// of its local space: its origin may be far away and swing through a wide arc, which a straight line matches badly.
BodyState stateBetween(const Transform& before, const Transform& now, double step, const Vec3& probe);

} // namespace piton
