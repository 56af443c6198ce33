#include "runtime/rules/transition.hpp"

#include "runtime/rules/flight.hpp"
#include "runtime/rules/live_lip.hpp"
#include "runtime/rules/path.hpp"

namespace piton {
namespace {

/// Two normals whose dot product is below this turn a corner (about 30°).
constexpr double kTurns = 0.87;
/// Anchors this close touch or cross.
constexpr double kTouches = 0.3;

bool mayLeadTo(const AnchorType& from, const AnchorType& to) {
    return from.leadsTo.empty() || std::find(from.leadsTo.begin(), from.leadsTo.end(), to.name) != from.leadsTo.end();
}

/// Whether the second wall falls away behind the first, so that the body has to go round.
bool isOuterCorner(const Transition& t, const HangPose& from, const HangPose& to) {
    if (isTwoSided(*t.from.anchor.type) || isTwoSided(*t.to.anchor.type) || dot(from.normal, to.normal) > kTurns)
        return false;
    return dot(to.grip - from.grip, to.normal - from.normal) > 0;
}

/// The side, 1 for right, on which the way round an outer corner starts; 0 where a wall's end is not at hand.
int sideOfCorner(const Transition& t, const HangPose& from, const HangPose& to) {
    if (dot(from.normal, to.normal) > -kDiagonalDot) return dot(to.normal, rightOf(from.normal)) > 0 ? 1 : -1;
    const int side = endOf(t.from) * (dot(from.tangent, rightOf(from.normal)) > 0 ? 1 : -1);
    const int otherSide = endOf(t.to) * (dot(to.tangent, rightOf(to.normal)) > 0 ? 1 : -1);
    return side == -otherSide ? side : 0;
}

Direction directionOf(const Transition& t, const HangPose& from, const HangPose& to) {
    const Vec3 offset = to.grip - from.grip;
    if (dot(from.normal, to.normal) < -kDiagonalDot) return Direction::Back;
    // Measured from halfway between the two facings, the way back is always the opposite sector. So a stick that is
    // held in one direction never sends the character back and forth.
    // Between bars, which have no front, it is simply as the character sees it.
    const bool isAmongBars = isBar(*t.from.anchor.type) && isBar(*t.to.anchor.type);
    const Vec3 normal = isAmongBars ? from.normal : heading(from.normal + to.normal);
    const double right = dot(offset, rightOf(normal));
    const double out = dot(offset, normal);
    if (std::abs(out) <= std::max(std::abs(right), std::abs(offset.y))) return sectorOf(right, offset.y);
    // An eave that juts out over the top of its wall is above that, and the wall's top is below the eave.
    const bool isAmongLedges = hasLip(*t.from.anchor.type) && hasLip(*t.to.anchor.type);
    if (isAmongLedges && t.kind == MoveKind::Reach && std::abs(offset.y) > kMargin) return sectorOf(0, offset.y);
    if (out < 0) return Direction::Up;
    return t.kind == MoveKind::Reach ? Direction::Down : Direction::Back;
}

/// Gives a transition its kind and direction; false where no move of any length would do.
bool classify(const Env& env, Transition& t, const HangPose& from) {
    const HangPose to = hangPoseAt(env, t.to);
    const Vec3 offset = to.grip - from.grip;
    t.travel = length(offset);
    if (t.travel < kSamePlace) return false;
    const bool isNear = t.reach <= env.tuning.climb.reach + kSkin;
    if (isOuterCorner(t, from, to)) {
        const int side = sideOfCorner(t, from, to);
        t.kind = MoveKind::Corner;
        t.direction = sectorOf(side * std::max(length(flat(offset)), env.standOff()), offset.y);
        return isNear && side != 0;
    }
    t.kind = isNear ? MoveKind::Reach : MoveKind::Leap;
    t.direction = directionOf(t, from, to);
    if (t.direction == Direction::Back)
        t.kind = MoveKind::Leap;
    else if (isNear && dot(from.normal, to.normal) < kTurns)
        t.kind = MoveKind::Corner;
    else if (!isNear && t.direction == Direction::Down)
        t.kind = MoveKind::Drop;
    // A character cannot leap into the wall that it hangs on.
    return isNear || isTwoSided(*t.from.anchor.type) || dot(offset, from.normal) > -2 * env.standOff();
}

/// Two waypoints on a polygon that goes round an outer corner at the body's distance from the wall.
Route routeRoundCorner(const Env& env, const Transition& t, const HangPose& from, const HangPose& to) {
    Route route;
    const Vec3 offset = to.feet - from.feet;
    const double radius = env.tuning.body.radius;
    const double side = sideOfCorner(t, from, to);
    const double cosine = dot(from.normal, to.normal);
    const Vec3 leaving = rightOf(from.normal) * side;
    const Vec3 arriving = rightOf(to.normal) * side;
    const Vec3 gap = to.grip - from.grip;
    const double halfCosine = std::sqrt(std::max(0.0, (1 + cosine) / 2));
    const double sine = std::sqrt(std::max(0.0, 1 - cosine * cosine));
    const double past =
        env.standOff() * std::sqrt((1 - halfCosine) / (1 + halfCosine)) + (t.detour == Detour::None ? 0 : radius / 2);
    const bool isHairpin = cosine < -kDiagonalDot;
    const double before =
        isHairpin ? insetOf(t.from.anchor) + std::max(0.0, dot(gap, leaving)) : dot(gap, to.normal) / sine;
    const double after =
        isHairpin ? insetOf(t.to.anchor) + std::max(0.0, dot(gap, arriving)) : -dot(gap, from.normal) / sine;
    const double bulge = t.detour == Detour::Bulge ? radius / 2 : 0;
    route.add(from.feet + leaving * (std::max(0.0, before) + past) + from.normal * bulge + up(offset.y / 3));
    route.add(to.feet - arriving * (std::max(0.0, after) + past) + to.normal * bulge - up(offset.y / 3));
    return route;
}

Route routeFor(const Env& env, const Transition& t, const HangPose& from, const HangPose& to) {
    // A bulge is at its full width this fraction from each end, to clear what lies close to either anchor.
    constexpr double kBulgeStart = 0.15;
    if (isOuterCorner(t, from, to)) return routeRoundCorner(env, t, from, to);
    Route route;
    const Vec3 offset = to.feet - from.feet;
    const double radius = env.tuning.body.radius;
    if (t.detour == Detour::Elbow) {
        // The upright part runs at the end that is further from the wall, or beside a beam rather than through it.
        const bool hasBeam = isUnderfoot(*t.from.anchor.type) || isUnderfoot(*t.to.anchor.type);
        const bool uprightFirst = hasBeam ? offset.y > 0 : dot(offset, from.normal + to.normal) < 0;
        const double y = (uprightFirst ? to.feet.y : from.feet.y) + (hasBeam ? env.tuning.move.clearance : 0);
        route.add(atHeight(uprightFirst ? from.feet : to.feet, y));
    } else if (t.detour == Detour::Bulge) {
        route.add(from.feet + offset * kBulgeStart + from.normal * radius);
        route.add(to.feet - offset * kBulgeStart + to.normal * radius);
    }
    return route;
}

Move layOutBetween(const Env& env, const Transition& t, const HangPose& from, const HangPose& to) {
    Move move;
    move.kind = t.kind;
    move.clip = chooseClip(env.context.profile, t.kind, t.from.anchor.type->name, t.to.anchor.type->name, t.direction);
    move.ledge = {to.grip, to.normal, t.to.anchor.frame.body, t.to.anchor.ref()};
    move.wall = to.grip;
    move.ledgeTarget = to.grip;
    move.start = from.feet;
    move.landing = to.feet;
    move.startFacing = -from.normal;
    move.endFacing = -to.normal;
    const Clip& clip = clipOf(env, move);
    routeFor(env, t, from, to).layInto(move, clip, 0);
    move.duration = std::max(clip.duration, isFlight(move, clip) ? layOutFlight(env.tuning, clip, move) : 0);
    // A detour is for where the arc has no room, as under a ceiling.
    if (t.detour != Detour::None) move.run.top = 0;
    return move;
}

/// `metres` further along, or as far as the anchor goes. A live lip is short, and runs on into the next.
PlacedPosition slidAlong(const Env& env, PlacedPosition position, double metres) {
    constexpr int kMostLips = 4;
    for (int i = 0; i < kMostLips; ++i) {
        const double wanted = position.along + metres;
        position.along = clampAlong(position.anchor, wanted);
        const double left = std::abs(wanted - position.along);
        double way = std::copysign(1.0, metres);
        const bool runsOn = position.anchor.isLive() && left > kSkin && i + 1 < kMostLips;
        const auto beyond = runsOn ? lipBeyond(env, position.anchor, way) : std::nullopt;
        if (!beyond) break;
        position = *beyond;
        metres = way * left;
    }
    return position;
}

} // namespace

Vec3 stickOf(Direction direction) {
    constexpr double kDiagonalPart = 0.70710678118654752; // sin 45°
    switch (direction) {
    case Direction::Right: return {1, 0, 0};
    case Direction::UpRight: return {kDiagonalPart, kDiagonalPart, 0};
    case Direction::Up: return {0, 1, 0};
    case Direction::UpLeft: return {-kDiagonalPart, kDiagonalPart, 0};
    case Direction::Left: return {-1, 0, 0};
    case Direction::DownLeft: return {-kDiagonalPart, -kDiagonalPart, 0};
    case Direction::Down: return {0, -1, 0};
    case Direction::DownRight: return {kDiagonalPart, -kDiagonalPart, 0};
    case Direction::Back:
    case Direction::Any: break;
    }
    return {};
}

Direction oppositeOnWall(Direction direction) {
    switch (direction) {
    case Direction::Right: return Direction::Left;
    case Direction::UpRight: return Direction::DownLeft;
    case Direction::Up: return Direction::Down;
    case Direction::UpLeft: return Direction::DownRight;
    case Direction::Left: return Direction::Right;
    case Direction::DownLeft: return Direction::UpRight;
    case Direction::Down: return Direction::Up;
    case Direction::DownRight: return Direction::UpLeft;
    default: return direction;
    }
}

Direction sectorOf(double right, double upwards) {
    constexpr double kHalfSector = 0.41421356237309505; // tan 22.5°
    if (std::abs(upwards) <= kHalfSector * std::abs(right)) return right >= 0 ? Direction::Right : Direction::Left;
    if (std::abs(right) <= kHalfSector * std::abs(upwards)) return upwards > 0 ? Direction::Up : Direction::Down;
    if (upwards > 0) return right > 0 ? Direction::UpRight : Direction::UpLeft;
    return right > 0 ? Direction::DownRight : Direction::DownLeft;
}

Vec3 stickAlong(const PlacedPosition& position, const HangPose& hangPose) {
    if (position.anchor.length() <= 2 * insetOf(position.anchor) + kSkin) return {};
    if (facesAlong(*position.anchor.type)) return up(position.reversed ? -1 : 1);
    if (swings(*position.anchor.type)) return up(pivotOf(position.anchor) == 0 ? -1 : 1);
    const Vec3 run = hangPose.tangent;
    const double right = dot(run, rightOf(hangPose.normal));
    // Plain left or right goes along any ledge that is not nearly upright, so a steep one counts as just under 45°.
    constexpr double kNearlyUprightRun = 0.2;
    constexpr double kSteepestRise = 0.95;
    // In a pipe's bend, plain up and plain sideways both go on.
    constexpr double kLeastPartOfBend = 0.3;
    if (isFixedClimb(*position.anchor.type) && std::min(std::abs(right), std::abs(run.y)) > kLeastPartOfBend)
        return unit({std::copysign(1.0, right), std::copysign(1.0, run.y), 0});
    const bool isLedge = hasLip(*position.anchor.type) && std::abs(right) > kNearlyUprightRun;
    const double most = isLedge ? kSteepestRise * std::abs(right) : 1;
    return unit({right, std::clamp(run.y, -most, most), 0}, up(dot(run, hangPose.normal) < 0 ? 1 : -1));
}

Shortlist<Transition, 3> approachesTo(const Env& env, const PlacedPosition& from, const HangPose& hangPose,
                                      const Placed& target) {
    Shortlist<Transition, 3> found;
    if (!target.holdsBody() || isRide(*from.anchor.type) || !mayLeadTo(*from.anchor.type, *target.type)) return found;
    const double nearest = target.nearest(hangPose.grip);
    const double inset = insetOf(from.anchor);
    const Vec3 there = target.at(nearest).point;
    // The leading hand is already an inset beyond the grip.
    const Vec3 gap =
        there - from.anchor.at(std::clamp(from.anchor.nearest(there), from.along - inset, from.along + inset)).point;
    Transition t{
        .from = from, .to = positionFacing(target, nearest, -hangPose.normal), .reach = length(gap), .rise = gap.y};
    const double middle = t.to.along;
    for (const double sidestep : {0.0, -kSidestep, kSidestep}) {
        t.to.along = clampAlong(target, middle + sidestep);
        if (sidestep != 0 && std::abs(t.to.along - middle) < kSidestep / 2) continue;
        const auto sameWay = [&](const Transition& other) { return other.direction == t.direction; };
        if (classify(env, t, hangPose) && std::none_of(found.begin(), found.end(), sameWay))
            found.offer(t, std::abs(sidestep));
        // Only an anchor that runs another way is worth stepping along.
        if (t.reach > kTouches || std::abs(dot(target.at(middle).tangent, hangPose.tangent)) > kDiagonalDot ||
            target.type->stance == from.anchor.type->stance)
            break;
    }
    return found;
}

std::optional<Refusal> checkRange(const Tuning& tuning, MoveKind kind, double reach, double rise) {
    const auto& climb = tuning.climb;
    const auto beyond = [](Rule rule, double value, double limit) {
        return value <= limit + kSkin ? std::nullopt : std::optional(Refusal{rule, value, limit});
    };
    if (isHandOverHand(kind)) return beyond(Rule::ClimbReach, reach, climb.reach);
    if (const auto refusal = beyond(Rule::ClimbLeapUp, rise, climb.leapUp)) return refusal;
    if (const auto refusal = beyond(Rule::ClimbLeapDown, -rise, climb.leapDown)) return refusal;
    return beyond(Rule::ClimbLeapSide, std::sqrt(std::max(0.0, squared(reach) - squared(rise))), climb.leapSide);
}

std::optional<Refusal> checkRange(const Env& env, const Transition& t) {
    auto refusal = checkRange(env.tuning, t.kind, t.reach, t.rise);
    if (refusal) {
        refusal->at = t.to.anchor.at(t.to.along).point;
        refusal->body = t.to.anchor.frame.body;
    }
    return refusal;
}

PlacedPosition arrivalOf(const cooked::Link& link, const Placed& target, const Vec3& grip) {
    const double along = std::clamp<double>(target.nearest(grip), link.arriveBegin, link.arriveEnd);
    return {target, clampAlong(target, along), link.toReversed != 0};
}

Verdict<Transition> proveTransition(const Env& env, Transition t) {
    if (const auto refusal = checkRange(env, t)) return env.refuse(*refusal);
    const HangPose from = hangPoseAt(env, t.from);
    const HangPose to = hangPoseAt(env, t.to);
    // A leap needs a line of sight. This one ray also rules out most blocked leaps before the costlier sweeps.
    if (const Vec3 eyes = up(env.tuning.body.height - env.tuning.body.radius); isLeapOrDrop(t.kind))
        if (const auto hit = env.ray(from.feet + eyes, to.feet + eyes))
            return env.refuse({.rule = Rule::PathBlocked, .at = hit->point, .body = hit->body});
    if (const auto refusal = checkPosition(env, t.to, to, kSlimming)) return *refusal;
    std::optional<Refusal> first;
    for (const Detour detour : {Detour::None, Detour::Elbow, Detour::Bulge}) {
        t.detour = detour;
        const Move move = layOutBetween(env, t, from, to);
        auto refusal = checkWarp(env, move);
        if (!refusal) refusal = provePath(env, move, env.tuning.body.height, kSlimming);
        if (!refusal) {
            env.showTarget("landing", to.feet);
            return t;
        }
        if (!first) first = refusal;
        if (!clipOf(env, move).curve.empty()) break;
    }
    return first.value_or(Refusal{});
}

Transition keepingPace(const Env& env, const Transition& t) {
    if (!isHandOverHand(t.kind)) return t;
    const HangPose to = hangPoseAt(env, t.to);
    const double run = dot(stickOf(t.direction), stickAlong(t.to, to));
    const Vec3 way = to.feet - hangPoseAt(env, t.from).feet;
    const Profile& profile = env.context.profile;
    const Clip& clip =
        profile.clips[chooseClip(profile, t.kind, t.from.anchor.type->name, t.to.anchor.type->name, t.direction)];
    const double lacking = squared(env.tuning.climb.speed * clip.duration) - dot(way, way);
    if (std::abs(run) < kDiagonalDot || lacking <= 0 || !clip.curve.empty()) return t;
    const double gained = dot(way, to.tangent) * std::copysign(1.0, run);
    Transition further = t;
    further.to = slidAlong(env, t.to, std::copysign(std::sqrt(squared(gained) + lacking) - gained, run));
    const auto proven = proveTransition(env, further);
    return proven ? *proven : t;
}

Move pathOf(const Env& env, const Transition& t) {
    return layOutBetween(env, t, hangPoseAt(env, t.from), hangPoseAt(env, t.to));
}

Move layOut(const Env& env, const Transition& t) {
    Move move = pathOf(env, t);
    const double topSpeed = isHandOverHand(t.kind) ? env.tuning.climb.speed : env.tuning.move.maxSpeed;
    move.duration = durationWithin(move, clipOf(env, move), move.duration, topSpeed);
    return move;
}

} // namespace piton
