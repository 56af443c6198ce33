#include "authoring/import/gltf/scene_nodes.hpp"

#include "authoring/import/gltf/animation.hpp"
#include "authoring/import/gltf/extras.hpp"

namespace piton {
namespace {

/// A pose's matrix as an engine works it out, in floats, so that the level's corners are the game's own.
Affine inFloats(const GltfPose& pose) {
    const auto [x, y, z] = narrowed({pose.rotation.x, pose.rotation.y, pose.rotation.z});
    const auto w = float(pose.rotation.w);
    const auto axis = [](const Float3& unscaled, float scale) {
        return widened({unscaled[0] * scale, unscaled[1] * scale, unscaled[2] * scale});
    };
    const Float3 scale = narrowed(pose.scale);
    return {axis({1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)}, scale[0]),
            axis({2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)}, scale[1]),
            axis({2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}, scale[2]),
            widened(narrowed(pose.position))};
}

Affine localInFloats(const Json& node) {
    if (!node.find("matrix")) return inFloats(poseOf(node));
    Affine local = localOf(node);
    for (Vec3* column : {&local.x, &local.y, &local.z, &local.origin}) *column = widened(narrowed(*column));
    return local;
}

std::vector<GltfPose> posesOfInstances(GltfFile& file, const Json& attributes) {
    std::vector<GltfPose> poses;
    const auto read = [&](std::string_view name, std::size_t width, const auto& set) {
        const auto accessor = attributes.find(name);
        const std::vector<float> values = accessor ? file.floats(*accessor, width) : std::vector<float>{};
        poses.resize(std::max(poses.size(), values.size() / width));
        for (std::size_t i = 0; i < values.size(); i += width) set(poses[i / width], &values[i]);
    };
    read("TRANSLATION", 3, [](GltfPose& pose, const float* v) { pose.position = {v[0], v[1], v[2]}; });
    read("ROTATION", 4, [](GltfPose& pose, const float* q) { pose.rotation = normalised({q[0], q[1], q[2], q[3]}); });
    read("SCALE", 3, [](GltfPose& pose, const float* v) { pose.scale = {v[0], v[1], v[2]}; });
    return poses;
}

class SceneWalker {
public:
    SceneWalker(GltfFile& file, std::vector<std::string>& warnings)
        : m_file(file), m_sources(file.list("nodes")), m_warnings(warnings) {
        m_scene.placeOf.resize(m_sources.size(), -1);
        m_scene.showersOf.resize(m_sources.size());
    }

    GltfNodes walk() {
        const std::vector<std::size_t> roots = findRoots();
        m_scene.rootIsScene = roots.size() != 1;
        if (m_scene.rootIsScene) m_scene.nodes.push_back({.name = "ROOT"});
        for (const std::size_t root : roots) enter(root, m_scene.rootIsScene ? 0 : -1, 0);
        animateNodes(m_file, m_scene.nodes, m_scene.placeOf, m_warnings);
        for (std::size_t i = 0; i < m_sources.size(); ++i) noteLevelsOfDetail(i);
        for (const Json& scene : m_file.list("scenes"))
            for (const std::size_t node : nodesIn(scene, "nodes"))
                if (m_scene.placeOf[node] < 0)
                    m_warnings.push_back("'" + nameIn(m_file, "nodes", node) +
                                         "': it is left out, since only the file's default scene is read.");
        return std::move(m_scene);
    }

private:
    std::vector<std::size_t> nodesIn(const Json& owner, std::string_view key) {
        std::vector<std::size_t> nodes;
        for (const Json& index : owner.items(key)) nodes.push_back(m_file.indexInto("nodes", index));
        return nodes;
    }

    /// Those of the default scene; in a file with no scene, every node that has no parent.
    std::vector<std::size_t> findRoots() {
        if (const auto scene = m_file.root().find("scene")) return nodesIn(m_file.item("scenes", *scene), "nodes");
        if (!m_file.list("scenes").empty()) return nodesIn(m_file.list("scenes").front(), "nodes");
        std::vector<bool> isChild(m_sources.size());
        for (const Json& node : m_sources)
            for (const std::size_t child : nodesIn(node, "children")) isChild[child] = true;
        std::vector<std::size_t> roots;
        for (std::size_t i = 0; i < isChild.size(); ++i)
            if (!isChild[i]) roots.push_back(i);
        return roots;
    }

    void enter(std::size_t index, int parent, std::size_t depth) {
        const Json& source = m_sources[index];
        if (m_scene.placeOf[index] >= 0) source.fail("has two parents, or is its own. Export the level again.");
        if (depth > kDeepestNode) source.fail("is nested more than 1000 deep. Flatten the hierarchy.");
        const int place = m_scene.placeOf[index] = int(m_scene.nodes.size());
        ModelNode& node =
            m_scene.nodes.emplace_back(ModelNode{nameIn(m_file, "nodes", index), parent, localInFloats(source)});
        addExtras(node.properties, source);
        if (const auto visibility = extensionOf(source, "KHR_node_visibility"))
            node.isHidden = !visibility->flagOr("visible", true);
        for (const std::size_t child : nodesIn(source, "children")) enter(child, place, depth + 1);
        if (source.find("mesh")) addShowers(index, place);
    }

    /// Each instance becomes a child of the node: "Wall#1", "Wall#2".
    void addShowers(std::size_t index, int place) {
        std::vector<std::size_t>& showers = m_scene.showersOf[index];
        const auto instancing = extensionOf(m_sources[index], "EXT_mesh_gpu_instancing");
        if (!instancing) return showers.push_back(std::size_t(place));
        for (const GltfPose& pose : posesOfInstances(m_file, (*instancing)["attributes"])) {
            showers.push_back(m_scene.nodes.size());
            m_scene.nodes.push_back(
                {m_scene.nodes[std::size_t(place)].name + "#" + std::to_string(showers.size()), place, inFloats(pose)});
        }
    }

    /// The coarser nodes should not be in the scene, but some exporters leave them there.
    void noteLevelsOfDetail(std::size_t finest) {
        const auto extension = extensionOf(m_sources[finest], "MSFT_lod");
        if (!extension) return;
        std::vector<std::size_t> levels = nodesIn(*extension, "ids");
        levels.insert(levels.begin(), finest);
        for (std::size_t i = 0; i < levels.size(); ++i)
            if (const int place = m_scene.placeOf[levels[i]]; place >= 0) {
                m_scene.nodes[std::size_t(place)].detailGroup = int(finest);
                m_scene.nodes[std::size_t(place)].detail = int(i);
            }
    }

    GltfFile& m_file;
    const std::vector<Json>& m_sources;
    std::vector<std::string>& m_warnings;
    GltfNodes m_scene;
};

} // namespace

GltfNodes readSceneNodes(GltfFile& file, std::vector<std::string>& warnings) {
    return SceneWalker(file, warnings).walk();
}

std::string nameIn(GltfFile& file, const std::string& list, std::size_t index) {
    const std::string name = file.list(list)[index].textOr("name");
    return name.empty() ? list + "[" + std::to_string(index) + "]" : name;
}

} // namespace piton
