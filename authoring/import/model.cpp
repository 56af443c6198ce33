#include "authoring/import/model.hpp"

#include "formats/isolation.hpp"
#include "formats/text.hpp"
#include "runtime/profile/names.hpp"

#include <cstring>

namespace piton {
namespace {

constexpr auto kExtensions = wordList("glb", "gltf", "fbx", "obj", "dae", "ply", "stl");
constexpr int kLongestImportSeconds = 900;
/// In seconds: no key is earlier than minus this.
constexpr double kFarthestTime = 1e30;

/// Carries a model from one process to another of the same program. `carry` lists the fields once for both ways.
struct Courier {
    Channel& channel;
    bool sends = false;

    void bytes(void* data, std::size_t size) {
        if (sends)
            channel.send(data, size);
        else
            channel.receive(data, size);
    }
    template <class... Fields>
    void carry(Fields&... fields) {
        (one(fields), ...);
    }

    template <class Field>
    void one(Field& field) {
        if constexpr (std::is_trivially_copyable_v<Field>) {
            bytes(&field, sizeof field);
        } else {
            std::size_t size = field.size();
            one(size);
            field.resize(size);
            if constexpr (std::is_trivially_copyable_v<typename Field::value_type>)
                bytes(field.data(), size * sizeof(field[0]));
            else
                for (auto& item : field) one(item);
        }
    }
    void one(std::pair<std::string, std::string>& pair) { carry(pair.first, pair.second); }
    void one(Motion& m) { carry(m.before, m.positions, m.rotations, m.scales, m.after); }
    void one(ModelMesh& m) {
        carry(m.name, m.material, m.vertices, m.colour, m.triangles, m.lines, m.properties, m.bone, m.look,
              m.skin.binds, m.skin.bound, m.skin.influences);
    }
    void one(MeshLook& l) { carry(l.normals, l.uvs, l.colours, l.texture, l.isUnlit, l.hasHoles); }
    void one(Texture& t) { carry(t.width, t.height, t.pixels); }
    void one(ModelNode& n) {
        carry(n.name, n.parent, n.local, n.meshes, n.properties, n.motion, n.formerName, n.isHidden, n.detailGroup,
              n.detail);
    }
    void one(Model& m) {
        carry(m.nodes, m.meshes, m.axes, m.rootIsScene, m.idsArePaths, m.files, m.warnings, m.textures);
    }
};

} // namespace

Affine ModelNode::localAt(double seconds) const {
    if (!isAnimated()) return local;
    const double end = animationSeconds();
    if (seconds <= end || end <= 0) return motion.at(seconds);
    const Affine last = motion.at(end);
    const bool loops = distance(last.origin, local.origin) + distance(unit(last.x), unit(local.x)) +
                           distance(unit(last.y), unit(local.y)) <
                       1e-3;
    return loops ? motion.at(std::fmod(seconds, end)) : last;
}

void offerMotion(ModelNode& node, Motion motion, const std::string& animation, std::vector<std::string>& warnings) {
    if (motion.changesScale())
        warnings.push_back("'" + node.name + "': its scale is animated, which is not played, since a body is rigid.");
    if (!motion.moves()) return;
    if (node.isAnimated()) {
        warnings.push_back("'" + node.name + "': several animations move it, and only one is played; not '" +
                           animation + "'. Export just the one that you want.");
        return;
    }
    node.motion = std::move(motion);
    node.local = node.localAt(-kFarthestTime);
}

bool isLevelFile(const Path& path) {
    const std::string extension = lowerCase(path.extension().string());
    return !extension.empty() &&
           std::find(kExtensions.begin(), kExtensions.end(), extension.substr(1)) != kExtensions.end();
}

std::string levelExtensions() {
    return listed(kExtensions);
}

Model readModel(const Path& path, Detail detail) {
    const auto read = [](const IsolatedWork::Arguments& arguments, Channel& channel) {
        Model model = readModelHere(arguments[0], Detail(std::stoi(arguments[1])));
        Courier{channel, true}.one(model);
        channel.finish();
    };
    Model model;
    runIsolated(
        {read, {path.string(), std::to_string(int(detail))}, kLongestImportSeconds},
        [&](Channel& channel) { Courier{channel}.one(model); }, importerCrashedOn(path));
    return model;
}

std::string importerCrashedOn(const Path& path) {
    return path.string() +
           ": the importer crashed on it, so it is probably damaged. Export it again, as GLB if you can.";
}

} // namespace piton
