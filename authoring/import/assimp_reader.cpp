// Reading a level with Assimp, and putting right before or after it what it gets wrong in each format.
#include "authoring/import/assimp_files.hpp"
#include "authoring/import/assimp_scene.hpp"
#include "authoring/import/fbx/fbx.hpp"
#include "authoring/import/plain_file.hpp"
#include "formats/text.hpp"

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <charconv>

namespace piton {
namespace {

/// The number that a name in a plain file starts with, if it is below `count`.
std::optional<std::size_t> numberOf(std::string_view name, std::size_t count) {
    std::size_t number = 0;
    const bool isNumber = std::from_chars(name.data(), name.data() + name.size(), number).ec == std::errc();
    return isNumber && number < count ? std::optional(number) : std::nullopt;
}

void restoreGltf(Model& model, PlainFile& plain) {
    std::vector<int> placeOf(plain.nodes.size(), -1);
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        ModelNode& node = model.nodes[i];
        const auto number = numberOf(node.name, plain.nodes.size());
        // Assimp makes up a root only for a scene that has several.
        if (i == 0) model.rootIsScene = !number;
        if (!number) continue;
        ModelNode& real = plain.nodes[*number];
        placeOf[*number] = int(i);
        if (real.isAnimated()) node.local = real.local;
        node.name = std::move(real.name);
        node.properties = std::move(real.properties);
        node.motions = std::move(real.motions);
    }
    for (ModelMesh& mesh : model.meshes) {
        // Assimp names the primitives of mesh 3 "3-0", "3-1" and so on, or just "3" where there is one.
        const std::vector<ModelMesh>& primitives =
            plain.meshes.at(numberOf(mesh.name, plain.meshes.size()).value_or(0));
        const std::string suffix = primitives.size() > 1 ? mesh.name.substr(mesh.name.find('-') + 1) : "0";
        ModelMesh real = primitives.at(numberOf(suffix, primitives.size()).value_or(0));
        real.vertices = std::move(mesh.vertices);
        real.triangles = std::move(mesh.triangles);
        real.lines = std::move(mesh.lines);
        if (real.bone >= 0) real.bone = placeOf[std::size_t(real.bone)];
        mesh = std::move(real);
    }
}

/// Assimp has every object and group as a child of the root. Here a group goes under its object, and so inherits what
/// that object's name says.
void restoreObj(Model& model, const PlainFile& plain) {
    model.idsArePaths = false;
    std::vector<int> placeOf(plain.nodes.size());
    for (std::size_t i = 1; i < model.nodes.size(); ++i) {
        ModelNode& node = model.nodes[i];
        const auto number = numberOf(node.name, plain.nodes.size());
        if (!number) continue;
        const ModelNode& real = plain.nodes[*number];
        placeOf[*number] = int(i);
        node.name = real.name;
        node.formerName = real.formerName;
        if (real.parent >= 0) node.parent = placeOf[std::size_t(real.parent)];
        for (const std::uint32_t mesh : node.meshes) model.meshes.at(mesh).name = real.name;
    }
}

/// Assimp has turned a Collada file that says Z_UP. That is undone, so that --up z does not turn it a second time.
void restoreColladaAxes(Model& model) {
    constexpr double kUpright = 0.999;
    Affine& root = model.nodes[0].local;
    if (unit(root.z).y <= kUpright) return;
    root = kFromZUp.inverted() * root;
    model.axes = kFromZUp;
}

/// OBJ, PLY and STL have no root of their own. Assimp names one after the file, and a bake must not depend on that.
void clearMadeUpNames(Model& model) {
    for (ModelNode& node : model.nodes)
        if (node.parent < 0 || node.name == "defaultobject") node.name.clear();
}

class LevelReader {
public:
    LevelReader(const Path& path, Detail detail) : m_path(path), m_detail(detail), m_files(new AssimpFiles(path)) {
        m_importer.SetIOHandler(m_files); // It takes ownership.
        // Assimp's own way of folding pivots into their nodes gets post-rotation, children and animation wrong.
        m_importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, true);
        m_importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_TEXTURES, detail == Detail::Looks);
        m_importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
        m_importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    }

    Model read() {
        std::string bytes = m_files->read(m_path);
        if (!isLevelFile(m_path))
            throw FileError(m_path.string() + ": is not a level that Piton reads. Export it as " + levelExtensions() +
                            ".");
        const std::string extension = lowerCase(m_path.extension().string());
        refuseWhatAssimpMisreads(bytes, extension);
        Model model = extension.starts_with(".gl") ? readGltf(std::move(bytes))
                      : extension == ".obj"        ? readObj(std::move(bytes))
                      : extension == ".fbx"        ? readFbx(std::move(bytes))
                                                   : import(m_path.string(), std::move(bytes));
        if (m_detail == Detail::Looks && !extension.starts_with(".gl")) addLooks(model, *m_importer.GetScene(), m_path);
        if (extension == ".dae") restoreColladaAxes(model);
        if (extension == ".obj" || extension == ".ply" || extension == ".stl") clearMadeUpNames(model);
        for (const ModelNode& node : model.nodes)
            for (const std::uint32_t mesh : node.meshes)
                if (!m_troubles.at(mesh).empty()) m_warnings.push_back("'" + node.name + "': " + m_troubles[mesh]);
        model.warnings.insert(model.warnings.end(), m_warnings.begin(), m_warnings.end());
        model.files = m_files->opened();
        return model;
    }

private:
    void refuseWhatAssimpMisreads(std::string_view bytes, const std::string& extension) const {
        if (extension == ".ply" &&
            bytes.substr(0, bytes.find("end_header")).find("element tristrips") != std::string::npos)
            throw FileError(
                m_path.string() +
                ": its faces are triangle strips, which are not read from a PLY. Export it with plain faces.");
        if (extension == ".dae" && bytes.find("<ph>") != std::string::npos)
            throw FileError(
                m_path.string() +
                ": has polygons with <ph> holes, which are not read. Export it with its faces triangulated.");
    }

    /// Polygons are left whole, since Assimp's triangulation fills the notches of concave ones.
    Model import(const std::string& name, std::string bytes) {
        m_files->provide(name, std::move(bytes));
        const aiScene* scene = m_importer.ReadFile(name, aiProcess_GlobalScale);
        if (scene && scene->mRootNode) return modelOf(*scene, lowerCase(name).ends_with(".fbx"), m_troubles);
        constexpr std::size_t kLongestCause = 300;
        const std::string cause = m_files->trouble().empty()
                                      ? validUtf8(std::string(m_importer.GetErrorString()).substr(0, kLongestCause))
                                      : m_files->trouble();
        throw FileError(m_path.string() + ": cannot be read as a level (" + cause +
                        "). Export it again, as GLB if you can.");
    }

    Model readGltf(std::string bytes) {
        PlainFile plain = plainGltf(
            bytes, m_path.string(), [&](const std::string& uri) { return m_files->readBeside(uri); }, m_detail);
        std::string().swap(bytes);
        m_warnings = std::move(plain.warnings);
        if (plain.meshes.empty()) return {.nodes = {{}}};
        m_files->provide(std::string(kPlainBuffer), std::move(plain.buffer));
        Model model = import("plain.gltf", std::move(plain.text));
        restoreGltf(model, plain);
        model.textures = std::move(plain.textures);
        return model;
    }

    Model readObj(std::string bytes) {
        PlainFile plain = plainObj(bytes);
        std::string().swap(bytes);
        m_warnings = std::move(plain.warnings);
        Model model = import(m_path.string(), std::move(plain.text));
        restoreObj(model, plain);
        return model;
    }

    Model readFbx(std::string bytes) {
        const FbxObjects objects(bytes);
        m_warnings = findUnhonouredInFbx(objects);
        Model model = import(m_path.string(), std::move(bytes));
        redoPivotAnimation(model.nodes, objects);
        model.nodes = withoutPivotHelpers(std::move(model.nodes));
        model.axes = statedAxesOf(*m_importer.GetScene());
        for (std::string& warning : model.warnings) warning = withoutHelperName(warning);
        return model;
    }

    const Path& m_path;
    Detail m_detail;
    Assimp::Importer m_importer;
    AssimpFiles* m_files;
    std::vector<std::string> m_troubles; ///< For each mesh.
    std::vector<std::string> m_warnings;
};

} // namespace

Model readWithAssimp(const Path& path, const std::function<void(Model&)>& use, Detail detail) {
    LevelReader reader(path, detail);
    Model model = reader.read();
    if (use) use(model);
    return model;
}

} // namespace piton
