// Moves from one anchor to another. The baker makes links with these functions, and the character follows them with
// the same ones.
#pragma once
#include "runtime/profile/traits.hpp"
#include "runtime/rules/mount.hpp"

namespace piton {

/// The shapes of path that are tried, in this order.
enum class Detour : std::uint8_t { None, Elbow, Bulge };

struct Transition {
    PlacedPosition from, to;
    MoveKind kind = MoveKind::Reach;
    Direction direction = Direction::Any;
    Detour detour = Detour::None;
    double reach = 0, rise = 0;         ///< The gap between the anchors' nearest points, and its upward part.
    double travel = 0;                  ///< Between the two grips.
    std::uint32_t link = cooked::kNone; ///< The baked link that it follows, if that overrides settings.
};

/// The unit vector of a stick's sector, as (right, up, 0).
Vec3 stickOf(Direction direction);
Direction sectorOf(double right, double upwards);
/// Back and Any have no opposite, and stay as they are.
Direction oppositeOnWall(Direction direction);
/// The way that the stick points to make `along` grow, in the same form. Zero on a point.
Vec3 stickAlong(const PlacedPosition& position, const HangPose& hangPose);
/// The stick that moves a character to `along` on its anchor, with time steps of `seconds`. Zero once it is there.
Vec3 stickTowards(const Env& env, const PlacedPosition& position, double along, double seconds);

/// Where two anchors cross, a character steps onto the other one this many metres to either side of the crossing.
inline constexpr double kSidestep = 0.4;

/// The candidate transitions onto another anchor, not yet checked for range or collision: to its nearest place and,
/// where the two touch or cross, to either side of that.
Shortlist<Transition, 3> approachesTo(const Env& env, const PlacedPosition& from, const HangPose& hangPose,
                                      const Placed& target);

/// Refuses a gap that is too wide for this kind of move.
std::optional<Refusal> checkRange(const Tuning& tuning, MoveKind kind, double reach, double rise);
std::optional<Refusal> checkRange(const Env& env, const Transition& transition);
inline bool joinsAnchors(const cooked::Link& link) {
    return link.from != kGround && link.to != kGround && isBetweenAnchors(MoveKind(link.move));
}
/// Where a link arrives on its target, for a character whose hands are at `grip`: the nearest place that it was proven
/// for.
PlacedPosition arrivalOf(const cooked::Link& link, const Placed& target, const Vec3& grip);
/// The transition with the first detour that is clear.
Verdict<Transition> proveTransition(const Env& env, Transition transition);
/// A hand-over-hand move that is too short to fill its clip at climbing speed goes on along its target, where that runs
/// the same way and is clear. So a corner keeps the pace of the shimmy that leads into it.
Transition keepingPace(const Env& env, const Transition& transition);
/// The path between the two positions as they are now. It is laid out again at each step, to follow a moving target.
Move layOut(const Env& env, const Transition& transition);
/// The same for less work, but its duration may be too short.
Move pathOf(const Env& env, const Transition& transition);

/// What the player's input asks for.
struct Wish {
    Direction direction = Direction::Any;
    bool leap = false;
    bool exact = false; ///< Accept only this direction, and not the two sectors beside it.
    bool isLive = true; ///< Also look for ledges that no graph has, where `detect.hang` allows.
};
/// The best transition that is in range and clear: by direction first, then by distance. It follows baked links within
/// one frame, and searches for anchors in other frames and for live ledges.
Verdict<Transition> chooseTransition(const Env& env, const PlacedPosition& from, const Wish& wish);

} // namespace piton
