// Reading a level in any format, and putting right before or after Assimp what it gets wrong in each.
#include "authoring/import/assimp_scene.hpp"
#include "authoring/import/cut_short.hpp"
#include "authoring/import/gltf/gltf_level.hpp"
#include "authoring/import/plain_obj.hpp"
#include "formats/text.hpp"

#include <charconv>

namespace piton {
namespace {

/// The number that a name in a plain OBJ starts with, if it is below `count`.
std::optional<std::size_t> numberInName(std::string_view name, std::size_t count) {
    std::size_t number = 0;
    const bool isNumber = std::from_chars(name.data(), name.data() + name.size(), number).ec == std::errc();
    return isNumber && number < count ? std::optional(number) : std::nullopt;
}

/// Assimp has every object and group as a child of the root. Here a group goes under its object, and so inherits what
/// that object's name says.
void restoreObj(Model& model, const PlainObj& plain) {
    model.idsArePaths = false;
    model.warnings.insert(model.warnings.end(), plain.warnings.begin(), plain.warnings.end());
    std::vector<int> placeOf(plain.nodes.size());
    for (std::size_t i = 1; i < model.nodes.size(); ++i) {
        ModelNode& node = model.nodes[i];
        const auto number = numberInName(node.name, plain.nodes.size());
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

void refuseWhatAssimpMisreads(const Path& path, std::string_view bytes, const std::string& extension) {
    const auto fail = [&](const std::string& what) { throw FileError(path.string() + ": " + what); };
    if (extension == ".ply" && bytes.substr(0, bytes.find("end_header")).find("element tristrips") != std::string::npos)
        fail("its faces are triangle strips, which are not read from a PLY. Export it with plain faces.");
    if (extension == ".dae" && bytes.find("<ph>") != std::string::npos)
        fail("has polygons with <ph> holes, which are not read. Export it with its faces triangulated.");
    const std::string lack = extension == ".stl"   ? findLackInStl(bytes)
                             : extension == ".ply" ? findLackInPly(bytes)
                                                   : "";
    if (!lack.empty()) fail("is cut short: it lacks " + lack + ". Copy or export it again.");
}

/// Unpacking normals and texture coordinates is most of Assimp's work. It passes over layers whose kind it does not
/// know.
void hideLooksInFbx(std::string& bytes) {
    constexpr std::string_view kLayer = "LayerElement";
    const std::boyer_moore_horspool_searcher searcher(kLayer.begin(), kLayer.end());
    for (auto at = std::search(bytes.begin(), bytes.end(), searcher); at != bytes.end();
         at = std::search(at + kLayer.size(), bytes.end(), searcher))
        for (const std::string_view kind : {"Normal", "Binormal", "Tangent", "UV", "Color"})
            if (std::string_view(at + kLayer.size(), bytes.end()).starts_with(kind)) at[kLayer.size()] = '_';
}

Model modelFrom(AssimpImport& import, const Path& path, const PlainObj& plain, Detail detail) {
    const std::string extension = lowerCase(path.extension().string());
    std::vector<std::pair<std::size_t, std::string>> troubles;
    Model model = modelOf(import, troubles);
    if (detail == Detail::Looks) addLooks(model, import.scene(), path);
    if (extension == ".obj") restoreObj(model, plain);
    if (extension == ".dae") restoreColladaAxes(model);
    if (extension == ".obj" || extension == ".ply" || extension == ".stl") clearMadeUpNames(model);
    if (const FbxObjects* fbx = import.fbx()) {
        model.axes = statedAxesOf(import.scene());
        for (std::string& warning : findUnhonouredInFbx(*fbx)) model.warnings.push_back(std::move(warning));
    }
    for (const auto& [node, trouble] : troubles)
        model.warnings.push_back("'" + model.nodes[node].name + "': " + trouble);
    return model;
}

} // namespace

Model readModelHere(const Path& path, const std::function<void(Model&)>& use, Detail detail) {
    AssimpFiles files(path);
    std::string bytes = files.read(path);
    if (!isLevelFile(path))
        throw FileError(path.string() + ": is not a level that Piton reads. Export it as " + levelExtensions() + ".");
    const auto finished = [&](Model model) {
        model.files = files.opened();
        if (use) use(model);
        return model;
    };
    const std::string extension = lowerCase(path.extension().string());
    if (extension.starts_with(".gl"))
        return finished(readGltfLevel(
            bytes, path.string(), [&](const std::string& uri) { return files.readBeside(uri); }, detail));
    refuseWhatAssimpMisreads(path, bytes, extension);
    PlainObj plain;
    if (extension == ".obj") {
        plain = plainObj(bytes, detail);
        bytes = std::move(plain.text);
    }
    if (extension == ".fbx" && detail == Detail::Shape) hideLooksInFbx(bytes);
    // Polygons are left whole, since Assimp's triangulation fills the notches of concave ones.
    AssimpImport import(path, std::move(bytes), files, 0, detail);
    return finished(modelFrom(import, path, plain, detail));
}

} // namespace piton
