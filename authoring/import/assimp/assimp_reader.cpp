#include "authoring/import/assimp/assimp_reader.hpp"

#include "authoring/import/assimp/cut_short.hpp"
#include "authoring/import/assimp/scene.hpp"
#include "authoring/import/source_files.hpp"
#include "formats/text.hpp"

#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

namespace piton {
namespace {

/// Assimp's Collada reader stops at white space before some values, though XML allows it round any.
void trimXmlValues(std::string& xml) {
    const auto isSpace = [](char letter) {
        return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
    };
    std::size_t size = 0;
    for (const char letter : xml) {
        while (letter == '<' && size > 0 && isSpace(xml[size - 1])) --size;
        if (!isSpace(letter) || size == 0 || xml[size - 1] != '>') xml[size++] = letter;
    }
    xml.resize(size);
}

/// Assimp has turned a Collada file that says Z_UP. That is undone, so that --up z does not turn it a second time.
void restoreColladaAxes(Model& model) {
    constexpr double kUpright = 0.999;
    Affine& root = model.nodes[0].local;
    if (unit(root.z).y <= kUpright) return;
    root = kFromZUp.inverted() * root;
    model.axes = kFromZUp;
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

/// `steps` are Assimp's post-processing. The scene lasts as long as the importer.
const aiScene& sceneIn(Assimp::Importer& importer, std::string bytes, const Path& path, unsigned steps) {
    const std::string extension = lowerCase(path.extension().string());
    if (extension == ".dae") trimXmlValues(bytes);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* scene =
        importer.ReadFileFromMemory(bytes.data(), bytes.size(), aiProcess_GlobalScale | steps, extension.c_str() + 1);
    if (scene && scene->mRootNode) return *scene;
    std::string cause = importer.GetErrorString();
    if (const std::size_t at = cause.find(AI_MEMORYIO_MAGIC_FILENAME); at != std::string::npos)
        cause.replace(at, AI_MEMORYIO_MAGIC_FILENAME_LENGTH, path.stem().string());
    throw unreadableLevel(path, cause);
}

} // namespace

RawScene readLevelWithAssimp(std::string bytes, const Path& path, Detail detail) {
    const std::string extension = lowerCase(path.extension().string());
    refuseWhatAssimpMisreads(path, bytes, extension);
    Assimp::Importer importer;
    // Polygons are left whole, since Assimp's triangulation fills the notches of concave ones.
    const aiScene& scene = sceneIn(importer, std::move(bytes), path, 0);
    RawScene raw = rawSceneOf(scene);
    // PLY and STL have no root of their own. Assimp makes up a name for one, and a bake must not depend on that.
    if (extension == ".dae")
        restoreColladaAxes(raw.model);
    else
        raw.model.nodes[0].name.clear();
    addAssimpMeshes(raw, scene, path, detail);
    return raw;
}

RawScene readRigWithAssimp(std::string bytes, const Path& path) {
    Assimp::Importer importer;
    const aiScene& scene = sceneIn(importer, std::move(bytes), path, aiProcess_JoinIdenticalVertices);
    RawScene raw = rawSceneOf(scene);
    addAssimpMeshes(raw, scene, path, Detail::Looks);
    return raw;
}

} // namespace piton
