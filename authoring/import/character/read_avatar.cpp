#include "authoring/import/character/read_avatar.hpp"

#include "authoring/import/assimp/assimp_reader.hpp"
#include "authoring/import/fbx/fbx.hpp"
#include "authoring/import/gltf/looks.hpp"
#include "authoring/import/source_files.hpp"
#include "formats/isolation.hpp"
#include "formats/text.hpp"
#include "piton/profile.hpp"
#include "runtime/animation/cooked_avatar.hpp"

#include <fstream>

namespace piton {
namespace {

Dresser dresserOf(GltfFile& file, std::vector<Texture>& textures) {
    return [looks = GltfLooks(file, textures)](ModelMesh& mesh, const Json& primitive) mutable {
        looks.dress(mesh, primitive);
    };
}

/// A BVH has no unit, so its actor is taken to be as tall as the default body.
Avatar ofUsualHeight(Avatar avatar) {
    avatar = scaledTo(std::move(avatar), Tuning{}.body.height);
    for (Animation& animation : avatar.animations) animation.leg = avatar.skeleton.measures().leg;
    return avatar;
}

RigFile rigOf(RawScene scene) {
    Model& model = scene.model;
    for (ModelMesh& mesh : model.meshes)
        for (float& channel : mesh.colour) channel = float(saturate(channel));
    RigFile rig{.takes = std::move(scene.takes), .textures = std::move(model.textures)};
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        const ModelNode& node = model.nodes[i];
        rig.nodes.push_back({node.name, node.parent, node.local});
        for (const std::uint32_t mesh : node.meshes)
            if (!model.meshes[mesh].triangles.empty()) rig.meshes.push_back({scene.skins[mesh], model.meshes[mesh], i});
    }
    return rig;
}

/// A BVH has its hips at the origin while at rest, and above the floor in its frames.
RigFile standingOnFloor(RigFile rig) {
    double lowest = 0;
    for (const Affine& world : rig.worlds()) lowest = std::min(lowest, world.origin.y);
    rig.nodes.front().local.origin.y -= lowest;
    return rig;
}

RigFile readRigFile(const Path& path) try {
    SourceFiles files(path);
    const std::string extension = lowerCase(path.extension().string());
    if (extension == ".glb" || extension == ".gltf" || extension == ".vrm")
        return readGltfRig(
            files.read(path), path.string(), [&](const std::string& uri) { return files.readBeside(uri); }, dresserOf);
    if (extension == ".fbx") return rigOf(readFbx(files.read(path), path, Detail::Looks));
    if (extension == ".dae") return rigOf(readRigWithAssimp(files.read(path), path));
    if (isMotionCapture(path)) return standingOnFloor(rigOf(readRigWithAssimp(files.read(path), path)));
    throw FileError(path.string() +
                    ": is in no format that holds a skeleton. Export the character as GLB, FBX or BVH.");
} catch (const FileError& error) {
    // The readers are those of levels, and word their advice for one.
    std::string message = error.what();
    for (const std::string article : {" the ", " a "})
        if (const std::size_t at = message.rfind(article + "level");
            at != std::string::npos && at >= path.string().size())
            message.replace(at + article.size(), std::string_view("level").size(), "character");
    throw FileError(message);
}

/// The arguments are the character's file, and its file of bones or nothing.
void cookAndSend(const IsolatedWork::Arguments& arguments, Channel& channel) {
    const Path path = arguments[0];
    const Path bones = arguments[1];
    const std::optional<JsonFile> overrides = bones.empty() ? std::nullopt : std::make_optional<JsonFile>(bones);
    if (overrides)
        overrides->rootAs("rig", false)
            .allowOnly({"format", "version", "bones", "measures", "missing", "clips", "cuts"});
    const RigFile file = readRigFile(path);
    const auto rig = overrides ? std::optional(overrides->root()) : std::nullopt;
    Avatar avatar = avatarOf(file, path.string(), rig);
    if (const auto cuts = rig ? rig->find("cuts") : std::nullopt) addCuts(avatar, file, path.string(), *cuts);
    if (isMotionCapture(path)) avatar = ofUsualHeight(std::move(avatar));
    const std::vector<std::byte> bytes = cookAvatar(avatar);
    const std::size_t size = bytes.size();
    channel.send(&size, sizeof size);
    channel.send(bytes.data(), size);
    channel.finish();
}

std::vector<std::byte> importCooked(const Path& path, const Path& bones) {
    constexpr int kLongestImportSeconds = 300;
    std::vector<std::byte> bytes;
    const auto take = [&](Channel& channel) {
        std::size_t size = 0;
        channel.receive(&size, sizeof size);
        bytes.resize(size);
        channel.receive(bytes.data(), size);
    };
    runIsolated({cookAndSend, {path.string(), bones.string()}, kLongestImportSeconds}, take, importerCrashedOn(path));
    return bytes;
}

} // namespace

bool isCookedAvatar(const Path& path) {
    std::array<char, kAvatarMagic.size()> magic{};
    std::error_code ignored;
    if (std::filesystem::is_regular_file(path, ignored))
        std::ifstream(path, std::ios::binary).read(magic.data(), magic.size());
    return magic == kAvatarMagic;
}

Avatar readAvatar(const Path& path, const Path& bones) {
    std::string fault;
    std::optional<Avatar> avatar;
    if (isCookedAvatar(path)) {
        const std::string bytes = readFile(path);
        avatar = openAvatar(std::as_bytes(std::span(bytes)), &fault);
    } else {
        std::error_code ignored;
        const bool hasOwn = bones.empty() && std::filesystem::exists(rigPathOf(path), ignored);
        avatar = openAvatar(importCooked(path, hasOwn ? rigPathOf(path) : bones));
        fault = "an animation has a value that is huge, or not a number. Export the character again";
    }
    if (!avatar) throw FileError(path.string() + ": " + fault + ".");
    return std::move(*avatar);
}

} // namespace piton
