// The posture of each way of moving. What they are given is in the character's frame.
#pragma once
#include "piton/contacts.hpp"
#include "runtime/animation/posture.hpp"

namespace piton {

/// The metres that two steps cover at this speed.
double strideAt(const Measures& m, double speed);
/// At a `phase` of 0 the left foot is in the middle of its step, and at 0.5 the right. `planted` is set for each foot.
Posture walking(const Measures& m, const Vec3& velocity, double phase, double crouch, std::array<bool, 2>& planted);
/// `lip` is one that it may catch. `push` goes from 1 to 0 as it leaves the ground in a jump.
Posture flying(const Measures& m, const Vec3& velocity, const std::optional<Vec3>& lip, double push);

/// As a move of the game's own has placed the limbs. The contacts and the result are in the frame of its hips.
Posture carried(const Measures& m, const Contacts& contacts, double lean);

/// What a body that hangs does of its own accord.
struct Sway {
    Vec3 legs;          ///< How far feet that dangle have swung beyond the hips, in metres.
    double seconds = 0; ///< For breathing.
};
/// On an anchor or a surface. The contacts and the result are in the frame of Contacts::hold.
Posture attached(const Measures& m, const Contacts& contacts, const Sway& sway);

/// The frame that `crossing` is in: on the near edge of the top, facing across it.
Transform frameOf(const Passage& passage);
/// In a vault, mantle, climb-over or lowering. `hanging` is where the hips were, in that frame, if it began in a hang.
Posture crossing(const Measures& m, const Passage& passage, const std::optional<Vec3>& hanging);

} // namespace piton
