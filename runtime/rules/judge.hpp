// What a body can do at one place on a lip. The baker, the validator, `explain`, the editor, routes, `checkGraph` and
// `planHang` all ask here. Each part of the answer is also offered alone, for a caller that already knows the others.
#pragma once
#include "runtime/rules/env.hpp"

namespace piton {

/// The actions that get over a lip.
inline constexpr Actions kCrossings[] = {kMantle, kVault, kClimbOver};

struct Judgement {
    Verdict<Vec3> hang = Refusal{}; ///< Where the feet are while hanging.
    Verdict<Move> mantle = Refusal{};
    Verdict<Move> vault = Refusal{};
    Verdict<Move> climbOver = Refusal{}; ///< It is tried only where there is no mantle or vault.

    static Judgement refusing(const Refusal& refusal) { return {refusal, refusal, refusal, refusal}; }
    Actions actions() const;
    /// For the bit of one of `kCrossings`.
    const Verdict<Move>& crossing(Actions action) const;
    /// For one action's bit; null where it is allowed.
    const Refusal* refusalOf(Actions action) const;
};

/// Where a place came from, which decides how its grip is tested.
enum class LipSource : std::uint8_t {
    Edge,     ///< It lies exactly on the collision. Fingers must hold right there.
    Baked,    ///< It lies on a fitted anchor. Fingers must hold within `bake.tolerance`, or a hand's width along.
    Designer, ///< Somebody placed it, and their word stands for the grip.
};

std::optional<Refusal> checkGripOf(const Env& env, const Ledge& ledge, LipSource source);

/// The whole rule: fingers hold, the place is in the open, and the body can make each move.
Judgement judgeLedge(const Env& env, const Ledge& ledge, LipSource source);

/// The moves alone, at a lip that is known to hold fingers.
Judgement judgeMoves(const Env& env, const Ledge& ledge);
/// The crossings that are `wanted`, for a body that stands in front of the lip.
Judgement judgeFromGround(const Env& env, const Ledge& ledge, Actions wanted);

/// Whether a body fits at this place on an anchor of this type.
bool hasRoom(const Env& env, const AnchorType& type, const AnchorPoint& at, double slimmer = 0);
/// Whether a body that touches nothing is on the wrong side of the level's one-sided shell, where nobody can get.
bool isBehindShell(const Env& env, const Vec3& feet);
/// Whether hands on this grip are inside a solid. It is the dearest of these questions.
bool areHandsInSolid(const Env& env, const Vec3& grip, const Vec3& normal);
/// Whether a lip with these moves is one that nobody can get to: the hands are in a solid, or the hang is behind the
/// shell.
bool isOutOfReach(const Env& env, const Ledge& ledge, const Judgement& moves);
/// Whether the hands are inside a solid at this place on an anchor, or the body is.
bool isBuried(const Env& env, const AnchorType& type, const AnchorPoint& at);
/// For a lip whose face points down. That is a top that was built inside out only if ground that faces the right way
/// lies in front of it; else it is the outside of a room's ceiling.
bool isSeenFromGround(const Env& env, const Vec3& lip, const Vec3& normal);
/// The nearest surface within `reach` of a point. Its `depth` is by how much it is within that.
std::optional<Contact> nearestSurface(const Env& env, const Vec3& point, double reach);
/// Nothing where there is some collision near a place on an anchor.
std::optional<Refusal> checkSurfaceNear(const Env& env, const Vec3& point);

/// A stretch of lip, by its two ends and its middle. Their tangents all point from the first to the last.
struct LipSpan {
    AnchorPoint first, middle, last;
    double length = 0;
};
/// The lip that a place is on, as far as fingers hold to either side, and no further than `checkWorthAnAnchor` cares.
LipSpan measureLip(const Env& env, const Ledge& ledge);
/// Whether a stretch of a lip is too short for a ledge, and so is a hold if it is anything.
bool isHoldSized(const Tuning& tuning, const LipSpan& lip, const LipSpan& stretch);
/// Nothing where such a stretch gets an anchor. Live probes still offer a mantle or vault on one that does not.
std::optional<Refusal> checkWorthAnAnchor(const Env& env, const LipSpan& lip, const LipSpan& stretch, Actions actions);

/// The places at which an anchor of this length is checked, in metres along it. One is at its middle.
std::vector<double> placesToCheck(double length, const Tuning& tuning);

} // namespace piton
