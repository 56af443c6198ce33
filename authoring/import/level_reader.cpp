// Picks the reader for a level's format.
#include "authoring/import/assimp/assimp_reader.hpp"
#include "authoring/import/fbx/fbx.hpp"
#include "authoring/import/gltf/gltf_level.hpp"
#include "authoring/import/obj/obj_level.hpp"
#include "formats/text.hpp"

namespace piton {
namespace {

Model modelIn(std::string bytes, const Path& path, SourceFiles& files, Detail detail) {
    if (!isLevelFile(path))
        throw FileError(path.string() + ": is not a level that Piton reads. Export it as " + levelExtensions() + ".");
    const std::string extension = lowerCase(path.extension().string());
    if (extension.starts_with(".gl"))
        return readGltfLevel(
            bytes, path.string(), [&](const std::string& uri) { return files.readBeside(uri); }, detail);
    if (extension == ".obj") return readObjLevel(bytes, path, files, detail);
    if (extension == ".fbx") return posedLevel(readFbx(bytes, path, detail));
    return posedLevel(readLevelWithAssimp(std::move(bytes), path, detail));
}

} // namespace

Model readModelHere(const Path& path, Detail detail) {
    SourceFiles files(path);
    Model model = modelIn(files.read(path), path, files, detail);
    model.files = files.opened();
    return model;
}

} // namespace piton
