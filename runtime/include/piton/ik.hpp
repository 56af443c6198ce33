// Inverse kinematics for any skeleton. Positions may be in any one space; nothing here allocates or keeps state.
#pragma once
#include "piton/math.hpp"

#include <array>
#include <cstdint>
#include <span>

namespace piton {

enum class IkOutcome : std::uint8_t {
    Reached,
    OutOfReach, ///< The chain points at the target, as near as it gets.
    NotFinite,  ///< An input is NaN or infinite. This and the rest leave the pose as it was.
    ZeroLengthBone,
    BadSkeleton, ///< A parent that does not come first, a goal less than two bones from the root, or spans of the wrong
                 ///< size.
};

/// An arm or a leg. `pole` is the direction in which its middle joints should stick out.
template <std::size_t Bones>
struct ChainJob {
    std::array<Vec3, Bones + 1> joints; ///< From the root, as the animation has them.
    Vec3 target, pole;
    double weight = 1; ///< From 0, which leaves the end where it is, to 1.
};

template <std::size_t Bones>
struct ChainResult {
    IkOutcome outcome = IkOutcome::Reached;
    std::array<Vec3, Bones + 1> joints;
    std::array<Quat, Bones> turns; ///< Put each in front of its bone's rotation, in the space of the positions.
};

ChainResult<2> solveTwoBone(const ChainJob<2>& job);
/// Both joints bend the same way, as in a finger, or an arm with its collarbone.
ChainResult<3> solveThreeBone(const ChainJob<3>& job);

struct SkeletonJoint {
    int parent = -1; ///< Before it in the list; the first joint is the hips, and has none.
    Vec3 position;   ///< As the animation has it.
    double maxSwing =
        180; ///< In degrees: how far the bone that ends here may turn from the animation, relative to its parent bone.
};

/// For a hand or foot. It and its two parents are solved as a two-bone chain.
struct LimbGoal {
    std::uint32_t joint = 0;
    Vec3 target, pole;
    double pull = 1; ///< From 0 to 1: how much it may draw the spine and hips after it when the target is out of reach.
};

struct FullBodyJob {
    std::span<const SkeletonJoint> joints; ///< At most kMostJoints.
    std::span<const LimbGoal> goals;
    double maxHipShift = 0.5;
    int iterations = 24;

    static constexpr std::size_t kMostJoints = 256;
};

/// Bends the spine, then moves the hips, only as far as the limbs need. Writes one position for each joint and, where
/// `turns` is given, the turn of the bone that ends at each.
IkOutcome solveFullBody(const FullBodyJob& job, std::span<Vec3> positions, std::span<Quat> turns = {});

} // namespace piton
