// Inverse kinematics for any skeleton. Positions may be in any one space; nothing here allocates or keeps state.
#pragma once
#include "piton/math.hpp"

#include <array>
#include <cstdint>
#include <span>

namespace piton {

enum class IkOutcome : std::uint8_t {
    Reached,    ///< The chain ends on the target.
    OutOfReach, ///< The chain points at the target, and gets as near as it can.
    // The rest are errors, and leave the pose as it was.
    NotFinite,      ///< An input is NaN or infinite.
    ZeroLengthBone, ///< Two neighbouring joints of a chain are at the same position.
    /// A joint comes before its parent, a goal is less than two bones from the root, or a span has the wrong size.
    BadSkeleton,
};

/// An arm or a leg to solve. `target` is the position for its end, and `pole` the direction in which the elbow or knee
/// should point.
template <std::size_t Bones>
struct ChainJob {
    std::array<Vec3, Bones + 1> joints; ///< The positions in the animated pose, root first.
    Vec3 target, pole;
    double weight = 1; ///< 0 leaves the end of the chain where it is; 1 puts it on the target.
};

template <std::size_t Bones>
struct ChainResult {
    IkOutcome outcome = IkOutcome::Reached;
    std::array<Vec3, Bones + 1> joints; ///< The solved positions.
    /// The change to each bone's rotation, in the same space as the positions: new rotation = turn * old rotation.
    std::array<Quat, Bones> turns;
};

/// Solves an upper and a lower arm or leg, analytically.
ChainResult<2> solveTwoBone(const ChainJob<2>& job);
/// Both joints bend the same way, as in a finger, or an arm with its collarbone.
ChainResult<3> solveThreeBone(const ChainJob<3>& job);

struct SkeletonJoint {
    int parent = -1; ///< The index of an earlier joint. The first joint is the hips, and has no parent.
    Vec3 position;   ///< In the animated pose.
    /// How far the bone that ends here may turn away from the animation, in degrees, relative to its parent bone.
    double maxSwing = 180;
};

/// A target for a hand or foot. Its limb is solved as a two-bone chain, which bends only at the elbow or knee.
struct LimbGoal {
    std::uint32_t joint = 0; ///< The index of the hand or foot in FullBodyJob::joints.
    Vec3 target, pole;       ///< As in ChainJob.
    double pull = 1;         ///< From 0 to 1: how strongly a target that is out of reach pulls the spine and hips.
    double weight = 1;       ///< 0 leaves the limb to the animation; 1 puts it on the target.
    /// The elbow or knee, and the shoulder or hip. Left at 0, they are the joint's parent and grandparent, unless the
    /// bones' lengths show that one of those is a twist bone.
    std::uint32_t middle = 0, root = 0;
};

struct FullBodyJob {
    std::span<const SkeletonJoint> joints; ///< At most kMostJoints.
    std::span<const LimbGoal> goals;
    double maxHipShift = 0.5; ///< How far the hips may move, in the units of the positions.
    int iterations = 24;      ///< The most passes over the spine and hips.

    static constexpr std::size_t kMostJoints = 256;
};

/// Bends the spine, then moves the hips, only as far as the limbs need to reach their goals. It writes each joint's
/// position to `positions`. Unless `turns` is empty, it also writes the turn (as in ChainResult) of the bone that ends
/// at each joint.
IkOutcome solveFullBody(const FullBodyJob& job, std::span<Vec3> positions, std::span<Quat> turns = {});

} // namespace piton
