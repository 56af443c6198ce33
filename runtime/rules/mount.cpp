#include "runtime/rules/mount.hpp"

#include "runtime/rules/detect.hpp"
#include "runtime/rules/grip.hpp"
#include "runtime/rules/judge.hpp"
#include "runtime/rules/live_search.hpp"
#include "runtime/rules/shift.hpp"
#include "runtime/rules/zones.hpp"

namespace piton {
namespace {

/// An anchor is more upright than level if the Y of its direction is above this (30°).
constexpr double kLeastRise = 0.5;

/// The body eases from where it is to the anchor, so that short way has to be clear too.
std::optional<Refusal> checkWayTo(const Env& env, const PlacedPosition& position, const HangPose& hangPose,
                                  const Vec3& feet) {
    if (const auto refusal = checkPosition(env, position, hangPose, kSlimming)) return refusal;
    const auto hit = env.sweep(env.standing(feet, kSlimming), hangPose.feet - feet);
    if (!hit) return {};
    return env.refuse({.rule = Rule::PathBlocked, .at = hit->point, .body = hit->body});
}

/// The part of the body that meets this kind of anchor.
Vec3 reachingPart(const Env& env, const Placed& anchor, const Vec3& feet) {
    return isUnderfoot(*anchor.type) ? feet : feet + up(env.tuning.body.handHeight);
}

/// The nearest place on an anchor. On a ladder that leans, the one at the same height, since the nearest is lower.
double placeToTake(const Placed& anchor, const Vec3& hands) {
    const double along = anchor.nearest(hands);
    if (!isFixedClimb(*anchor.type)) return along;
    const AnchorPoint at = anchor.at(along);
    return std::abs(at.tangent.y) < kLeastRise ? along : along + (hands.y - at.point.y) / at.tangent.y;
}

/// Visits the anchors in a box, and the live ledge that `look` finds.
void forEachHoldNear(const Env& env, const Box& box, const LipLook& look, Visitor<Placed> visit) {
    forEachAnchorNear(env, box, visit);
    if (const auto live = findLiveAnchor(env, look, look.from)) visit(*live);
}

/// A look along `facing` must go this many times as far as a wall is, to meet one at the widest `detect.angle`.
double slantOf(const Tuning& tuning) {
    return 1 / std::max(kSameSideDot, leastFacingDot(tuning));
}

/// Whoever goes down into a hatch means its ladder, though that is on another side than the lip which they cross.
std::optional<Lowering> ontoLadderInHatch(const Env& env, const Lowering& overLip, const Vec3& feet,
                                          const Vec3& facing) {
    if (!hasLip(*overLip.hold.anchor.type)) return {};
    const HangPose fromLip = hangPoseAt(env, overLip.hold);
    const Vec3 hands = atHeight(fromLip.feet, fromLip.grip.y);
    const double reach = env.tuning.climb.grabReach;
    Shortlist<Lowering, 1> nearest;
    forEachAnchorNear(env, Box::around(hands, reach + env.standOff()), [&](const Placed& anchor) {
        if (!isFixedClimb(*anchor.type)) return;
        const PlacedPosition position = positionFacing(anchor, placeToTake(anchor, hands), facing);
        const HangPose hangPose = hangPoseAt(env, position);
        const double gap = distance(hangPose.feet, fromLip.feet);
        const bool isOnSameWall = dot(hangPose.normal, fromLip.normal) > leastFacingDot(env.tuning);
        if (gap > reach || isOnSameWall || checkPosition(env, position, hangPose, kSlimming)) return;
        if (const auto move = planLower(env, overLip.move.ledge, feet, facing, hangPose.feet))
            nearest.offer({position, *move}, gap, anchor.index);
    });
    return nearest.empty() ? std::nullopt : std::optional(*nearest.begin());
}

/// A ladder stands in the way of a hang, so the ledge above has no anchor behind the ladder. Its lip still goes on
/// there.
Move straightened(const Env& env, const Move& move, const HangPose& from) {
    Ledge ahead = move.ledge;
    const Vec3 right = rightOf(ahead.normal);
    const double aside = dot(from.feet - ahead.point, right);
    ahead.point += right * aside;
    if (!isMantle(move.kind) || std::abs(aside) < kMargin || checkSurfaceNear(env, ahead.point) ||
        isLipBlocked(env, ahead.point, ahead.normal))
        return move;
    const auto straight = planPullUp(env, ahead, from.feet, move.startFacing);
    return straight ? *straight : move;
}

} // namespace

Released Released::of(const Env& env, const Ledge& lip) {
    const Transform toBody = inverse(env.poseUnder(lip.body, lip.point));
    return {lip.anchor, lip.body, toBody.toWorld(lip.point), rotate(toBody.rotation, lip.normal)};
}

bool Released::covers(const Env& env, const Ledge& lip) const {
    if (lip.anchor && lip.anchor == anchor) return true;
    const auto state = normal != Vec3{} && lip.body == body ? env.bodyAt(body, point) : std::nullopt;
    if (!state || dot(rotate(state->pose.rotation, normal), lip.normal) < kSameSideDot) return false;
    const Vec3 way = lip.point - state->pose.toWorld(point);
    return length(way) < env.tuning.climb.reach && length(withoutPart(way, rightOf(lip.normal))) < kHand;
}

Verdict<PlacedPosition> planGrab(const Env& env, const Placed& anchor, const Vec3& feet, const Vec3& facing) {
    const Tuning& t = env.tuning;
    Refusal refusal;
    // On a pipe or ladder the feet must leave the ground, by a step where it slopes.
    for (const double lift : {t.move.clearance, t.ground.stepHeight}) {
        const PlacedPosition position =
            positionFacing(anchor, placeToTake(anchor, reachingPart(env, anchor, feet) + up(lift)), facing);
        const HangPose hangPose = hangPoseAt(env, position);
        const double rise = hangPose.feet.y - feet.y;
        double gap = distance(hangPose.grip, reachingPart(env, anchor, feet));
        // A leaning ladder is far from the hands of one who stands at its foot.
        if (isFixedClimb(*anchor.type) && rise > 0) gap = std::min(gap, distance(hangPose.feet, feet) + env.standOff());
        const bool facesAway = !isRide(*anchor.type) && dot(hangPose.normal, facing) > 0;
        if (gap > t.climb.grabReach || rise > t.ground.stepHeight + kMargin || facesAway)
            return Refusal{.rule = Rule::NothingAhead, .at = feet};
        const auto fault = checkWayTo(env, position, hangPose, feet + up(kMargin));
        if (!fault) return position;
        refusal = *fault;
        if (!isFixedClimb(*anchor.type)) break;
    }
    return refusal;
}

Verdict<PlacedPosition> findGrab(const Env& env, const Vec3& feet, const Vec3& facing) {
    Shortlist<Placed, 4> nearby;
    Box box = Box::around(feet, env.tuning.climb.grabReach);
    box.high.y += env.tuning.body.handHeight;
    const Vec3 hands = feet + up(env.tuning.body.handHeight);
    const LipLook look{hands, facing, env.tuning.climb.grabReach * slantOf(env.tuning), hands.y - env.tuning.air.reach,
                       hands.y + env.tuning.ground.stepHeight + kMargin};
    forEachHoldNear(env, box, look, [&](const Placed& anchor) {
        if (!anchor.holdsBody()) return;
        const Vec3 part = reachingPart(env, anchor, feet);
        const HangPose hangPose = hangPoseAt(env, positionFacing(anchor, anchor.nearest(part), facing));
        nearby.offer(anchor, distance(hangPose.feet, feet) + dot(hangPose.normal, facing), anchor.index);
    });
    Refusal refusal{.rule = Rule::NothingAhead, .at = feet};
    for (const Placed& anchor : nearby) {
        const auto position = planGrab(env, anchor, feet, facing);
        if (position) return position;
        if (refusal.rule == Rule::NothingAhead) refusal = position.refusal();
    }
    return refusal;
}

std::optional<AirGrab> findCatch(const Env& env, const Vec3& from, const Vec3& to, const Vec3& towards,
                                 const Released& except) {
    const Tuning& t = env.tuning;
    const double reach = t.body.radius + t.air.reach;
    const double leastSquare = leastFacingDot(t);
    const Vec3 hands = up(t.body.handHeight);
    const Box box = Box::between(from + hands, to + hands);
    Shortlist<AirGrab, 4> passed;
    const double furthest = reach + leanOf(t, up(sinDegrees(t.climb.maxLean)));
    const LipLook look{to + hands, towards, furthest * slantOf(t), box.low.y - t.air.reach, box.high.y};
    forEachHoldNear(env, box.grown(furthest), look, [&](const Placed& anchor) {
        if (!anchor.holdsBody() || isUnderfoot(*anchor.type)) return;
        const double gripY = anchor.at(anchor.nearest(to + hands)).point.y - hands.y;
        const double fraction = from.y != to.y ? saturate((gripY - from.y) / (to.y - from.y)) : 1;
        const Vec3 feet = mix(from, to, fraction);
        const PlacedPosition position = positionFacing(anchor, placeToTake(anchor, feet + hands), towards);
        const HangPose hangPose = hangPoseAt(env, position);
        if (except.covers(env, {hangPose.grip, hangPose.normal, anchor.frame.body, anchor.ref()})) return;
        // Hands can close on what is a little below them, but not on what they never got up to.
        const Vec3 toGrip = hangPose.grip - feet - hands;
        const double slope = std::abs(hangPose.tangent.y) * t.air.reach;
        double gap = length(flat(toGrip)) - hangPose.lean;
        // What leans back meets the feet long before the hands.
        if (isFixedClimb(*anchor.type) || hangPose.tilt != Quat{})
            gap = std::min(gap, length(flat(hangPose.feet - feet)) + env.standOff());
        if (toGrip.y > slope + kSkin || toGrip.y < -t.air.reach || gap > reach) return;
        if (isRide(*anchor.type)) {
            // There is no wall to keep the body off, so it flies on until it is there.
            const bool isStillNearing = dot(flat(toGrip), to - from) > 0 && std::abs(hangPose.tangent.y) > kLeastRise;
            if (isStillNearing && length(flat(toGrip)) > t.body.radius) return;
        } else if (-dot(hangPose.normal, towards) < leastSquare ||
                   (!isTwoSided(*anchor.type) && dot(toGrip, hangPose.normal) > t.body.radius / 2)) {
            return;
        }
        passed.offer({position, feet},
                     fraction * distance(from, to) + distance(hangPose.feet, feet) + dot(hangPose.normal, towards),
                     anchor.index);
    });
    for (const AirGrab& candidate : passed)
        if (!checkWayTo(env, candidate.hold, hangPoseAt(env, candidate.hold), candidate.feet)) return candidate;
    return {};
}

Verdict<Lowering> planLowering(const Env& env, const PlacedPosition& position, const Vec3& feet, const Vec3& facing) {
    const HangPose hangPose = hangPoseAt(env, position);
    if (const auto refusal = checkPosition(env, position, hangPose, kSlimming)) return *refusal;
    const Ledge ledge = ledgeOn(env, position.anchor, position.along);
    const auto move = planLower(env, ledge, feet, facing, hangPose.feet);
    if (move) return Lowering{position, *move};
    if (!isFixedClimb(*position.anchor.type)) return move.refusal();
    for (const double shift : shiftsUpTo(env.tuning.move.sideShift + position.anchor.type->handSpacing)) {
        Ledge aside = ledge;
        aside.point += rightOf(ledge.normal) * shift;
        if (const auto round = planLower(env, aside, feet, facing, hangPose.feet)) return Lowering{position, *round};
    }
    return move.refusal();
}

Verdict<Lowering> findLowering(const Env& env, const Vec3& feet, const Vec3& facing) {
    Shortlist<PlacedPosition, 4> nearby;
    const double reach = env.tuning.detect.reach;
    const auto consider = [&](const Placed& anchor) {
        if (!anchor.holdsBody() || isTwoSided(*anchor.type)) return;
        const PlacedPosition position = positionFacing(anchor, anchor.nearest(feet), facing);
        const HangPose hangPose = hangPoseAt(env, position);
        const Vec3 toLip = hangPose.grip - feet;
        const bool isOnTop =
            dot(toLip, hangPose.normal) > -env.tuning.body.radius && toLip.y < env.tuning.ground.stepHeight + kMargin;
        if (!isOnTop || length(toLip) > reach) return;
        const double aside = std::abs(dot(toLip, rightOf(hangPose.normal)));
        // One who stands at the head of a ladder means that, and not the lip that it stands in front of.
        const bool isAtHead = isFixedClimb(*anchor.type) && aside < env.tuning.body.radius;
        const double gap = isAtHead ? length(toLip) - env.standOff() : length(toLip) + aside;
        nearby.offer(position, gap - reach * std::max(0.0, dot(hangPose.normal, facing)), anchor.index);
    };
    forEachAnchorNear(env, Box::around(feet, reach), consider);
    // A lip is seen only from in front, so these look back at the feet from each side.
    const double step = env.tuning.ground.stepHeight;
    const double out = reach + env.tuning.body.radius;
    for (const Vec3 way : {facing, -facing, rightOf(facing), -rightOf(facing)})
        if (const auto live =
                findLiveAnchor(env, {feet + way * out, -way, out + step, feet.y - step, feet.y + step}, feet))
            consider(*live);
    std::optional<Refusal> first;
    for (const PlacedPosition& position : nearby) {
        const auto lowering = planLowering(env, position, feet, facing);
        if (lowering) return ontoLadderInHatch(env, *lowering, feet, facing).value_or(*lowering);
        if (!first) first = lowering.refusal();
    }
    return first.value_or(Refusal{.rule = Rule::NothingAhead, .at = feet});
}

Verdict<Move> planTopOut(const Env& env, const PlacedPosition& position) {
    const Tuning& t = env.tuning;
    const HangPose hangPose = hangPoseAt(env, position);
    if (hasLip(*position.anchor.type)) {
        const Ledge lip = ledgeOn(env, position.anchor, position.along);
        const Verdict<Ledge> ledge = position.anchor.isLive() ? checkAgainstGraph(env, lip) : lip;
        if (!ledge) return ledge.refusal();
        LedgeSearch search{.feet = hangPose.feet, .facing = -hangPose.normal, .actions = kMantle, .isOffGround = true};
        // On a ledge that leads onto its top, a joint under the hands is a reason to shift, and not to go right over.
        const bool leadsOnto = !position.anchor.isLive() && (position.anchor.record().actions & kMantle);
        if (const auto onto = leadsOnto ? planOver(env, *ledge, search) : Refusal{}) return onto;
        search.actions = kFromHold;
        return planOver(env, *ledge, search);
    }
    const Stance stance = position.anchor.type->stance;
    if (!isClimbed(stance)) return Refusal{.rule = Rule::NoLink, .at = hangPose.grip};
    const double beyondStandOff = std::max(0.0, length(flat(hangPose.feet - hangPose.grip)) - env.standOff());
    LedgeSearch search{.feet = hangPose.feet,
                       .facing = -hangPose.normal,
                       .reach = t.detect.reach + beyondStandOff,
                       .lowest = 0,
                       .highest = t.body.handHeight + t.ground.stepHeight,
                       .actions = kFromHold,
                       .isOffGround = true,
                       .highestFirst = true,
                       .extraShift = position.anchor.type->handSpacing};
    const auto ahead = detectMove(env, search);
    if (ahead) return straightened(env, *ahead, hangPose);
    // A ladder may end in a hatch, and a body on a rope may face any way.
    search.actions = kMantle;
    search.shifts = false;
    for (const double turn : {-90.0, 90.0, 180.0}) {
        search.facing = yawed(-hangPose.normal, turn);
        if (const auto aside = detectMove(env, search)) return aside;
    }
    return ahead;
}

Verdict<Footing> planStepOff(const Env& env, const PlacedPosition& position) {
    const Tuning& t = env.tuning;
    const HangPose hangPose = hangPoseAt(env, position);
    if (!isUnderfoot(*position.anchor.type)) return settleDown(env, hangPose.feet, t.body.height, t.ground.stepHeight);
    const Vec3 raised = hangPose.feet + up(t.ground.stepHeight);
    const Vec3 onwards = heading(hangPose.tangent) * (endOf(position) * t.body.radius);
    if (const auto hit = env.sweep(env.crouching(raised), onwards))
        return Refusal{.rule = Rule::PathBlocked, .at = hit->point, .body = hit->body};
    return settleDown(env, raised + onwards, t.body.crouchHeight, 2 * t.ground.stepHeight);
}

Verdict<Footing> planStepAside(const Env& env, const PlacedPosition& position, double side) {
    const Tuning& t = env.tuning;
    const HangPose hangPose = hangPoseAt(env, position);
    const Vec3 raised = hangPose.feet + up(t.ground.stepHeight);
    for (const double fraction : {0.6, 1.0}) {
        const Vec3 stride = rightOf(hangPose.normal) * (side * fraction * t.climb.reach);
        if (!traceDown(env, raised + stride, 0, 2 * t.ground.stepHeight)) continue;
        if (const auto hit = env.sweep(env.standing(raised, kSlimming), stride))
            return Refusal{.rule = Rule::PathBlocked, .at = hit->point, .body = hit->body};
        if (const auto footing = settleDown(env, raised + stride, t.body.height, 2 * t.ground.stepHeight))
            return footing;
    }
    return Refusal{.rule = Rule::NoLanding, .at = hangPose.feet};
}

} // namespace piton
