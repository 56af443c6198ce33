#pragma once
#include "runtime/animation/skeleton.hpp"
#include "runtime/animation/surroundings.hpp"

namespace piton {

/// `applyContacts`, with contacts that are in the character's frame.
void applyLocalContacts(const Skeleton::Data& body, Mode mode, const Contacts& contacts, BodyPose& pose);

} // namespace piton
