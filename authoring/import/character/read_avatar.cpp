#include "authoring/import/character/read_avatar.hpp"

#include "authoring/import/assimp_files.hpp"
#include "authoring/import/character/bone_map.hpp"
#include "authoring/import/character/takes.hpp"
#include "formats/text.hpp"
#include "runtime/animation/cooked_avatar.hpp"

#include <fstream>

namespace piton {
namespace {

BoneChoices readChoices(const Json& json, const Armature& armature) {
    std::vector<std::string_view> bones;
    std::vector<std::string_view> joints;
    for (std::size_t i = 0; i < kBoneCount; ++i) bones.push_back(nameOf(Bone(i)));
    for (const Joint& joint : armature.joints) joints.emplace_back(joint.name);
    BoneChoices choices;
    for (const auto& [key, value] : json.members()) {
        const auto bone = std::find(bones.begin(), bones.end(), key);
        if (bone == bones.end()) value.failUnknown(key, bones);
        std::optional<std::size_t>& choice = choices[Bone(bone - bones.begin())];
        const std::string name = value.text();
        if (name.empty()) continue;
        const auto joint = std::size_t(std::find(joints.begin(), joints.end(), name) - joints.begin());
        const std::string meant(likelyMeant(name, joints));
        if (joint == joints.size())
            value.fail("the character has no joint '" + name + "'. " +
                       (meant.empty() ? "`piton rig` lists them." : "Did you mean '" + meant + "'?"));
        for (const auto& [other, taken] : choices)
            if (taken == joint)
                value.fail("'" + name + "' is " + std::string(nameOf(other)) +
                           " already. A joint can be only one bone.");
        choice = joint;
    }
    return choices;
}

[[noreturn]] void failAsNoHumanoid(const Armature& armature, const BoneMap& bones, const std::string& name,
                                   const std::string& fault) {
    const auto isSet = [](const auto& joint) { return joint.has_value(); };
    constexpr long kFewBones = 4;
    if (!armature.isSkinned && std::count_if(bones.begin(), bones.end(), isSet) < kFewBones)
        throw FileError(name +
                        ": has no skeleton, so it is no character. Export a skinned humanoid, with its armature.");
    constexpr std::size_t kMostListed = 80;
    std::string joints;
    for (std::size_t i = 0, listed = 0; i < armature.joints.size() && listed < kMostListed; ++i)
        if (!isMapped(bones, i))
            joints += (listed++ > 0 ? ", " : "\nThe joints that are not yet bones: ") + armature.joints[i].name;
    throw FileError(name + ": its skeleton is not known as a humanoid: " + fault + ". Name the joints in " +
                    rigPathOf(name).filename().string() + R"(, as in {"bones": {"leftHand": "JOINT"}}.)" + joints);
}

/// A floor or a prop that came along with the character hangs from no bone.
void dropLooseParts(Armature& armature, const BoneMap& bones) {
    const auto isLoose = [&](const SkinPart& part) {
        const std::size_t joint = part.vertices.front().joints[0];
        const auto carries = [&](const auto& bone) { return bone && armature.isBelow(joint, *bone); };
        const auto isOnIt = [&](const SkinVertex& vertex) { return vertex.joints[0] == joint; };
        return std::none_of(bones.begin(), bones.end(), carries) &&
               std::all_of(part.vertices.begin(), part.vertices.end(), isOnIt);
    };
    std::erase_if(armature.skin, isLoose);
}

RigFile readRigFile(const Path& path) try {
    AssimpFiles files(path);
    const std::string extension = lowerCase(path.extension().string());
    if (extension == ".glb" || extension == ".gltf" || extension == ".vrm")
        return readGltfRig(files.read(path), path.string(),
                           [&](const std::string& uri) { return files.readBeside(uri); });
    if (extension == ".fbx" || extension == ".dae") return readRigWithAssimp(path);
    throw FileError(path.string() + ": is in no format that holds a skeleton. Export the character as GLB or FBX.");
} catch (const FileError& error) {
    // The readers are those of levels, and word their advice for one.
    std::string message = error.what();
    for (const std::string article : {" the ", " a "})
        if (const std::size_t at = message.rfind(article + "level");
            at != std::string::npos && at >= path.string().size())
            message.replace(at + article.size(), std::string_view("level").size(), "character");
    throw FileError(message);
}

std::vector<std::byte> importCooked(const Path& path, const Path& bones) {
    constexpr int kLongestImportSeconds = 300;
    const auto work = [&](Channel& channel) {
        const std::optional<JsonFile> overrides = bones.empty() ? std::nullopt : std::make_optional<JsonFile>(bones);
        if (overrides)
            overrides->rootAs("rig", false).allowOnly({"format", "version", "bones", "measures", "missing", "clips"});
        const std::vector<std::byte> bytes = cookAvatar(
            avatarOf(readRigFile(path), path.string(), overrides ? overrides->root().find("bones") : std::nullopt));
        const std::size_t size = bytes.size();
        channel.send(&size, sizeof size);
        channel.send(bytes.data(), size);
        channel.finish();
    };
    std::vector<std::byte> bytes;
    const auto take = [&](Channel& channel) {
        std::size_t size = 0;
        channel.receive(&size, sizeof size);
        bytes.resize(size);
        channel.receive(bytes.data(), size);
    };
    runIsolated(work, take,
                path.string() +
                    ": the importer crashed on it, so it is probably damaged. Export it again, as GLB if you can.",
                kLongestImportSeconds);
    return bytes;
}

} // namespace

Path rigPathOf(const Path& character) {
    return Path(character).replace_extension(".rig.json");
}

bool isCookedAvatar(const Path& path) {
    std::array<char, kAvatarMagic.size()> magic{};
    std::error_code ignored;
    if (std::filesystem::is_regular_file(path, ignored))
        std::ifstream(path, std::ios::binary).read(magic.data(), magic.size());
    return magic == kAvatarMagic;
}

Avatar avatarOf(const RigFile& file, const std::string& name, const std::optional<Json>& overrides) {
    Armature armature = armatureOf(file);
    if (armature.joints.size() > Skeleton::kMostJoints)
        throw FileError(
            name + (armature.isSkinned
                        ? ": its skeleton has more than 1024 joints. Export only the bones that deform it."
                        : ": has no skeleton, so it is no character. Export a skinned humanoid, with its armature."));
    const BoneMap bones = mapBones(armature, overrides ? readChoices(*overrides, armature) : BoneChoices{});
    dropLooseParts(armature, bones);
    std::string fault;
    const auto skeleton = Skeleton::make(armature.joints, bones, armature.skin, &fault);
    if (!skeleton) failAsNoHumanoid(armature, bones, name, fault);
    Avatar avatar{*skeleton, armature.skin};
    for (const RigTake& take : file.takes) {
        if (take.motions.empty()) continue;
        // Mixamo gives every animation one name, and puts each in a file of its own.
        const bool isNameless =
            take.name.ends_with("mixamo.com") || take.name.ends_with("Take 001") || take.name.empty();
        const std::string own = isNameless ? Path(name).stem().string() : take.name.substr(take.name.rfind('|') + 1);
        avatar.animations.push_back(analyse(*skeleton, perform(file, take, armature, *skeleton), own));
    }
    return avatar;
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
