// From a file's rig to an avatar. It touches no files, so a browser has it too.
#include "authoring/import/character/bone_map.hpp"
#include "authoring/import/character/read_avatar.hpp"
#include "authoring/import/character/takes.hpp"
#include "formats/text.hpp"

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

} // namespace

std::string nameOfTake(const Take& take, const Path& file) {
    // Mixamo gives every animation one name, and puts each in a file of its own. A BVH has only one.
    const bool isNameless = take.name.ends_with("mixamo.com") || take.name.ends_with("Take 001") || take.name.empty() ||
                            isMotionCapture(file);
    return isNameless ? file.stem().string() : take.name.substr(take.name.rfind('|') + 1);
}

bool isMotionCapture(const Path& path) {
    return lowerCase(path.extension().string()) == ".bvh";
}

Path rigPathOf(const Path& character) {
    return Path(character).replace_extension(".rig.json");
}

Avatar avatarOf(const RigFile& file, const std::string& name, const std::optional<Json>& rig) {
    const auto overrides = rig ? rig->find("bones") : std::nullopt;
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
    for (const Take& take : file.takes)
        if (!take.motions.empty())
            avatar.animations.push_back(
                analyse(*skeleton, perform(file, take, armature, *skeleton), nameOfTake(take, name)));
    return avatar;
}

} // namespace piton
