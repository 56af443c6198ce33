// The moves that cross a lip: vault, mantle, climb-over, and lowering into a hang.
#pragma once
#include "runtime/rules/footing.hpp"

namespace piton {

/// The form that the moves over a lip share.
using CrossingRule = Verdict<Move> (*)(const Env& env, const Ledge& ledge, const Vec3& feet, const Vec3& facing);

Verdict<Move> planVault(const Env& env, const Ledge& ledge, const Vec3& feet, const Vec3& facing);
Verdict<Move> planMantle(const Env& env, const Ledge& ledge, const Vec3& feet, const Vec3& facing);
/// A mantle from a hang or a ladder, where the hands are already on the lip, so its height is not checked.
Verdict<Move> planPullUp(const Env& env, const Ledge& ledge, const Vec3& feet, const Vec3& facing);
/// The lip that a climb-over crosses: this one, or that of whatever stands on it.
Verdict<Ledge> crestToClimb(const Env& env, const Ledge& ledge, const Vec3& feet, const Vec3& facing);
/// Over that crest to the ground beyond; or onto it, where it is deep and stands on the ledge.
Verdict<Move> planOverCrest(const Env& env, const Ledge& ledge, const Ledge& crest, const Vec3& feet,
                            const Vec3& facing);
/// The two together.
Verdict<Move> planClimbOver(const Env& env, const Ledge& ledge, const Vec3& feet, const Vec3& facing);
/// From the top, over the lip and down until the feet are at `hanging`.
Verdict<Move> planLower(const Env& env, const Ledge& ledge, const Vec3& feet, const Vec3& facing, const Vec3& hanging);

} // namespace piton
