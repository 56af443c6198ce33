// From a file's animation to one that plays on any skeleton.
#pragma once
#include "authoring/import/character/armature.hpp"
#include "piton/profile.hpp"

namespace piton {

/// The frames of an animation, in the character's frame as it is at the start. The hips still have the root motion.
struct Performance {
    std::vector<BodyPose> poses;
    std::vector<Transform> roots; ///< Of the rig's root joint on the floor. Empty if it has none.
    double duration = 0;
};

double durationOf(const Take& take);
/// All of a take, or a `range` of seconds from its start.
Performance perform(const RigFile& file, const Take& take, const Armature& armature, const Skeleton& skeleton,
                    const std::optional<Interval>& range = {});
/// Takes the root motion out, and finds the contacts and the cycle.
Animation analyse(const Skeleton& skeleton, const Performance& performance, const std::string& name);

} // namespace piton
