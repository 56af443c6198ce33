#include "authoring/import/level.hpp"

#include "formats/hash.hpp"

namespace piton {

const BendingSkin* Level::skinOf(std::string_view body) const {
    const auto found = skins.find(body);
    return found == skins.end() ? nullptr : found->second.get();
}

std::size_t Level::faceCount() const {
    std::size_t count = 0;
    for (const Group& group : groups) count += group.faces.size();
    return count;
}

bool Level::hasTriangles(std::size_t node) const {
    const std::vector<std::uint32_t>& meshes = model->nodes[node].meshes;
    return std::any_of(meshes.begin(), meshes.end(),
                       [&](std::uint32_t mesh) { return !model->meshes[mesh].triangles.empty(); });
}

Transform Level::poseAt(const Group& group, double seconds) const {
    if (animationSeconds(group) == 0 || seconds <= 0) return group.rest;
    Affine world;
    for (int node = int(group.node); node >= 0; node = model->nodes[std::size_t(node)].parent)
        world = model->nodes[std::size_t(node)].localAt(seconds) * world;
    // Relative to the exact rest pose, since the stored one is rounded.
    return (root * world).rigid() * inverse(nodes[group.node].world.rigid()) * group.rest;
}

Curve Level::bentAt(const AnchorDoc& anchor, double seconds) const {
    const BendingSkin* skin = seconds > 0 ? skinOf(anchor.body) : nullptr;
    const Group* group = skin ? findGroup(anchor.body) : nullptr;
    Curve curve = anchor.curve;
    if (!group) return curve;
    const SkinPose pose(*skin, seconds);
    const Transform toBody = inverse(poseAt(*group, seconds));
    for (std::size_t i = 0; i < curve.points.size(); ++i) {
        const Transform bend =
            toBody * pose.motionAt(skin->placeNear(group->rest.toWorld(curve.points[i]))) * group->rest;
        curve.points[i] = bend.toWorld(curve.points[i]);
        if (i < curve.normals.size()) curve.normals[i] = rotate(bend.rotation, curve.normals[i]);
    }
    return curve;
}

double Level::animationSeconds(const Group& group) const {
    const BendingSkin* skin = skinOf(group.body);
    double seconds = skin ? skin->animationSeconds() : 0;
    for (int node = group.body.empty() ? -1 : int(group.node); node >= 0; node = model->nodes[std::size_t(node)].parent)
        seconds = std::max(seconds, model->nodes[std::size_t(node)].animationSeconds());
    return seconds;
}

std::vector<const LevelNode*> Level::nodesOf(const EditFrame& frame) const {
    std::vector<const LevelNode*> found;
    const auto [first, end] =
        frame.mesh.empty() ? nodesById.equal_range(frame.node) : nodesByMesh.equal_range(frame.mesh);
    for (auto entry = first; entry != end; ++entry) found.push_back(&nodes[entry->second]);
    std::sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

std::string Level::hash() const {
    Hash hash;
    const auto addMarks = [&](const Marks& marks) {
        hash.add(marks.type)
            .addValue(marks.actions.value_or(0xff))
            .add(JsonObject().add("tags", marks.tags).addAll(marks.data).text());
    };
    for (const Group& group : groups)
        hash.add(group.body).addValue(group.rest).addItems<Face>(group.faces).addItems<std::uint32_t>(group.partOf);
    for (const Part& part : parts) {
        hash.add(part.name).addValue(part.role);
        addMarks(part.marks);
    }
    for (const Marker& marker : markers) {
        hash.add(marker.id).addItems<Vec3>(marker.curve.points).addItems<Vec3>(marker.curve.normals);
        addMarks(marker.marks);
    }
    return hash.hex();
}

void addContext(Level& level, const Level& neighbour) {
    Group& still = level.groups.front();
    const std::vector<Face>& faces = neighbour.groups.front().faces;
    still.faces.insert(still.faces.end(), faces.begin(), faces.end());
    still.partOf.resize(still.faces.size(), std::uint32_t(level.parts.size()));
    level.parts.push_back({.role = Role::Block, .isContext = true});
}

} // namespace piton
