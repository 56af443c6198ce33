// A body whose surface bends with its bones. It is baked as it stands at the first key.
#pragma once
#include "authoring/bake/box_index.hpp"
#include "authoring/import/model.hpp"
#include "runtime/geometry/triangle.hpp"

namespace piton {

/// Points are in the level's space. Once it is sealed it never changes, so threads share it.
class BendingSkin {
public:
    /// `root` leads from the file's space to the level's.
    BendingSkin(std::shared_ptr<const Model> model, const Affine& root) : m_model(std::move(model)), m_root(root) {}

    /// `world` places the mesh in the level. What has no bones of its own moves with the node `carrier`.
    void add(const ModelMesh& mesh, const Affine& world, std::size_t carrier, std::uint32_t part);
    void seal();

    /// How long the animation of its bones runs, and whether they all end as they began.
    double animationSeconds() const { return m_seconds; }
    bool loops() const;

    /// A point of the surface, with its weights for the corners of its face.
    struct Place {
        std::uint32_t face = 0;
        std::array<double, 3> weights{1, 0, 0};
        Vec3 point;
    };
    /// The place that is nearest to a point, at rest.
    Place placeNear(const Vec3& point) const;

private:
    friend class SkinPose;
    struct Joint {
        Bind bind;
        Affine rest{}; ///< From the space that its vertices were bound in.
        Box bound{};   ///< Of those vertices.
    };
    struct Vertex {
        Vec3 rest, bound;
        std::vector<Influence> influences;
    };
    struct Face {
        std::array<std::uint32_t, 3> corners;
        std::uint32_t part = 0;
    };
    /// A run of faces that lie together, and the bounds of their vertices for each joint that moves any.
    struct Cluster {
        std::size_t first = 0, end = 0;
        std::map<std::uint32_t, Box> bounds{};
    };

    Affine poseOf(const Bind& bind, double seconds) const;
    Triangle restOf(const Face& face) const;

    std::shared_ptr<const Model> m_model;
    Affine m_root;
    double m_seconds = 0;
    std::vector<Joint> m_joints;
    std::vector<Vertex> m_vertices;
    std::vector<Face> m_faces;
    std::vector<Cluster> m_clusters;
    std::optional<BoxIndex> m_index; ///< Of the faces at rest.
};

/// A skin at one moment. It works out only what is asked for, so each thread needs its own.
class SkinPose {
public:
    /// Borrows the skin.
    explicit SkinPose(const BendingSkin& skin, double seconds = 0);

    void setTime(double seconds);
    /// The rigid motion that takes a place, and what is close to it, from rest to where it is now.
    Transform motionAt(const BendingSkin::Place& place) const;
    /// No point of the skin is further than this from where the rigid `motion` would have taken it.
    double strayFrom(const Transform& motion) const;
    const Box& bounds() const;
    /// Visits at least the faces that meet the box, each with the index of its part.
    void forEachFaceIn(const Box& box, const std::function<void(const Triangle&, std::uint32_t)>& visit) const;

private:
    void poseJoints() const;
    const Vec3& vertexAt(std::uint32_t index) const;

    const BendingSkin* m_skin;
    double m_seconds;
    mutable std::vector<Affine> m_joints; ///< Empty until they are needed.
    mutable std::vector<Quat> m_turns;    ///< Of each joint from its rest.
    mutable Box m_bounds;
    mutable std::vector<Box> m_clusters; ///< Empty until they are needed.
    /// Each vertex, with the time that it was worked out for.
    mutable std::vector<std::pair<double, Vec3>> m_vertices;
};

} // namespace piton
