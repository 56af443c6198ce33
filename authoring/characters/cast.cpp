#include "authoring/characters/cast.hpp"

#include "authoring/characters/mannequin.hpp"
#include "authoring/import/character/read_avatar.hpp"
#include "formats/text.hpp"

namespace piton {

Avatar loadCharacter(const Path& path, std::span<const Path> clips, const Path& bones) {
    Avatar avatar = path.empty() || path == kMannequinName ? mannequin() : readAvatar(path, bones);
    std::vector<Animation> animations;
    for (const Path& file : clips) {
        const Avatar donor = readAvatar(file);
        if (donor.animations.empty())
            throw FileError(file.string() + ": has no animations to play. Export it with its actions.");
        animations.insert(animations.end(), donor.animations.begin(), donor.animations.end());
    }
    avatar.animations.insert(avatar.animations.begin(), animations.begin(), animations.end());
    return avatar;
}

void requireAnimations(const Avatar& avatar, const Profile& profile, const std::string& name) {
    std::vector<std::string_view> names;
    names.reserve(avatar.animations.size());
    for (const Animation& animation : avatar.animations) names.emplace_back(animation.name);
    for (std::size_t i = 0; i < kCycleCount; ++i) {
        const std::string& wanted = profile.animations[i];
        if (wanted.empty() || wanted == "none" || findAnimation(avatar.animations, wanted)) continue;
        const std::string meant(likelyMeant(wanted, names));
        throw FileError(name + ": has no animation '" + wanted + "', which the profile names for " +
                        std::string(nameOf(Cycle(i))) + ". " +
                        (meant.empty() ? "Add the file that has it with --clips." : "Did you mean '" + meant + "'?"));
    }
}

std::vector<Transform> placedJoints(const Skeleton& skeleton, const BodyPose& pose, const Transform& place) {
    std::vector<Transform> locals;
    for (const Joint& joint : skeleton.joints()) locals.push_back(joint.rest);
    toJoints(skeleton, pose, locals);
    std::vector<Transform> placed(locals.size());
    placeJoints(skeleton, locals, place, placed);
    return placed;
}

} // namespace piton
