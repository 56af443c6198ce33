#include "runtime/rules/judge.hpp"

#include "runtime/rules/clearance.hpp"
#include "runtime/rules/crossing.hpp"
#include "runtime/rules/grip.hpp"
#include "runtime/rules/hold.hpp"
#include "runtime/rules/ornament.hpp"
#include "runtime/rules/zones.hpp"

namespace piton {
namespace {

/// A tread of garden steps is up to this many times as long as the shortest ledge.
constexpr double kDeepestTread = 1.5;

/// How far up the next tread is beyond an end of a lip; 0 where there is none. `way` is 1 at its last end, -1 at its
/// first.
double stepBeyond(const Env& env, const AnchorPoint& end, double way) {
    const double step = env.tuning.ground.stepHeight;
    const double beyond = env.tuning.ledge.minDepth;
    const auto tread = traceDown(env, end.point + end.tangent * (way * beyond) - end.normal * beyond, step, step);
    const double rise = tread && !tread->backFace && isWalkable(env, tread->normal) ? tread->point.y - end.point.y : 0;
    return std::abs(rise) > beyond ? rise : 0;
}

/// The open side of a flight of stairs is a row of short lips, each a step from the next.
bool isSideOfStairs(const Env& env, const LipSpan& stretch) {
    return stepBeyond(env, stretch.first, -1) != 0 || stepBeyond(env, stretch.last, 1) != 0;
}

/// Garden steps, and a spiral's at their outer end, are long enough for a ledge. So is a crate beside a taller one, so
/// these must have a step up at one end and a step down at the other.
bool isSideOfDeepTread(const Env& env, const LipSpan& lip) {
    return lip.length < kDeepestTread * env.tuning.ledge.minLength &&
           stepBeyond(env, lip.first, -1) * stepBeyond(env, lip.last, 1) < 0;
}

/// A crossing that is spoiled by what is in its way fares no better for going further.
Verdict<Move> judgeClimbOver(const Env& env, const Ledge& ledge, const Vec3& feet, const Refusal& ofMantle) {
    const auto crest = crestToClimb(env, ledge, feet, -ledge.normal);
    if (!crest) return crest.refusal();
    const bool isSamePath = crest->point.y - ledge.point.y <= env.tuning.ledge.fingerRoom;
    if (isSamePath && (ofMantle.rule == Rule::BodyCrouchHeight || ofMantle.rule == Rule::PathBlocked)) return ofMantle;
    return planOverCrest(env, ledge, *crest, feet, -ledge.normal);
}

} // namespace

Actions Judgement::actions() const {
    return Actions((hang ? kHang : 0) | (mantle ? kMantle : 0) | (vault ? kVault : 0) | (climbOver ? kClimbOver : 0));
}

const Verdict<Move>& Judgement::crossing(Actions action) const {
    return action == kMantle ? mantle : action == kVault ? vault : climbOver;
}

const Refusal* Judgement::refusalOf(Actions action) const {
    // Where there is an easier way across, the input for a climb-over takes that.
    if (actions() & (action == kClimbOver ? kMantle | kVault | kClimbOver : action)) return nullptr;
    return action == kHang ? &hang.refusal() : &crossing(action).refusal();
}

std::optional<Refusal> checkGripOf(const Env& env, const Ledge& ledge, LipSource source) {
    if (source == LipSource::Designer) return {};
    const auto refusal = checkGrip(env, ledge.point, ledge.normal);
    if (!refusal || source == LipSource::Edge) return refusal;
    const double tolerance = env.tuning.bake.tolerance;
    for (const double aside : {0.0, -kHalfHand, kHalfHand})
        for (const double out : {0.0, tolerance, -tolerance})
            for (const double above : {0.0, tolerance, -tolerance})
                if (!checkGrip(env, ledge.point + rightOf(ledge.normal) * aside + ledge.normal * out + up(above),
                               ledge.normal))
                    return {};
    return refusal;
}

Judgement judgeLedge(const Env& env, const Ledge& ledge, LipSource source) {
    if (const auto refusal = checkGripOf(env, ledge, source)) return Judgement::refusing(*refusal);
    const Judgement judgement = judgeMoves(env, ledge);
    return isOutOfReach(env, ledge, judgement) ? Judgement::refusing({.rule = Rule::Buried, .at = ledge.point})
                                               : judgement;
}

Judgement judgeMoves(const Env& env, const Ledge& ledge) {
    const Tuning& t = env.tuning;
    Judgement judgement{planHang(env, ledge)};
    if (judgement.hang) {
        judgement.mantle = planPullUp(env, ledge, *judgement.hang, -ledge.normal);
        if (!judgement.mantle)
            judgement.climbOver = judgeClimbOver(env, ledge, *judgement.hang, judgement.mantle.refusal());
        // A body hangs clear of the ground here, so the lip is at least as high as its hands.
        judgement.vault = Refusal{Rule::VaultMaxHeight, t.body.handHeight, t.vault.maxHeight, ledge.point};
        if (t.body.handHeight > t.vault.maxHeight) return judgement;
    }
    const Judgement onFoot = judgeFromGround(env, ledge, judgement.mantle ? kVault : kAllActions);
    judgement.vault = onFoot.vault;
    if (onFoot.mantle || !judgement.hang) judgement.mantle = onFoot.mantle;
    if (onFoot.climbOver || !judgement.hang) judgement.climbOver = onFoot.climbOver;
    return judgement;
}

Judgement judgeFromGround(const Env& env, const Ledge& ledge, Actions wanted) {
    const Tuning& t = env.tuning;
    const auto footing = standBelow(env, ledge.point, ledge.normal, std::max(t.mantle.maxHeight, t.vault.maxHeight));
    if (!footing) return Judgement::refusing(footing.refusal());
    Judgement judgement;
    if (wanted & kMantle) judgement.mantle = planMantle(env, ledge, footing->feet, -ledge.normal);
    if (wanted & kVault) judgement.vault = planVault(env, ledge, footing->feet, -ledge.normal);
    if ((wanted & kClimbOver) && !judgement.actions())
        judgement.climbOver = judgeClimbOver(env, ledge, footing->feet, judgement.mantle.refusal());
    return judgement;
}

bool hasRoom(const Env& env, const AnchorType& type, const AnchorPoint& at, double slimmer) {
    return !checkRoomOn(env, type, hangPoseOn(env, type, at), slimmer);
}

bool isBehindShell(const Env& env, const Vec3& feet) {
    const Vec3 middle = feet + up(env.tuning.body.height / 2);
    const auto above = env.ray(middle, middle + up(kFarthestSight));
    if (!above || !above->backFace) return false;
    // Under a sheet of ground there is no side to meet, and nothing to fall onto.
    const bool isUnderGround = isWalkable(env, -above->normal) && !env.ray(middle, middle - up(kFarthestSight));
    return isUnderGround || wayOutOfSolid(env, feet, env.tuning.body.height);
}

bool areHandsInSolid(const Env& env, const Vec3& grip, const Vec3& normal) {
    // So far out and up, the wrists are clear of the anchor's own surface, and of a pipe's or a bar's thickness.
    constexpr double kWristOut = 0.1;
    constexpr double kWristUp = 0.06;
    const Vec3 wrists = grip + normal * kWristOut + up(kWristUp);
    // A pillar that is open at its foot is no solid, but from within it the way out meets the back of its face.
    const auto face = env.ray(wrists, wrists + normal * (env.standOff() + env.tuning.body.radius));
    return (face && face->backFace) || env.context.collision.isInsideSolid(wrists);
}

bool isOutOfReach(const Env& env, const Ledge& ledge, const Judgement& moves) {
    return moves.actions() &&
           ((moves.hang && isBehindShell(env, *moves.hang)) || areHandsInSolid(env, ledge.point, ledge.normal));
}

bool isBuried(const Env& env, const AnchorType& type, const AnchorPoint& at) {
    // A body that has no room, as below a low ledge, is not there at all.
    return (isBehindShell(env, hangPoseOn(env, type, at).feet) && hasRoom(env, type, at)) ||
           areHandsInSolid(env, at.point, at.normal);
}

bool isSeenFromGround(const Env& env, const Vec3& lip, const Vec3& normal) {
    const Vec3 front = lip + normal * env.standOff();
    const auto ground = env.ray(front, front - up(kFarthestSight));
    return ground && !ground->backFace;
}

std::optional<Contact> nearestSurface(const Env& env, const Vec3& point, double reach) {
    // Most anchors lie right on their collision, and a small sphere meets far fewer triangles.
    auto close = reach > kSamePlace ? env.overlap({point, point, kSamePlace}) : std::nullopt;
    if (!close) return env.overlap({point, point, reach});
    close->depth += reach - kSamePlace;
    return close;
}

std::optional<Refusal> checkSurfaceNear(const Env& env, const Vec3& point) {
    if (nearestSurface(env, point, kSameLip)) return {};
    return Refusal{.rule = Rule::NoSurface, .at = point};
}

LipSpan measureLip(const Env& env, const Ledge& ledge) {
    constexpr double kStride = 0.01;
    const Vec3 right = rightOf(ledge.normal);
    const int mostStrides = int(kDeepestTread * env.tuning.ledge.minLength / kStride) + 1;
    const auto endTowards = [&](double way) {
        int strides = 0;
        while (strides < mostStrides &&
               !checkGrip(env, ledge.point + right * (way * kStride * (strides + 1)), ledge.normal))
            ++strides;
        // The end lies somewhere in the stride that failed.
        return AnchorPoint{ledge.point + right * (way * kStride * (strides + 0.5)), ledge.normal, right};
    };
    const AnchorPoint first = endTowards(-1);
    const AnchorPoint last = endTowards(1);
    return {first, {mix(first.point, last.point, 0.5), ledge.normal, right}, last, distance(first.point, last.point)};
}

bool isHoldSized(const Tuning& tuning, const LipSpan& lip, const LipSpan& stretch) {
    const double shortest = tuning.ledge.minLength - kSkin;
    if (stretch.length < shortest) return true;
    // Two hands do not lie side by side on a lip that curls up, like the rim of a lamp.
    return lip.length < 2 * shortest && distance(lip.first.point, lip.last.point) < shortest;
}

std::optional<Refusal> checkWorthAnAnchor(const Env& env, const LipSpan& lip, const LipSpan& stretch, Actions actions) {
    const AnchorPoint& centre = stretch.middle;
    const Vec3 middle = centre.point;
    const bool isHold = isHoldSized(env.tuning, lip, stretch);
    if (isHold ? isSideOfStairs(env, stretch) : isSideOfDeepTread(env, lip))
        return Refusal{.rule = Rule::SideOfStairs, .at = middle};
    // Straight across, since the rim of a rod's end is longer than it is wide.
    const double breadth =
        std::max(distance(stretch.first.point, stretch.last.point), distance(stretch.first.point, middle));
    if (isHold && (!(actions & kHang) || breadth < env.tuning.bake.minHoldLength - kSkin))
        return Refusal{Rule::LedgeMinLength, breadth, env.tuning.ledge.minLength, middle};
    // A thin top is climbed where it is a fence or a gutter, and not where it is a spike or the rim of a lamp.
    if (isHold || (lip.length < env.tuning.bake.minFixtureLength && !(actions & kVault))) {
        const double least = kJustShortOfDepth * env.tuning.ledge.minDepth;
        const Vec3 normal = heading(centre.normal);
        if (measureTop(env, centre.point, normal, least) < least)
            return Refusal{Rule::LedgeMinDepth, measureThinTop(env, centre.point, normal, least),
                           env.tuning.ledge.minDepth, middle};
    }
    // Whatever is in the way is crossed, however it looks.
    if ((isHold || actions == kHang) && isOrnament(env, stretch, isHold))
        return Refusal{.rule = Rule::Ornament, .at = middle};
    return {};
}

std::vector<double> placesToCheck(double length, const Tuning& tuning) {
    // About one for every second place that the bake asked at.
    constexpr double kSpacingsPerPair = 3;
    constexpr double kMostPairs = 1000;
    const int count = 2 * int(std::min(kMostPairs, length / (kSpacingsPerPair * tuning.bake.spacing))) + 1;
    std::vector<double> places;
    places.reserve(std::size_t(count));
    for (int i = 0; i < count; ++i) places.push_back(length * (i + 0.5) / count);
    return places;
}

Verdict<Vec3> planHang(const Context& context, const Ledge& ledge) {
    if (!isFinite(ledge.point + ledge.normal)) return Refusal{};
    const Env env(context);
    // A cooked graph does not say which anchors were placed by hand, so each is trusted wherever there is collision.
    if (const auto refusal = ledge.anchor ? checkSurfaceNear(env, ledge.point) : std::nullopt) return *refusal;
    Ledge hangOnly = ledge;
    hangOnly.allowed &= kHang;
    return judgeLedge(env, hangOnly, ledge.anchor ? LipSource::Designer : LipSource::Edge).hang;
}

} // namespace piton
