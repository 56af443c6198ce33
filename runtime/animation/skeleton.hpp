// What is worked out once about a skeleton.
#pragma once
#include "runtime/animation/bones.hpp"

namespace piton {

/// How a joint is driven.
struct Follower {
    std::optional<Bone> bone; ///< It moves rigidly with this. With none, it keeps its own local transform.
    Transform offset;         ///< From that bone to the joint.
    double roll = 0;          ///< Along a forearm: how much of the hand's roll it takes.
};

struct SkeletonData {
    static const SkeletonData& of(const Skeleton& skeleton) { return *skeleton.m_data; }

    std::vector<Joint> joints;
    BoneMap bones;
    Transform placement;
    Measures measures;
    BodyPose tPose;
    std::vector<Follower> followers;
    std::vector<Transform> unbind; ///< For each joint, the inverse of where it rests in the space of the roots.

    bool has(Bone bone) const { return bones[bone].has_value(); }
    std::size_t jointOf(Bone bone) const { return bones[bone].value_or(0); }
};

/// Where each bone rests, with the rotation that has taken it there from the T-pose. `rests` are the joints, upright
/// and facing forward. A bone that the rig lacks lies on its parent.
PerBone<Transform> findRestingBones(const SkeletonData& data, std::span<const Transform> rests);
/// `bones` are as above; `upright` takes the skin into the same space. `data` has its T-pose and followers.
Measures measure(const SkeletonData& data, const PerBone<Transform>& bones, std::span<const SkinPart> skin,
                 const Transform& upright);

/// Hands the rotations of bones that the rig lacks to their neighbours.
void foldMissingBones(const SkeletonData& data, BodyPose& pose);
/// Like `fromJoints`, from joints that are in the character's frame.
void fromPlacedJoints(const SkeletonData& data, std::span<const Transform> placed, BodyPose& pose);

inline const SkeletonData& dataOf(const Skeleton& skeleton) {
    return SkeletonData::of(skeleton);
}

} // namespace piton
