#include "authoring/import/character/armature.hpp"

#include "runtime/animation/bones.hpp"

namespace piton {
namespace {

/// The skins' joints, and all that is above and below them.
std::vector<bool> findJointNodes(const RigFile& file) {
    std::vector<bool> isJoint(file.nodes.size(), !file.isSkinned());
    std::vector<bool> hasMesh(file.nodes.size());
    for (const RigMesh& mesh : file.meshes) {
        hasMesh[mesh.node] = true;
        for (const Bind& bind : mesh.binds) isJoint[bind.node] = true;
    }
    for (std::size_t i = 0; i < isJoint.size(); ++i)
        if (const int parent = file.nodes[i].parent; parent >= 0 && isJoint[std::size_t(parent)] && !hasMesh[i])
            isJoint[i] = true;
    for (std::size_t i = isJoint.size(); i-- > 0;)
        if (const int parent = file.nodes[i].parent; parent >= 0 && isJoint[i]) isJoint[std::size_t(parent)] = true;
    return isJoint;
}

/// How far one space is from another, in radians and in body sizes. Nothing if they are not even about alike.
std::optional<double> differenceOf(const Affine& a, const Affine& b, double size) {
    constexpr double kAboutAlike = 0.7;
    double difference = distance(a.origin, b.origin) / size;
    for (const auto axis : {&Affine::x, &Affine::y, &Affine::z}) {
        const bool isAlike =
            dot(unit(a.*axis), unit(b.*axis)) > kAboutAlike && std::abs(length(a.*axis) / length(b.*axis) - 1) < 0.01;
        if (!isAlike) return {};
        difference += distance(unit(a.*axis), unit(b.*axis));
    }
    return difference;
}

/// Exporters bind a skin in the file's space, in its mesh's, or in that of a node above its joints, which a later tool
/// may have moved. It is the one that puts the first joint nearest to where the file shows it.
std::optional<Affine> findBindSpace(const RigFile& file, const RigMesh& mesh,
                                    const std::map<std::size_t, Affine>& bound) {
    const std::vector<Affine> worlds = file.worlds();
    const auto& [first, firstBound] = *bound.begin();
    std::vector<Affine> spaces{Affine{}, worlds[mesh.node]};
    for (int node = file.nodes[first].parent; node >= 0; node = file.nodes[std::size_t(node)].parent)
        spaces.push_back(worlds[std::size_t(node)]);
    Box joints;
    for (const auto& [node, pose] : bound) joints.add(worlds[node].origin);
    const Affine shown = worlds[first] * firstBound.inverted();
    std::optional<Affine> best;
    double least = Box::kHuge;
    for (const Affine& space : spaces) {
        const auto difference = differenceOf(shown, space, length(joints.size()));
        if (!difference || !(*difference < least)) continue;
        least = *difference;
        best = space;
    }
    return best;
}

/// A file may be saved in the middle of an animation. The pose that the skin was bound in is a truer rest, so it is
/// taken wherever it is clear which way up that is.
std::vector<Affine> findRestingNodes(const RigFile& file) {
    std::vector<Affine> worlds = file.worlds();
    const auto fewerBinds = [](const RigMesh& a, const RigMesh& b) { return a.binds.size() < b.binds.size(); };
    const auto mesh = std::max_element(file.meshes.begin(), file.meshes.end(), fewerBinds);
    if (mesh == file.meshes.end()) return worlds;
    std::map<std::size_t, Affine> bound;
    for (const Bind& bind : mesh->binds)
        if (bind.unbind.isInvertible()) bound.emplace(bind.node, bind.unbind.inverted());
    const auto space = bound.empty() ? std::nullopt : findBindSpace(file, *mesh, bound);
    if (!space) return worlds;
    for (std::size_t i = 0; i < worlds.size(); ++i) {
        const RigNode& node = file.nodes[i];
        worlds[i] = bound.contains(i) ? *space * bound[i]
                    : node.parent < 0 ? node.local
                                      : worlds[std::size_t(node.parent)] * node.local;
    }
    return worlds;
}

bool mirrors(const Affine& affine) {
    return dot(cross(affine.x, affine.y), affine.z) < 0;
}

class ArmatureBuilder {
public:
    explicit ArmatureBuilder(const RigFile& file) : m_file(file), m_worlds(findRestingNodes(file)) {
        for (const Texture& t : file.textures)
            m_images.push_back(t.width > 0 ? std::make_shared<const SkinImage>(
                                                 SkinImage{std::uint32_t(t.width), std::uint32_t(t.height), t.pixels})
                                           : nullptr);
    }

    Armature build() {
        m_made.isSkinned = m_file.isSkinned();
        const std::vector<bool> isJoint = findJointNodes(m_file);
        for (std::size_t i = 0; i < isJoint.size(); ++i) {
            const int parent = m_file.nodes[i].parent;
            m_jointOf.push_back(parent < 0 ? -1 : m_jointOf[std::size_t(parent)]);
            if (isJoint[i]) addJoint(i);
        }
        m_made.flesh.resize(m_made.joints.size());
        if (m_made.joints.size() > Skeleton::kMostJoints) return std::move(m_made);
        for (const RigMesh& mesh : m_file.meshes)
            if (!mesh.binds.empty() || m_jointOf[mesh.node] >= 0) addPart(mesh);
        return std::move(m_made);
    }

private:
    void addJoint(std::size_t node) {
        Joint joint{m_file.nodes[node].name, m_jointOf[node], rigidOf(m_worlds[node])};
        if (joint.parent >= 0) {
            const Affine& above = m_worlds[m_made.nodes[std::size_t(joint.parent)]];
            joint.rest = inverse(rigidOf(above)) * joint.rest;
            joint.unit = length(above.y);
        }
        m_jointOf[node] = int(m_made.joints.size());
        m_made.joints.push_back(std::move(joint));
        m_made.nodes.push_back(node);
        m_made.places.push_back(m_worlds[node].origin);
        m_made.isMirrored.push_back(mirrors(m_worlds[node]));
    }

    /// It keeps the four strongest influences. One with none goes with the first joint.
    SkinVertex skinned(const RigMesh& mesh, std::size_t index) {
        std::vector<Influence> influences = mesh.influences[index];
        std::erase_if(influences,
                      [&](const Influence& i) { return i.joint >= mesh.binds.size() || !std::isfinite(i.weight); });
        std::stable_sort(influences.begin(), influences.end(),
                         [](const Influence& a, const Influence& b) { return a.weight > b.weight; });
        if (influences.empty()) influences.push_back({0, 1});
        SkinVertex vertex;
        influences.resize(std::min(influences.size(), vertex.joints.size()));
        double total = 0;
        for (const Influence& influence : influences) total += influence.weight;
        Vec3 position;
        for (std::size_t i = 0; i < influences.size(); ++i) {
            const Bind& bind = mesh.binds[influences[i].joint];
            const double weight = influences[i].weight / total;
            position += m_worlds[bind.node].point(bind.unbind.point(widened(mesh.vertices[index]))) * weight;
            vertex.joints[i] = std::uint16_t(std::max(0, m_jointOf[bind.node]));
            vertex.weights[i] = float(weight);
            m_made.flesh[vertex.joints[i]] += weight;
        }
        vertex.position = narrowed(position);
        return vertex;
    }

    /// What takes a vertex from its mesh to where it rests, going by the bone that it follows most.
    Affine restingOf(const RigMesh& mesh, std::size_t index) const {
        if (mesh.binds.empty()) return m_worlds[mesh.node];
        Influence most;
        for (const Influence& one : mesh.influences[index])
            if (one.joint < mesh.binds.size() && one.weight > most.weight) most = one;
        return m_worlds[mesh.binds[most.joint].node] * mesh.binds[most.joint].unbind;
    }

    void dress(const RigMesh& mesh, SkinPart& part) const {
        const MeshLook& look = mesh.look;
        for (std::size_t i = 0; i < look.normals.size() && look.normals.size() == mesh.vertices.size(); ++i)
            part.normals.push_back(narrowed(unit(restingOf(mesh, i).normal(widened(look.normals[i])), kUp)));
        if (look.uvs.size() == mesh.vertices.size()) part.uvs = look.uvs;
        if (look.texture >= 0 && !part.uvs.empty()) part.image = m_images[std::size_t(look.texture)];
    }

    void addPart(const RigMesh& mesh) {
        if (m_made.joints.empty()) return;
        SkinPart part{.indices = mesh.triangles, .colour = mesh.colour};
        for (std::size_t i = 0; i < mesh.vertices.size(); ++i)
            part.vertices.push_back(mesh.binds.empty()
                                        ? SkinVertex{narrowed(m_worlds[mesh.node].point(widened(mesh.vertices[i]))),
                                                     {std::uint16_t(m_jointOf[mesh.node])},
                                                     {1}}
                                        : skinned(mesh, i));
        const bool isMirrored =
            mirrors(mesh.binds.empty() ? m_worlds[mesh.node] : m_worlds[mesh.binds[0].node] * mesh.binds[0].unbind);
        for (std::size_t i = 0; isMirrored && i + 2 < part.indices.size(); i += 3)
            std::swap(part.indices[i], part.indices[i + 1]);
        dress(mesh, part);
        m_made.skin.push_back(std::move(part));
    }

    const RigFile& m_file;
    std::vector<Affine> m_worlds;
    std::vector<int> m_jointOf; ///< For each node, the nearest joint at or above it.
    std::vector<std::shared_ptr<const SkinImage>> m_images;
    Armature m_made;
};

} // namespace

std::vector<std::size_t> Armature::childrenOf(std::size_t joint) const {
    std::vector<std::size_t> children;
    for (std::size_t i = joint + 1; i < joints.size(); ++i)
        if (parentOf(i) == joint) children.push_back(i);
    return children;
}

bool Armature::isBelow(std::size_t joint, std::size_t ancestor) const {
    int at = int(joint);
    while (at > int(ancestor)) at = joints[std::size_t(at)].parent;
    return at == int(ancestor);
}

std::optional<std::size_t> Armature::commonAncestor(std::size_t a, std::size_t b) const {
    std::optional<std::size_t> at = a;
    while (at && !isBelow(b, *at)) at = parentOf(*at);
    return at;
}

std::vector<std::size_t> Armature::pathDown(std::size_t ancestor, std::size_t joint) const {
    std::vector<std::size_t> path;
    if (!isBelow(joint, ancestor)) return path;
    for (; joint != ancestor; joint = std::size_t(joints[joint].parent)) path.push_back(joint);
    std::reverse(path.begin(), path.end());
    return path;
}

Armature armatureOf(const RigFile& file) {
    return ArmatureBuilder(file).build();
}

Transform rigidOf(const Affine& affine) {
    return {affine.origin, normalised(rotationOnto(kUp, kBack, unit(affine.y, kUp), unit(affine.z, kBack)))};
}

} // namespace piton
