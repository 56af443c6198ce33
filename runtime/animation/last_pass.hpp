#pragma once
#include "runtime/animation/momentum.hpp"
#include "runtime/animation/skeleton.hpp"
#include "runtime/animation/surroundings.hpp"

namespace piton {

/// What an Animator adds to the last pass: the body's momentum.
struct InMotion {
    Momenta& momenta;
    const Tuning& tuning;
    FrameMotion frame;
    bool isProcedural = true; ///< Limbs then follow their contacts between holds too.
    bool hasCut = false;      ///< The pose comes from another source than a moment ago.
};

/// `applyContacts`, with contacts that are in the character's frame.
void applyLocalContacts(const SkeletonData& body, Mode mode, const Contacts& contacts, const Walls& walls,
                        BodyPose& pose, const InMotion* motion = nullptr);

} // namespace piton
