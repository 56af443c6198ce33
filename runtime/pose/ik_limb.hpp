// Which joints of a skeleton make up a limb.
#pragma once
#include "piton/ik.hpp"

namespace piton {

/// Indices of a shoulder, elbow and wrist, or a hip, knee and ankle. Any joints between them are twist bones.
struct LimbJoints {
    std::size_t root = 0, middle = 0, end = 0;
};

/// Whether the goal's `middle` and `root` are both left out, or are joints above it in that order.
bool namesItsLimb(std::span<const SkeletonJoint> joints, const LimbGoal& goal);
LimbJoints limbOf(std::span<const SkeletonJoint> joints, const LimbGoal& goal);

} // namespace piton
