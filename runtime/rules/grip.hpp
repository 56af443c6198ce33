// Whether hands hold a lip, and whether a body hangs from it.
#pragma once
#include "runtime/rules/env.hpp"

namespace piton {

/// A top is probed at this fraction of its least depth, so that a top of exactly that depth counts.
inline constexpr double kJustShortOfDepth = 0.95;

/// An eave, or the top of a sheet, rises by at most this many metres in one (about 30°).
inline constexpr double kSteepestEdge = 0.6;

/// Refuses a lip that fingers cannot hold. They need a drop in front, a top behind, and room above. `normal` is level.
/// They also wrap round a thin top, such as a board or a gutter, and hold the eave of a steep roof.
std::optional<Refusal> checkGrip(const Env& env, const Vec3& lip, const Vec3& normal);

/// Refuses unless a body fits with its feet here, and nothing is between its arms and the grip.
std::optional<Refusal> checkRoom(const Env& env, const Vec3& feet, const Vec3& grip, const Vec3& normal,
                                 double slimmer = 0);

inline Vec3 hangingFeet(const Env& env, const Vec3& lip, const Vec3& normal) {
    return lip + normal * env.standOff() - up(env.tuning.body.handHeight);
}
inline Vec3 hangingFeet(const Env& env, const Ledge& ledge) {
    return hangingFeet(env, ledge.point, ledge.normal) + ledge.normal * ledge.lean;
}
/// `Ledge::lean` for an anchor's normal, which tilts up as much as its wall leans back. A greater tilt than
/// `climb.maxLean` was taken from a bevel, so the lean fades from there, and is 0 at twice that.
double leanOf(const Tuning& tuning, const Vec3& normal);
/// A point on an anchor, as the Ledge that the rules take.
inline Ledge ledgeAt(const Tuning& tuning, const AnchorPoint& at) {
    return {.point = at.point, .normal = heading(at.normal), .lean = leanOf(tuning, at.normal)};
}
Verdict<Vec3> planHang(const Env& env, const Ledge& ledge);

/// How far the top runs behind the lip, looking no further than `most`.
double measureTop(const Env& env, const Vec3& lip, const Vec3& normal, double most);
/// The same for a refusal, which gives a thin top's depth to the centimetre.
double measureThinTop(const Env& env, const Vec3& lip, const Vec3& normal, double most);

} // namespace piton
