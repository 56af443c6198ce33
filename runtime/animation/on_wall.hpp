// The pose on an anchor or a surface, and in the moves between and over them.
#pragma once
#include "runtime/animation/postures.hpp"
#include "runtime/animation/repertoire.hpp"

namespace piton {

/// `seconds` of the sway drive the animations that loop.
void poseAttached(Cue& cue, const Sway& sway, BodyPose& pose);
/// `hanging` is as for `crossing`.
void poseCrossing(Cue& cue, const Passage& passage, const std::optional<Vec3>& hanging, BodyPose& pose);
/// In a move of the game's own, `seconds` after its start. It plays the animation of that name, if there is one.
void poseOwnMove(Cue& cue, const Contacts::Trunk& trunk, double seconds, BodyPose& pose);

} // namespace piton
