#include "runtime/pose/ik_limb.hpp"

#include "runtime/geometry/vectors.hpp"

namespace piton {
namespace {

using SkeletonJoints = std::span<const SkeletonJoint>;

std::size_t jointAbove(SkeletonJoints joints, std::size_t joint) {
    return std::size_t(joints[joint].parent);
}

double spanBetween(SkeletonJoints joints, std::size_t a, std::size_t b) {
    return distance(joints[a].position, joints[b].position);
}

bool isBelow(SkeletonJoints joints, std::size_t joint, std::size_t ancestor) {
    while (joint > ancestor) joint = jointAbove(joints, joint);
    return joint == ancestor;
}

/// Whether another limb, or the neck, starts beside this joint. A twist bone that ends there does not count.
bool startsLimb(SkeletonJoints joints, std::size_t joint) {
    for (std::size_t i = 1; i < joints.size(); ++i) {
        const std::size_t sibling = jointAbove(joints, i);
        if (sibling != 0 && sibling != joint && jointAbove(joints, sibling) == jointAbove(joints, joint)) return true;
    }
    return jointAbove(joints, joint) == 0;
}

/// The length of the bones from one joint down to another.
double lengthDown(SkeletonJoints joints, std::size_t from, std::size_t to) {
    double sum = 0;
    for (; to > from; to = jointAbove(joints, to)) sum += spanBetween(joints, to, jointAbove(joints, to));
    return sum;
}

bool isOneBone(SkeletonJoints joints, std::size_t from, std::size_t to) {
    constexpr double kStraight = 0.995; // An artist puts a twist bone on its bone, to within a few degrees.
    return spanBetween(joints, from, to) >= kStraight * lengthDown(joints, from, to);
}

/// The halves of a limb are about equal, and make up most of it; a collarbone is the rest.
bool looksLikeLimb(SkeletonJoints joints, const LimbJoints& limb, std::size_t first) {
    constexpr double kLeastShare = 0.6;
    const double upper = spanBetween(joints, limb.root, limb.middle);
    const double lower = spanBetween(joints, limb.middle, limb.end);
    return std::min(upper, lower) >= kLeastShare * std::max(upper, lower) &&
           upper + lower >= kLeastShare * lengthDown(joints, first, limb.end);
}

/// Highest for two long halves of one length.
double likenessOf(SkeletonJoints joints, const LimbJoints& limb) {
    const double upper = spanBetween(joints, limb.root, limb.middle);
    const double lower = spanBetween(joints, limb.middle, limb.end);
    return std::min(upper, lower) - std::abs(upper - lower);
}

} // namespace

bool namesItsLimb(SkeletonJoints joints, const LimbGoal& goal) {
    if (goal.middle == 0 && goal.root == 0) return true;
    return goal.root > 0 && goal.root < goal.middle && goal.middle < goal.joint &&
           isBelow(joints, goal.joint, goal.middle) && isBelow(joints, goal.middle, goal.root);
}

LimbJoints limbOf(SkeletonJoints joints, const LimbGoal& goal) {
    if (goal.middle != 0) return {goal.root, goal.middle, goal.joint};
    const std::size_t parent = jointAbove(joints, goal.joint);
    LimbJoints best{jointAbove(joints, parent), parent, goal.joint};
    std::size_t first = best.root;
    while (first > 0 && !startsLimb(joints, first)) first = jointAbove(joints, first);
    if (first == 0 || looksLikeLimb(joints, best, first)) return best;
    for (std::size_t middle = parent; middle > first; middle = jointAbove(joints, middle))
        for (std::size_t root = jointAbove(joints, middle); root >= first; root = jointAbove(joints, root)) {
            const LimbJoints limb{root, middle, goal.joint};
            if (isOneBone(joints, root, middle) && isOneBone(joints, middle, limb.end) &&
                likenessOf(joints, limb) > likenessOf(joints, best))
                best = limb;
        }
    return best;
}

} // namespace piton
