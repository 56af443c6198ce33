// Moves from one anchor to another. The baker makes links with these functions, and a step takes them with the same.
#pragma once
#include "runtime/rules/hold.hpp"

namespace piton {

/// The shapes of path that are tried, in this order.
enum class Detour : std::uint8_t { None, Elbow, Bulge };

struct Transition {
    PlacedPosition from, to;
    MoveKind kind = MoveKind::Reach;
    Direction direction = Direction::Any;
    Detour detour = Detour::None;
    double reach = 0, rise = 0;         ///< Between the anchors' nearest points: in all, and upwards.
    double travel = 0;                  ///< Between the two grips.
    std::uint32_t link = cooked::kNone; ///< The baked link that it follows, where that overrides figures.
};

/// The unit vector of a stick's sector, as (right, up, 0).
Vec3 stickOf(Direction direction);
Direction sectorOf(double right, double upwards);
/// The way that the stick points to make `along` grow, in the same form. Zero on a point.
Vec3 stickAlong(const PlacedPosition& hold, const HangPose& hangPose);
/// The stick that takes a hold to this place on its anchor, in steps of so many seconds. Zero once it is there.
Vec3 stickTowards(const Env& env, const PlacedPosition& hold, double along, double seconds);
/// A stick within about 45° of an anchor's run moves along it.
inline constexpr double kRunsAlong = 0.7;

/// How far to either side an anchor that is crossed is stepped onto.
inline constexpr double kSidestep = 0.4;

/// The ways onto another anchor, as yet unproven and whatever their length: to its nearest place and, where the two
/// touch or cross, to either side of that.
Shortlist<Transition, 3> approachesTo(const Env& env, const PlacedPosition& from, const HangPose& hangPose,
                                      const Placed& target);

/// Nothing where a move of this kind spans the gap.
std::optional<Refusal> checkRange(const Tuning& tuning, MoveKind kind, double reach, double rise);
std::optional<Refusal> checkRange(const Env& env, const Transition& transition);
inline bool joinsAnchors(const cooked::Link& link) {
    return link.from != kGround && link.to != kGround && link.move >= std::uint8_t(MoveKind::Corner) &&
           link.move <= std::uint8_t(MoveKind::Drop);
}
/// Where a link arrives on its target, for a character whose hands are at `grip`: the nearest place that it was proven
/// for.
PlacedPosition arrivalOf(const cooked::Link& link, const Placed& target, const Vec3& grip);
/// The transition with the first detour that is clear.
Verdict<Transition> proveTransition(const Env& env, Transition transition);
/// Its path between the two holds as they are now. Laid out anew at each step, it homes on a target that moves.
Move layOut(const Env& env, const Transition& transition);

struct Wish {
    Direction direction = Direction::Any;
    bool leap = false;
    bool exact = false; ///< Leave out the two sectors beside it.
};
/// The best proven way: by direction first, then by distance. Baked links serve within one frame, and a search between
/// frames.
Verdict<Transition> chooseTransition(const Env& env, const PlacedPosition& from, const Wish& wish);

} // namespace piton
