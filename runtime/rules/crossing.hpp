// The moves that cross a lip: vault, mantle, and lowering into a hang.
#pragma once
#include "runtime/rules/footing.hpp"

namespace piton {

Verdict<Move> planVault(const Env& env, const Ledge& ledge, const Vec3& feet, const Vec3& facing);
Verdict<Move> planMantle(const Env& env, const Ledge& ledge, const Vec3& feet, const Vec3& facing);
/// A mantle from a hang or a ladder, where the hands are already on the lip, so its height is not checked.
/// The body rises as if the wall were `standsOut` metres further out.
Verdict<Move> planPullUp(const Env& env, const Ledge& ledge, const Vec3& feet, const Vec3& facing,
                         double standsOut = 0);
/// From the top, over the lip and down until the feet are at `hanging`.
Verdict<Move> planLower(const Env& env, const Ledge& ledge, const Vec3& feet, const Vec3& facing, const Vec3& hanging);

} // namespace piton
