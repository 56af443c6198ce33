// Finding the ledge ahead: in the graph first, then with live probes.
#pragma once
#include "runtime/rules/placed.hpp"

namespace piton {

/// What gets over a lip from a hold.
inline constexpr Actions kFromHold = kAllActions & ~kVault;

struct LedgeSearch {
    Vec3 feet, facing;
    double reach = 0;
    double lowest = 0, highest = 0; ///< Of the lip above the feet.
    Actions actions = kAllActions;  ///< The ways across that are tried.
    bool isOffGround = false;       ///< The hands are up already, so there is no limit on a mantle's height.
    bool highestFirst = false;
    bool shifts = true;
    double extraShift = 0;  ///< Added to `move.sideShift`, to get round the rails of a ladder.
    bool isForHang = false; ///< It covers a narrow band, so live probes need fewer traces. They explain no refusal.
    Gait gait{};
};

/// The search that pressing `jump` makes on the ground.
LedgeSearch searchOnFoot(const Tuning& tuning, const Vec3& feet, const Vec3& facing, const Vec3& look,
                         const Gait& gait = {});

/// The anchor's lip at `along`, with the actions that the rules may try there.
Ledge ledgeOn(const Env& env, const Placed& anchor, double along);

Shortlist<Ledge, 4> ledgesInGraph(const Env& env, const LedgeSearch& search);
Verdict<Ledge> probeForLedge(const Env& env, const LedgeSearch& search);
/// Its two halves.
std::optional<Hit> probeForWall(const Env& env, const LedgeSearch& search);
Verdict<Ledge> probeUpWall(const Env& env, const LedgeSearch& search, const Hit& wall);
/// The lip of a top that a ray has met `depth` behind it, seen from the side of `normal`.
Ledge lipOf(const Env& env, const Hit& top, const Vec3& normal, double depth);
/// If the graph has a lip that probes found after all, applies what it says: the allowed actions, and whether it is
/// blocked or disabled.
Verdict<Ledge> checkAgainstGraph(const Env& env, Ledge ledge);
/// Whether `detect.hang` and the game allow a hang from this body where it has no anchor.
bool mayHangLive(const Env& env, BodyId body);
/// The move that the search prefers over this ledge: where it is, or else shifted to fit.
Verdict<Move> planOver(const Env& env, const Ledge& ledge, const LedgeSearch& search);
Verdict<Move> detectMove(const Env& env, const LedgeSearch& search);

struct Choice {
    Move move;
    Vec3 look;
};
/// What `jump` gives from the start of this move, with the look that makes it give that one. Nothing where none does.
std::optional<Choice> findChoiceOf(const Context& context, const Move& move);

} // namespace piton
