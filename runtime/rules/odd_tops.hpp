// Lips with no flat top behind them: boards, rails, eaves, and the shoulders of round things.
#pragma once
#include "runtime/rules/env.hpp"

namespace piton {

/// How far under its top, and behind its face, a thin board is looked for, in metres.
inline constexpr double kIntoThinTop = 2 * kSkin;

/// The least share of a row's length that must be top. Pickets are mostly top, and spikes are mostly gap.
inline constexpr double kLeastShareOfTop = 1.0 / 3;

/// Whether the top ends in open air within `depth` of the lip, as a board's or a handrail's does.
bool isThinTop(const Env& env, const Vec3& lip, const Vec3& normal, double depth, double fingerRadius);

/// Refuses the tips of spikes or pointed pickets: under two hands, such a lip is mostly gap.
std::optional<Refusal> checkNotSpiked(const Env& env, const Ledge& ledge);

/// Whatever lies over a lip within a step, as the next rail of a fence does. Such a lip is not its obstacle's top.
std::optional<Hit> findCover(const Env& env, const Ledge& ledge);

/// The roof that rises from the lip, if it is one plane for the length of a forearm. A facet of a rock is not.
std::optional<Hit> findRoof(const Env& env, const Vec3& lip, const Vec3& normal, double depth);

/// Where a hand that comes down from the front meets a rounded thing, within `reach` of `point`: where it slopes at
/// 45°, whatever its facets. It gives `point` back where a wall or a floor is met first.
Vec3 feelForLip(const Env& env, Vec3 point, const Vec3& normal, double reach);

/// The highest lip of whatever is within `setback` behind this one, such as a railing that stands on it. Nothing where
/// that is more than `rise` above it, or the game forbids climbing it.
std::optional<Ledge> findCrest(const Env& env, const Ledge& ledge, double rise, double setback);
/// Whether a wall within `setback` behind the ledge goes on above that `rise`, so that there is no such crest.
bool risesBeyond(const Env& env, const Ledge& ledge, double rise, double setback);

} // namespace piton
