#include "authoring/import/skin.hpp"

namespace piton {
namespace {

struct PosedJoint {
    Affine pose;      ///< From the mesh as it was bound to the mesh at rest, in the frame of the mesh's node.
    int carrier = -1; ///< The nearest animated node at or above the joint, or -1 where it never moves.
};

struct PosedVertex {
    Float3 point;
    int carrier = -1;
    bool isRigid = true; ///< False where its joints move apart.
    bool isMirrored = false;
};

Affine worldOf(const Model& model, std::size_t node) {
    Affine world;
    for (int at = int(node); at >= 0; at = model.nodes[std::size_t(at)].parent)
        world = model.nodes[std::size_t(at)].local * world;
    return world;
}

/// The bones alone say where a skin is, so their poses undo the transform of the mesh's own node.
std::vector<PosedJoint> poseJoints(const Model& model, std::size_t node, std::span<const Bind> binds) {
    const Affine toNode = worldOf(model, node).inverted();
    std::vector<PosedJoint> joints;
    for (const Bind& bind : binds) {
        int carrier = int(bind.node);
        while (carrier >= 0 && !model.nodes[std::size_t(carrier)].isAnimated())
            carrier = model.nodes[std::size_t(carrier)].parent;
        joints.push_back({toNode * worldOf(model, bind.node) * bind.unbind, carrier});
    }
    return joints;
}

PosedVertex poseVertex(const Float3& point, std::span<const Influence> influences, std::span<const PosedJoint> joints) {
    // Weights in bytes do not sum to 1 exactly, and a weight painter leaves specks.
    constexpr double kRigidFraction = 0.99;
    Vec3 sum;
    double total = 0;
    const Influence* strongest = nullptr;
    for (const Influence& influence : influences) {
        if (influence.joint >= joints.size()) continue;
        sum += joints[influence.joint].pose.point(widened(point)) * influence.weight;
        total += influence.weight;
        if (!strongest || influence.weight > strongest->weight) strongest = &influence;
    }
    if (!strongest) return {point};
    const PosedJoint& main = joints[strongest->joint];
    double carried = 0;
    for (const Influence& influence : influences)
        if (influence.joint < joints.size() && joints[influence.joint].carrier == main.carrier)
            carried += influence.weight;
    return {narrowed(sum / total), main.carrier, carried >= kRigidFraction * total, main.pose.determinant() < 0};
}

/// Sorts a mesh's faces and lines by the bone that carries them.
class Parts {
public:
    Parts(const ModelMesh& whole, std::span<const PosedVertex> posed) : m_whole(whole), m_posed(posed) {
        for (std::size_t i = 0; i + 2 < whole.triangles.size(); i += 3)
            addTriangle({whole.triangles[i], whole.triangles[i + 1], whole.triangles[i + 2]});
        for (const std::uint32_t end : whole.lines) {
            ModelMesh& still = partOn(-1);
            still.lines.push_back(addVertex(still, end));
            losesMotion = losesMotion || posed[end].carrier >= 0;
        }
    }

    std::map<int, ModelMesh> byCarrier; ///< What moves rigidly with no bone is under -1.
    bool bends = false;                 ///< Whether some triangles among that should move too.
    bool losesMotion = false;           ///< Whether some lines should.

private:
    ModelMesh& partOn(int carrier) {
        const auto [entry, isNew] = byCarrier.try_emplace(carrier);
        if (isNew)
            entry->second = {.name = m_whole.name,
                             .material = m_whole.material,
                             .colour = m_whole.colour,
                             .properties = m_whole.properties,
                             .bone = carrier};
        return entry->second;
    }

    std::uint32_t addVertex(ModelMesh& part, std::uint32_t vertex) const {
        part.vertices.push_back(m_posed[vertex].point);
        return std::uint32_t(part.vertices.size() - 1);
    }

    void addTriangle(std::array<std::uint32_t, 3> corners) {
        const PosedVertex& first = m_posed[corners[0]];
        const bool isRigid = std::all_of(corners.begin(), corners.end(), [&](std::uint32_t i) {
            return m_posed[i].isRigid && m_posed[i].carrier == first.carrier;
        });
        bends = bends || !isRigid;
        if (first.isMirrored) std::swap(corners[1], corners[2]);
        ModelMesh& part = partOn(isRigid ? first.carrier : -1);
        for (const std::uint32_t corner : corners) part.triangles.push_back(addVertex(part, corner));
    }

    const ModelMesh& m_whole;
    std::span<const PosedVertex> m_posed;
};

ModelMesh bendingMesh(ModelMesh mesh, const Skin& skin, std::span<const PosedVertex> posed) {
    mesh.skin = {skin.binds, mesh.vertices, skin.influences};
    for (std::vector<Influence>& influences : mesh.skin.influences)
        std::erase_if(influences, [&](const Influence& i) { return i.joint >= skin.binds.size() || !(i.weight > 0); });
    std::ranges::transform(posed, mesh.vertices.begin(), &PosedVertex::point);
    for (std::size_t i = 0; i + 2 < mesh.triangles.size(); i += 3)
        if (posed[mesh.triangles[i]].isMirrored) std::swap(mesh.triangles[i + 1], mesh.triangles[i + 2]);
    mesh.look = {};
    return mesh;
}

} // namespace

void addSkinnedMesh(Model& model, std::size_t node, const ModelMesh& mesh, const Skin& skin) {
    const std::vector<PosedJoint> joints = poseJoints(model, node, skin.binds);
    std::vector<PosedVertex> posed;
    posed.reserve(mesh.vertices.size());
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i)
        posed.push_back(poseVertex(mesh.vertices[i], skin.influences[i], joints));
    Parts parts(mesh, posed);
    if (parts.bends) parts.byCarrier = {{-1, bendingMesh(mesh, skin, posed)}};
    if (parts.losesMotion && !parts.bends)
        model.warnings.push_back(
            "'" + model.nodes[node].name +
            "': its loose edges are skinned, and stay as they are at the first key. Parent them to a bone.");
    for (auto& [carrier, part] : parts.byCarrier) {
        model.nodes[node].meshes.push_back(std::uint32_t(model.meshes.size()));
        model.meshes.push_back(std::move(part));
    }
}

} // namespace piton
