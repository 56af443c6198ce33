// Reading a character.
#pragma once
#include "authoring/import/character/rig_file.hpp"
#include "piton/avatar.hpp"

namespace piton {

/// NAME.rig.json beside it.
Path rigPathOf(const Path& character);
bool isCookedAvatar(const Path& path);
/// Whether it is a BVH.
bool isMotionCapture(const Path& path);

/// From a cooked character, or from a glTF, FBX, Collada or BVH in a process of its own. `bones` overrides the bone
/// map; by default that is `rigPathOf`, if there is such a file. Throws a FileError.
Avatar readAvatar(const Path& path, const Path& bones = {});
/// `name` is for messages. `rig` is the root of a rig file.
Avatar avatarOf(const RigFile& file, const std::string& name, const std::optional<Json>& rig = {});

/// As Animation::name has it.
std::string nameOfTake(const Take& take, const Path& file);
/// Adds the animations that the "cuts" of a rig file ask for, to the avatar that was made of this file.
void addCuts(Avatar& avatar, const RigFile& file, const std::string& name, const Json& cuts);

} // namespace piton
