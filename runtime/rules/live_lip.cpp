#include "runtime/rules/live_lip.hpp"

#include "runtime/profile/keys.hpp"
#include "runtime/rules/detect.hpp"
#include "runtime/rules/grip.hpp"
#include "runtime/rules/judge.hpp"
#include "runtime/rules/odd_tops.hpp"
#include "runtime/rules/zones.hpp"

namespace piton {
namespace {

/// Feels its way along one lip of one body.
struct LipFollower {
    const Env& env;
    BodyId body;
    const AnchorType& type;

    /// The lip at `guess`, or just past a joint or a baluster that is there.
    std::optional<Vec3> handAt(const Vec3& guess, const Vec3& normal, const Vec3& onwards) const {
        for (const double past : {0.0, kHalfHand, kHand})
            if (const auto lip = feelLip(env, body, guess + onwards * past, normal)) return lip->point - onwards * past;
        return {};
    }

    /// The normal with the least tilt, from `tilt` up, at which a body has room.
    std::optional<Vec3> normalWithRoom(const Ledge& lip, double tilt) const {
        const auto ledge = checkAgainstGraph(env, lip);
        if (!ledge) return {};
        const double most = sinDegrees(env.tuning.climb.maxLean);
        for (const double share : {0.0, 0.25, 0.5, 1.0}) {
            const double rise = mix(std::clamp(tilt, 0.0, most), most, share);
            const Vec3 normal = lip.normal * std::sqrt(1 - squared(rise)) + up(rise);
            Ledge leaning = *ledge;
            leaning.lean = leanOf(env.tuning, normal);
            const auto hang = planHang(env, leaning);
            if (hang) return normal;
            if (hang.refusal().rule != Rule::NoRoom) break;
        }
        return {};
    }

    /// A place near `guess` where both hands hold and the body has room. Its normal and tangent are those of the line
    /// between the hands, so that what is smaller than a hand does not show.
    std::optional<AnchorPoint> stopAt(const AnchorPoint& guess, double way) const {
        const Vec3 normal = heading(guess.normal);
        const Vec3 onwards = guess.tangent * way;
        const Vec3 arm = onwards * (type.handSpacing / 2);
        const auto leading = handAt(guess.point + arm, normal, onwards);
        const auto middle = leading ? handAt(guess.point, normal, onwards) : std::nullopt;
        const auto trailing = middle ? handAt(guess.point - arm, normal, -onwards) : std::nullopt;
        if (!leading || !middle || !trailing) return {};
        const Vec3 tangent = unit((*leading - *trailing) * way, guess.tangent);
        const Ledge lip{mix(*middle, mix(*leading, *trailing, 0.5), 0.5), -rightOf(heading(tangent)), body, {}};
        // Both hands must keep off what the designer has barred.
        for (const Vec3& hand : {*leading, *trailing})
            if (const auto known = checkAgainstGraph(env, {hand, lip.normal, body, {}});
                !known || !(known->allowed & kHang))
                return {};
        const auto roomy = normalWithRoom(lip, guess.normal.y);
        return roomy ? std::optional(AnchorPoint{lip.point, *roomy, tangent}) : std::nullopt;
    }

    /// The stretch from `from` to the next stop on the right if `way` is 1, or on the left if it is -1.
    std::optional<Placed> stretchFrom(const AnchorPoint& from, double way) const {
        // Shorter strides find the lip's end, to about a finger's length.
        for (const double share : {1.0, 0.5, 0.25}) {
            const Vec3 stride = from.tangent * (way * share * env.tuning.bake.spacing);
            if (const auto next = stopAt({from.point + stride, from.normal, from.tangent}, way))
                return way > 0 ? stretchBetween(from, *next) : stretchBetween(*next, from);
        }
        return {};
    }

    std::optional<Placed> stretchBetween(const AnchorPoint& left, const AnchorPoint& right, bool isHold = false) const {
        const Transform toBody = inverse(env.poseUnder(body, left.point));
        return place(env,
                     {toBody.toWorld(left.point), toBody.toWorld(right.point), rotate(toBody.rotation, left.normal),
                      rotate(toBody.rotation, right.normal), isHold},
                     body);
    }

    /// Where the lip ends on one side, looking no further than the longest lip that the rules care about.
    Vec3 endOfLip(const Ledge& lip, double way) const {
        constexpr double kStride = 0.1;
        constexpr double kResolution = 0.01;
        Vec3 end = lip.point;
        Vec3 onwards = rightOf(lip.normal) * way;
        for (double stride = kStride; stride > kResolution;) {
            const auto next = handAt(end + onwards * stride, lip.normal, onwards);
            const bool gains = next && dot(*next - end, rightOf(lip.normal)) * way > stride / 2;
            if (next && gains) {
                end = *next;
                onwards = unit(end - lip.point);
            }
            if (distance(end, lip.point) > env.tuning.bake.minFixtureLength) break;
            if (!gains || stride < kStride) stride /= 2;
        }
        return end + onwards * (kResolution / 2);
    }

    LipSpan spanAround(const Ledge& lip) const {
        const Vec3 left = endOfLip(lip, -1);
        const Vec3 right = endOfLip(lip, 1);
        const Vec3 tangent = unit(right - left, rightOf(lip.normal));
        const double span = distance(left, right);
        const Vec3 normal = span > type.handSpacing ? -rightOf(heading(tangent)) : lip.normal;
        const auto middle = feelLip(env, body, mix(left, right, 0.5), normal);
        return {{left, normal, tangent},
                {middle ? middle->point : lip.point, normal, tangent},
                {right, normal, tangent},
                span};
    }

    /// A stretch of a ledge at `point`, or as near to it as leaves both hands on the span.
    std::optional<Placed> ledgeOn(const LipSpan& span, const Vec3& point) const {
        const Vec3& tangent = span.middle.tangent;
        const double inset = std::min(span.length, type.handSpacing + kMargin) / 2;
        const double along = dot(point - span.first.point, tangent);
        // Where the body has no room, as beside a wall, it may have some a little further along.
        for (const double shift : {0.0, inset, -inset}) {
            const Vec3 guess = point + tangent * (std::clamp(along + shift, inset, span.length - inset) - along);
            const auto stop = stopAt({guess, span.middle.normal, tangent}, 1);
            if (!stop) continue;
            for (const double way : {1.0, -1.0})
                if (auto stretch = stretchFrom(*stop, way)) return stretch;
            return stretchBetween(*stop, *stop);
        }
        return {};
    }

    std::optional<Placed> holdOn(const LipSpan& span) const {
        AnchorPoint at = span.middle;
        const auto normal = normalWithRoom({at.point, at.normal, body, {}}, 0);
        if (!normal) return {};
        at.normal = *normal;
        return stretchBetween(at, at, true);
    }
};

/// Goes from stretch to stretch for as long as that gets nearer to `towards`.
Placed walkedTowards(const Env& env, Placed anchor, const Vec3& towards) {
    constexpr int kMostStrides = 4;
    for (int i = 0; i < kMostStrides; ++i) {
        const double nearest = anchor.nearest(towards);
        const double beyond = nearest - clampAlong(anchor, nearest);
        double way = std::copysign(1.0, beyond);
        const auto next = std::abs(beyond) > kSamePlace ? lipBeyond(env, anchor, way) : std::nullopt;
        if (!next) break;
        anchor = next->anchor;
    }
    return anchor;
}

/// Whether an anchor that can be hung from, other than `own`, lies on the lip ahead.
bool isAnchoredAhead(const Env& env, const Placed& own, const AnchorPoint& end, double way) {
    AnchorPoint ahead = end;
    ahead.point += end.tangent * (way * own.type->handSpacing);
    const auto other = anchorAt(env, ahead, Stance::Hang, kHand);
    return other && other->anchor.ref() != own.ref();
}

} // namespace

std::optional<Hit> feelLip(const Env& env, BodyId body, const Vec3& guess, const Vec3& normal) {
    const auto& ledge = env.tuning.ledge;
    const auto holds = [&](const Vec3& lip) { return distance(lip, guess) <= kHand && !checkGrip(env, lip, normal); };
    // A finger's length behind the lip; then further in and further out, for a bend or a bevel; then for a board.
    const double finger = kJustShortOfDepth * ledge.minDepth;
    std::optional<Hit> met;
    for (const double depth : {finger, kHand, -finger, kIntoThinTop}) {
        const Vec3 column = guess - normal * depth;
        auto top = env.ray(column + up(kJustShortOfDepth * ledge.fingerRoom), column - up(kHand));
        if (!top || top->body != body || (top->backFace && !isSeenFromGround(env, guess, normal))) continue;
        met = top;
        const bool isLevelEdge = std::abs(dot(top->normal, rightOf(normal))) <= kSteepestEdge * top->normal.y;
        if (!isWalkable(env, top->normal) && !isLevelEdge) continue;
        top->point = lipOf(env, *top, normal, std::max(0.0, depth)).point;
        if (holds(top->point)) return top;
    }
    // A round rail or a boulder has no top for a ray to land on, and a sheet has none to meet.
    if (!met) met = env.ray(guess + normal * kHand - up(kMargin), guess - normal * kHand - up(kMargin));
    if (!met || met->body != body) return {};
    met->point = feelForLip(env, met->point, normal, env.tuning.body.radius);
    // The feel is wide enough to meet the end of a lip that is not here.
    const bool isHere = std::abs(dot(met->point - guess, rightOf(normal))) < kHalfHand;
    return isHere && holds(met->point) ? met : std::nullopt;
}

std::optional<Hit> feelUnderHands(const Env& env, const PlacedPosition& position) {
    const Placed& anchor = position.anchor;
    for (const double side : {0.0, -1.0, 1.0, -0.5, 0.5}) {
        const AnchorPoint at = anchor.at(position.along + side * insetOf(anchor));
        if (const auto lip = feelLip(env, anchor.frame.body, at.point, heading(at.normal))) return lip;
    }
    return {};
}

std::optional<Placed> liveAnchorOn(const Env& env, const Ledge& lip, const Vec3& towards) {
    const AnchorType* type = findType(env.context.profile, "ledge");
    if (!type || !mayHangLive(env, lip.body)) return {};
    const LipFollower follower{env, lip.body, *type};
    const LipSpan span = follower.spanAround(lip);
    if (checkWorthAnAnchor(env, span, span, kHang)) return {};
    auto anchor = isHoldSized(env.tuning, span, span) ? std::nullopt : follower.ledgeOn(span, lip.point);
    // The shortest ledges have no place for both hands side by side.
    if (!anchor && span.length < env.tuning.ledge.minLength + kHand) anchor = follower.holdOn(span);
    if (!anchor) return {};
    const Placed nearest = walkedTowards(env, *anchor, towards);
    return isBuried(env, *nearest.type, nearest.at(nearest.length() / 2)) ? std::nullopt : std::optional(nearest);
}

std::optional<PlacedPosition> lipBeyond(const Env& env, const Placed& anchor, double& way) {
    const bool isLedge = hasLip(*anchor.type) && anchor.length() > 0 && !anchor.closed();
    const AnchorType* type = isLedge ? findType(env.context.profile, "ledge") : nullptr;
    if (!type || !mayHangLive(env, anchor.frame.body)) return {};
    AnchorPoint end = anchor.at(clampAlong(anchor, way > 0 ? anchor.length() : 0));
    if (!anchor.isLive() && isAnchoredAhead(env, anchor, end, way)) return {};
    // A live lip runs to the right, and a drawn one may not.
    const double turn = std::copysign(1.0, dot(end.tangent, rightOf(end.normal)));
    end.tangent = end.tangent * turn;
    const auto next = LipFollower{env, anchor.frame.body, *type}.stretchFrom(end, way * turn);
    if (!next) return {};
    way *= turn;
    return PlacedPosition{*next, clampAlong(*next, way > 0 ? 0 : next->length())};
}

std::optional<PlacedPosition> anchorAt(const Env& env, const AnchorPoint& at, Stance stance, double within) {
    Shortlist<PlacedPosition, 1> nearest;
    forEachAnchorNear(env, Box::around(at.point, within), [&](const Placed& anchor) {
        if (anchor.type->stance != stance || !anchor.holdsBody()) return;
        const double along = anchor.nearest(at.point);
        const AnchorPoint there = anchor.at(along);
        const double gap = distance(there.point, at.point);
        const bool facesAlike = isTwoSided(*anchor.type) || dot(there.normal, at.normal) > kSameSideDot;
        if (gap <= within && facesAlike && !checkTilt(settingsOn(env, anchor).env(), anchor, there.point))
            nearest.offer({anchor, along}, gap, anchor.index);
    });
    return nearest.empty() ? std::nullopt : std::optional(*nearest.begin());
}

} // namespace piton
