// Who plays the character in the tools.
#pragma once
#include "formats/system.hpp"
#include "piton/animation.hpp"

namespace piton {

/// The word that stands for Piton's own mannequin, wherever a character's file may be named.
inline constexpr std::string_view kMannequinName = "mannequin";

/// An empty path gives the mannequin too. The animations of `clips` come before its own. Throws a FileError.
Avatar loadCharacter(const Path& path, std::span<const Path> clips = {}, const Path& bones = {});
/// Throws a FileError if the profile's `animations` name one that the avatar lacks.
void requireAnimations(const Avatar& avatar, const Profile& profile, const std::string& name);

/// Each joint in the world, with those that are no bones at rest.
std::vector<Transform> placedJoints(const Skeleton& skeleton, const BodyPose& pose, const Transform& place);

} // namespace piton
