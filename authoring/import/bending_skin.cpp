#include "authoring/import/bending_skin.hpp"

namespace piton {
namespace {

Box boxThrough(const Affine& map, const Box& box) {
    Box moved;
    for (int i = 0; i < 8 && !box.empty(); ++i) moved.add(map.point(box.corner(i)));
    return moved;
}

/// The weights of a triangle's corners that give its nearest point.
std::array<double, 3> nearestWeights(const Triangle& t, const Vec3& point) {
    const Vec3 normal = t.areaNormal();
    const double size = dot(normal, normal);
    const std::array<Vec3, 3> corners{t.a, t.b, t.c};
    std::array<double, 3> weights{};
    for (std::size_t i = 0; i < 3; ++i)
        weights[i] = dot(cross(corners[(i + 1) % 3] - point, corners[(i + 2) % 3] - point), normal) / size;
    if (weights[0] >= 0 && weights[1] >= 0 && weights[2] >= 0) return weights;
    double least = Box::kHuge;
    for (std::size_t i = 0; i < 3; ++i) {
        const std::size_t next = (i + 1) % 3;
        const double fraction = nearestFraction(corners[i], corners[next], point);
        const double gap = distance(point, mix(corners[i], corners[next], fraction));
        if (gap >= least) continue;
        least = gap;
        weights = {};
        weights[i] = 1 - fraction;
        weights[next] = fraction;
    }
    return weights;
}

} // namespace

Affine BendingSkin::poseOf(const Bind& bind, double seconds) const {
    Affine world = bind.unbind;
    for (int node = int(bind.node); node >= 0; node = m_model->nodes[std::size_t(node)].parent) {
        const ModelNode& bone = m_model->nodes[std::size_t(node)];
        world = (seconds > 0 ? bone.localAt(seconds) : bone.local) * world;
    }
    return m_root * world;
}

Triangle BendingSkin::restOf(const Face& face) const {
    return {m_vertices[face.corners[0]].rest, m_vertices[face.corners[1]].rest, m_vertices[face.corners[2]].rest};
}

void BendingSkin::add(const ModelMesh& mesh, const Affine& world, std::size_t carrier, std::uint32_t part) {
    const auto firstJoint = std::uint32_t(m_joints.size());
    const auto firstVertex = std::uint32_t(m_vertices.size());
    for (const Bind& bind : mesh.skin.binds) m_joints.push_back({bind});
    m_joints.push_back({{carrier, poseOf({carrier}, 0).inverted()}});
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        const Vec3 rest = world.point(widened(mesh.vertices[i]));
        Vertex vertex{rest, rest, {{std::uint32_t(mesh.skin.binds.size()), 1}}};
        if (i < mesh.skin.influences.size() && !mesh.skin.influences[i].empty())
            vertex = {rest, widened(mesh.skin.bound[i]), mesh.skin.influences[i]};
        float total = 0;
        for (const Influence& influence : vertex.influences) total += influence.weight;
        for (Influence& influence : vertex.influences)
            influence = {firstJoint + influence.joint, influence.weight / total};
        m_vertices.push_back(std::move(vertex));
    }
    // A mirrored node turns its faces inside out.
    const std::size_t second = world.determinant() < 0 ? 2 : 1;
    for (std::size_t i = 0; i + 2 < mesh.triangles.size(); i += 3) {
        const Face face{{firstVertex + mesh.triangles[i], firstVertex + mesh.triangles[i + second],
                         firstVertex + mesh.triangles[i + 3 - second]},
                        part};
        const Vec3 normal = restOf(face).areaNormal();
        if (isFinite(normal) && dot(normal, normal) > 0) m_faces.push_back(face);
    }
}

void BendingSkin::seal() {
    constexpr std::size_t kFacesInCluster = 16;
    const auto indexOf = [&](const std::vector<Face>& faces) {
        std::vector<Box> boxes;
        boxes.reserve(faces.size());
        for (const Face& face : faces) boxes.push_back(restOf(face).bounds());
        return BoxIndex(boxes);
    };
    // A tree lists faces that lie together one after another.
    std::vector<Face> sorted;
    indexOf(m_faces).search(Box::around({}, Box::kHuge), [&](std::uint32_t i) { sorted.push_back(m_faces[i]); });
    m_faces = std::move(sorted);
    m_index = indexOf(m_faces);
    for (std::size_t i = 0; i < m_faces.size(); ++i) {
        if (i % kFacesInCluster == 0) m_clusters.push_back({i, std::min(i + kFacesInCluster, m_faces.size())});
        for (const std::uint32_t corner : m_faces[i].corners)
            for (const Influence& influence : m_vertices[corner].influences) {
                m_clusters.back().bounds[influence.joint].add(m_vertices[corner].bound);
                m_joints[influence.joint].bound.add(m_vertices[corner].bound);
            }
    }
    for (Joint& joint : m_joints) {
        joint.rest = poseOf(joint.bind, 0);
        for (int node = int(joint.bind.node); node >= 0; node = m_model->nodes[std::size_t(node)].parent)
            m_seconds = std::max(m_seconds, m_model->nodes[std::size_t(node)].animationSeconds());
    }
}

bool BendingSkin::loops() const {
    constexpr double kLoopGap = 0.01; // In metres.
    return SkinPose(*this, m_seconds).strayFrom({}) < kLoopGap;
}

BendingSkin::Place BendingSkin::placeNear(const Vec3& point) const {
    constexpr double kFirstLook = 0.05; // In metres. Most points that are asked about lie on the surface.
    constexpr double kLastLook = 1e6;
    Place nearest{.point = point};
    double least = Box::kHuge;
    for (double range = kFirstLook; m_index && range < kLastLook; range = std::min(least, 4 * range)) {
        m_index->search(Box::around(point, range), [&](std::uint32_t face) {
            const Triangle t = restOf(m_faces[face]);
            const std::array<double, 3> w = nearestWeights(t, point);
            const Vec3 there = t.a * w[0] + t.b * w[1] + t.c * w[2];
            const double gap = distance(there, point);
            if (gap > least || (gap == least && m_faces[face].corners >= m_faces[nearest.face].corners)) return;
            least = gap;
            nearest = {face, w, there};
        });
        if (least <= range) break;
    }
    return nearest;
}

SkinPose::SkinPose(const BendingSkin& skin, double seconds)
    : m_skin(&skin), m_seconds(std::max(0.0, seconds)), m_vertices(skin.m_vertices.size(), {-1, {}}) {}

void SkinPose::setTime(double seconds) {
    seconds = std::max(0.0, seconds);
    if (seconds == m_seconds) return;
    m_seconds = seconds;
    m_joints.clear();
    m_clusters.clear();
}

void SkinPose::poseJoints() const {
    if (!m_joints.empty()) return;
    m_turns.clear();
    m_bounds = {};
    for (const BendingSkin::Joint& joint : m_skin->m_joints) {
        const Affine& now =
            m_joints.emplace_back(joint.bound.empty() ? joint.rest : m_skin->poseOf(joint.bind, m_seconds));
        m_turns.push_back(now.rigid().rotation * inverse(joint.rest.rigid().rotation));
        m_bounds.add(boxThrough(now, joint.bound));
    }
}

const Vec3& SkinPose::vertexAt(std::uint32_t index) const {
    auto& [seconds, point] = m_vertices[index];
    if (seconds == m_seconds) return point;
    seconds = m_seconds;
    point = {};
    const BendingSkin::Vertex& vertex = m_skin->m_vertices[index];
    for (const Influence& influence : vertex.influences)
        point += m_joints[influence.joint].point(vertex.bound) * influence.weight;
    return point;
}

Transform SkinPose::motionAt(const BendingSkin::Place& place) const {
    if (place.face >= m_skin->m_faces.size()) return {};
    poseJoints();
    Vec3 now;
    Quat sum{0, 0, 0, 0};
    for (std::size_t i = 0; i < 3; ++i) {
        const std::uint32_t corner = m_skin->m_faces[place.face].corners[i];
        now += vertexAt(corner) * place.weights[i];
        for (const Influence& influence : m_skin->m_vertices[corner].influences) {
            const Quat& q = m_turns[influence.joint];
            // Two quaternions stand for each turn. The one that is nearer to the others is added.
            const double share = std::copysign(place.weights[i] * influence.weight,
                                               q.x * sum.x + q.y * sum.y + q.z * sum.z + q.w * sum.w);
            sum = {sum.x + q.x * share, sum.y + q.y * share, sum.z + q.z * share, sum.w + q.w * share};
        }
    }
    const Quat turn = normalised(sum);
    return {now - rotate(turn, place.point), turn};
}

// A vertex is a blend of where its joints take it, so it strays no further than the corners of their boxes do.
double SkinPose::strayFrom(const Transform& motion) const {
    poseJoints();
    double farthest = 0;
    for (std::size_t i = 0; i < m_joints.size(); ++i) {
        const BendingSkin::Joint& joint = m_skin->m_joints[i];
        for (int corner = 0; corner < 8 && !joint.bound.empty(); ++corner) {
            const Vec3 point = joint.bound.corner(corner);
            farthest = std::max(farthest, distance(m_joints[i].point(point), motion.toWorld(joint.rest.point(point))));
        }
    }
    return farthest;
}

const Box& SkinPose::bounds() const {
    poseJoints();
    return m_bounds;
}

void SkinPose::forEachFaceIn(const Box& box, const std::function<void(const Triangle&, std::uint32_t)>& visit) const {
    if (!bounds().meets(box)) return;
    const std::vector<BendingSkin::Cluster>& clusters = m_skin->m_clusters;
    for (std::size_t i = 0; i < clusters.size(); ++i) {
        if (i == m_clusters.size()) {
            Box& now = m_clusters.emplace_back();
            for (const auto& [joint, bound] : clusters[i].bounds) now.add(boxThrough(m_joints[joint], bound));
        }
        if (!m_clusters[i].meets(box)) continue;
        for (std::size_t face = clusters[i].first; face < clusters[i].end; ++face) {
            const auto& [corners, part] = m_skin->m_faces[face];
            const Triangle t{vertexAt(corners[0]), vertexAt(corners[1]), vertexAt(corners[2])};
            if (t.bounds().meets(box)) visit(t, part);
        }
    }
}

} // namespace piton
