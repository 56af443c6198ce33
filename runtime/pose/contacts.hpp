#pragma once
#include "piton/contacts.hpp"
#include "runtime/character/actor.hpp"

namespace piton {

/// The rotation of a contact on a face. Fingers or toes point up a wall, and forward on a floor.
Quat lyingOn(const Vec3& normal, const Vec3& upwards, const Vec3& forward);
/// In a vault, mantle, climb-over or lowering.
Contacts crossingContacts(const Actor& actor);

} // namespace piton
