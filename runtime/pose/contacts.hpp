#pragma once
#include "piton/contacts.hpp"
#include "runtime/pose/limbs.hpp"

namespace piton {

/// The rotation of a contact on a face. Fingers or toes point up a wall, and forward on a floor.
Quat lyingOn(const Vec3& normal, const Vec3& upwards, const Vec3& forward);
/// Of a move that starts on foot, at its start. `since` is how its body has moved since it was planned.
Passage passageOf(const Env& env, const Move& move, const Transform& since = {});
/// With both hands on the top.
Contacts contactsOver(const Tuning& tuning, const Passage& passage);
/// In a vault, mantle, climb-over or lowering.
Contacts crossingContacts(const Actor& actor, const Build& build);

} // namespace piton
