// How a hand or foot lies on its contact.
#pragma once
#include "piton/contacts.hpp"
#include "runtime/animation/skeleton.hpp"

namespace piton {

struct Grasping {
    Transform end;    ///< The wrist or the ankle, as its bone.
    double pitch = 0; ///< How far that is tilted off the surface, in degrees, which the fingers or toes make up for.
};

/// It hooks over an edge while the shoulder is below, and lies flat on the top once the shoulder is above.
Grasping handOnContact(const SkeletonData& body, const LimbContact& contact, std::size_t side, const Vec3& shoulder);
/// The steeper the surface, the more the heel comes off it.
Grasping footOnContact(const Measures& measures, const LimbContact& contact, std::size_t side);
/// From the ankle to the sole under the ball of the foot, in the foot's frame.
inline Vec3 ballOffset(const Measures& measures) {
    return {0, -measures.ankle, -measures.foot};
}

void relaxFingers(BodyPose& pose, std::size_t side);
void closeFingers(BodyPose& pose, std::size_t side, Grasp grasp, double pitch, double weight);

} // namespace piton
