// Whether hands hold a lip, and whether a body hangs from it.
#pragma once
#include "runtime/rules/env.hpp"

namespace piton {

/// A top is probed at this fraction of its least depth, so that a top of exactly that depth counts.
inline constexpr double kJustShortOfDepth = 0.95;

/// Refuses a lip that fingers cannot hold. They need a drop in front, a top behind, and room above. `normal` is level.
/// A top that is low enough to vault may be as thin as a board.
std::optional<Refusal> checkGrip(const Env& env, const Vec3& lip, const Vec3& normal);

/// Refuses unless a body fits with its feet here, and nothing is between its arms and the grip.
std::optional<Refusal> checkRoom(const Env& env, const Vec3& feet, const Vec3& grip, const Vec3& normal,
                                 double slimmer = 0);

inline Vec3 hangingFeet(const Env& env, const Vec3& lip, const Vec3& normal) {
    return lip + normal * env.standOff() - up(env.tuning.body.handHeight);
}
Verdict<Vec3> planHang(const Env& env, const Ledge& ledge);

/// How far the top runs behind the lip, looking no further than `most`.
double measureTop(const Env& env, const Vec3& lip, const Vec3& normal, double most);

} // namespace piton
