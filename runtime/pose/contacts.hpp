// The contacts in each mode.
#pragma once
#include "runtime/pose/limbs.hpp"

namespace piton {

/// In any mode.
Contacts contactsOf(const Actor& actor, const Build& build);

/// At a position on an anchor. `brace` is as State has it, and `pace` is in m/s along the anchor.
Contacts contactsAt(const Env& env, const PlacedPosition& position, double brace, double pace, const Build& build);
/// On the anchor that it holds.
Contacts heldContacts(const Actor& actor, const Build& build);
/// Between two anchors.
Contacts contactsBetween(const Actor& actor, const Build& build);
/// At rest on a surface.
Contacts contactsAt(const Env& env, const WallSpot& spot, const Build& build);
/// On a surface, part of the way through a step or a dash.
Contacts surfaceContacts(const Actor& actor, const Build& build);
/// In the hang or the climb that a mantle or a change-over began from, or that a lowering ends in.
std::optional<Contacts> attachedAt(const Actor& actor, const Vec3& lowEnd, const Vec3& facing, const Build& build);

/// Of a move that starts on foot, at its start. `since` is how its body has moved since it was planned.
Passage passageOf(const Env& env, const Move& move, const Transform& since = {}, bool hangs = false);
/// At the passage's progress. `attached` is what it holds at its low end, if anything.
Contacts contactsOver(const Env& env, const Passage& passage, const std::optional<Contacts>& attached = {});
/// In a vault, mantle, climb-over or lowering.
Contacts crossingContacts(const Actor& actor, const Build& build);

/// On foot, or crouching if `height` is less than `body.height`. It faces forward at the origin.
Pose standingPose(const Tuning& tuning, double height);

} // namespace piton
