#include "runtime/rules/crossing.hpp"

#include "runtime/rules/grip.hpp"
#include "runtime/rules/hold.hpp"
#include "runtime/rules/odd_tops.hpp"
#include "runtime/rules/rows.hpp"
#include "runtime/rules/zones.hpp"

namespace piton {
namespace {

/// The legs of a crossing, which are indices into its clip's phases.
enum CrossingLeg : std::uint8_t { kToLedge, kAcross, kToLanding };

/// The heights above a top at which a crossing is tried: skimming it, then over the rubble that one would step over.
std::array<double, 3> liftsOf(const Tuning& t) {
    return {t.move.clearance, t.move.clearance + t.ground.stepHeight / 2, t.move.clearance + t.ground.stepHeight};
}

/// A higher crossing helps only where the feet were what hit.
bool hitsFeet(const Env& env, const Refusal& refusal, double feetY) {
    return refusal.at.y < feetY + env.tuning.body.radius;
}

std::optional<Refusal> checkApproach(const Env& env, const Ledge& ledge, const Vec3& facing, Actions action) {
    if (!(ledge.allowed & action)) return env.refuse({.rule = Rule::NotOffered, .at = ledge.point});
    const double limit = env.tuning.detect.angle;
    if (facing == -ledge.normal || -dot(facing, ledge.normal) >= leastFacingDot(env.tuning)) return {};
    return env.refuse({Rule::DetectAngle, degreesBetween(facing, -ledge.normal), limit, ledge.point, ledge.body});
}

Move moveOver(const Env& env, MoveKind kind, const Ledge& ledge, const Vec3& feet, const Vec3& facing) {
    Move move;
    move.kind = kind;
    if (env.gait) move.velocity = flat(env.gait->velocity);
    move.ledge = ledge;
    move.wall = atHeight(ledge.point, std::min(ledge.point.y, feet.y + env.tuning.body.height / 2));
    move.ledgeTarget = ledge.point - ledge.normal * env.tuning.move.handDepth;
    move.start = feet;
    move.startFacing = facing;
    move.endFacing = -ledge.normal;
    move.frame = env.poseUnder(ledge.body, ledge.point);
    return move;
}

/// Beside the lip, and then over it: the capsule's round foot lets the path cut the corner.
Vec3 besideLip(const Env& env, const Vec3& lip, const Vec3& outwards, double crossY) {
    return atHeight(lip + outwards * env.standOff(), crossY - env.tuning.body.radius / 2);
}
Vec3 overLip(const Env& env, const Vec3& lip, const Vec3& outwards, double crossY) {
    return atHeight(lip + outwards * (env.tuning.body.radius / 2), crossY);
}

/// The way up the front of `lip`, and onto it.
Route riseOver(const Env& env, const Move& move, const Vec3& lip, double crossY) {
    const Ledge& ledge = move.ledge;
    Route route;
    Vec3 beside = besideLip(env, lip, ledge.normal, crossY);
    beside.y = std::max(beside.y, move.start.y);
    // From close under the lip the body swings out first, or its head would hit an overhanging edge.
    const double tooClose = env.standOff() - dot(move.start - lip, ledge.normal);
    if (tooClose > kSamePlace)
        route.add(move.start + ledge.normal * tooClose + up(std::min(tooClose, beside.y - move.start.y)), kToLedge);
    route.add(beside, kToLedge);
    route.add(overLip(env, lip, ledge.normal, crossY), kAcross);
    return route;
}

/// Completes the move with this route and landing, and refuses it if its path is blocked.
Verdict<Move> proven(const Env& env, Move move, const Route& route, const Footing& landing,
                     std::optional<double> depth = {}) {
    move.landing = landing.feet;
    move.landingBody = landing.body;
    const bool lands = !lowers(move.kind);
    if (lands && env.context.shared && isLandingTaken(env, landing))
        return env.refuse({.rule = Rule::Taken, .at = landing.feet});
    const auto plan = proveWithBestRow(env, move, route, kToLanding, depth);
    if (!plan || env.isVerdictOnly) return plan;
    move = *plan;
    move.endsCrouched = lands && env.overlap(env.standing(move.landing));
    env.showTarget("ledge", move.ledgeTarget);
    env.showTarget("landing", move.landing);
    return move;
}

/// Completes the move with a route that rises to `crossY`, crosses a top of this `depth` if it has one, and comes down
/// from `above`. It rises close to the lip, or else straight up from where it starts: a ladder, the belly of a tank or
/// a ledge may stand out below the lip.
Verdict<Move> crossed(const Env& env, const Move& move, double crossY, std::optional<double> depth, const Vec3& above,
                      const Footing& landing) {
    const Ledge& ledge = move.ledge;
    const auto risingAt = [&](double out) {
        Route route = riseOver(env, move, ledge.point + ledge.normal * out, crossY);
        if (depth) route.add(overLip(env, ledge.point - ledge.normal * *depth, -ledge.normal, crossY), kAcross);
        route.add(above, depth ? kToLanding : kAcross);
        return proven(env, move, route, landing, depth);
    };
    const auto close = risingAt(0);
    const double spare = dot(move.start - ledge.point, ledge.normal) - env.standOff();
    const double standsOut = close ? 0 : dot(close.refusal().at - ledge.point, ledge.normal);
    // A body that only just hangs clear of something would graze it all the way up.
    const bool grazes = std::abs(standsOut - env.tuning.climb.wallGap) < kSkin;
    if (standsOut < kSkin || (spare < kSkin && !grazes)) return close;
    const auto straight = risingAt(grazes ? std::max(spare, kMargin) : spare);
    return straight ? straight : close;
}

/// Where a crouched body comes to rest when it is let down from `above`.
Verdict<Footing> landFrom(const Env& env, const Vec3& above, double groundY) {
    const double height = env.tuning.body.crouchHeight;
    if (const auto contact = env.overlap(env.crouching(above))) {
        const bool isCeiling =
            contact->point.y > above.y + env.tuning.body.radius && std::abs(contact->normal.y) > kSameWallDot;
        const auto ceiling = isCeiling ? env.ray(above, above + up(height)) : std::nullopt;
        // The back of a face is what a ray meets when it starts inside a wall.
        if (ceiling && !ceiling->backFace)
            return env.refuse(
                {Rule::BodyCrouchHeight, ceiling->point.y - groundY, height, ceiling->point, ceiling->body});
        return env.refuse({.rule = Rule::NoRoom, .at = contact->point, .body = contact->body});
    }
    const auto footing = settleDown(env, above, height, above.y - groundY + env.tuning.move.clearance);
    return footing ? footing : env.refuse(footing.refusal());
}

Verdict<Move> mantleTo(const Env& env, const Move& move, double depth) {
    const Tuning& t = env.tuning;
    const Ledge& ledge = move.ledge;
    const Vec3 spot = ledge.point - ledge.normal * depth;
    // What is more than a step above the lip, or above a roof that rises from it, is another ledge's top.
    const auto top = traceDown(env, spot, std::max(t.ground.stepHeight, t.mantle.depth) + kMargin, t.ground.stepHeight);
    if (!top) return Refusal{Rule::MantleMinDepth, 0, t.mantle.minDepth, spot, ledge.body};
    if (!isWalkable(env, top->normal))
        return env.refuse({Rule::GroundMaxSlope, slopeDegrees(top->normal), t.ground.maxSlope, top->point, top->body});
    const double restY = top->point.y + t.body.radius * (1 / top->normal.y - 1);
    Refusal refusal;
    for (const double lift : liftsOf(t)) {
        if (lift > t.move.clearance && ledge.point.y + lift <= restY + t.move.clearance) continue;
        const Vec3 above = atHeight(spot, std::max(restY + t.move.clearance, ledge.point.y + lift));
        const auto landing = landFrom(env, above, top->point.y);
        const auto plan = landing ? crossed(env, move, above.y, {}, above, *landing) : landing.refusal();
        if (plan) return plan;
        if (lift == t.move.clearance) refusal = plan.refusal();
        if (!hitsFeet(env, plan.refusal(), above.y) || plan.refusal().at.y < ledge.point.y) break;
    }
    return refusal;
}

Verdict<Move> vaultTo(const Env& env, const Move& move, double depth, double landingDepth) {
    const Tuning& t = env.tuning;
    const Ledge& ledge = move.ledge;
    const Vec3 spot = ledge.point - ledge.normal * landingDepth;
    // A climb-over comes down as from a hang on the far side, wherever it started.
    const double height = crossesCrest(move.kind) ? t.body.handHeight : ledge.point.y - move.start.y;
    const auto floor = traceDown(env, spot, t.move.clearance, height + t.vault.maxDrop);
    if (!floor) {
        const auto pit = env.ray(spot, spot - up(t.climb.maxDrop + height));
        if (pit)
            return env.refuse(
                {Rule::VaultMaxDrop, ledge.point.y - height - pit->point.y, t.vault.maxDrop, pit->point, pit->body});
        return env.refuse({.rule = Rule::NoLanding, .at = spot});
    }
    if (ledge.point.y - floor->point.y <= t.ground.stepHeight)
        return env.refuse({Rule::VaultMaxDepth, landingDepth, t.vault.maxDepth, floor->point, floor->body});
    Refusal refusal;
    for (const double lift : liftsOf(t)) {
        const double crossY = ledge.point.y + lift;
        const Vec3 above = atHeight(spot, std::max(crossY - t.body.radius / 2, floor->point.y + t.move.clearance));
        const auto landing = landFrom(env, above, floor->point.y);
        const bool isBeyond = landing && ledge.point.y - landing->feet.y > t.ground.stepHeight;
        const auto plan = isBeyond  ? crossed(env, move, crossY, depth, above, *landing)
                          : landing ? Refusal{.rule = Rule::NoRoom, .at = landing->contact}
                                    : landing.refusal();
        if (plan) return plan;
        if (lift == t.move.clearance) refusal = plan.refusal();
        if (!hitsFeet(env, plan.refusal(), crossY) || plan.refusal().at.y < ledge.point.y) break;
    }
    return refusal;
}

/// Completes a move that ends on the ground beyond the obstacle.
Verdict<Move> goOver(const Env& env, const Move& move) {
    const Tuning& t = env.tuning;
    const Ledge& ledge = move.ledge;
    const double tooDeep = t.vault.maxDepth + kMargin / 2;
    const double depth = measureTop(env, ledge.point, ledge.normal, tooDeep);
    if (depth >= tooDeep) return env.refuse({Rule::VaultMaxDepth, depth, t.vault.maxDepth, ledge.point, ledge.body});
    const double gap = t.body.radius + t.vault.landingGap;
    const auto close = vaultTo(env, move, depth, depth + gap);
    if (close || close.refusal().rule == Rule::NoLanding || close.refusal().rule == Rule::VaultMaxDrop) return close;
    // A fence with a foot, or posts on its far side, is cleared by a longer vault.
    const auto further =
        vaultTo(env, move, depth, std::max(t.vault.maxDepth + gap - kMargin, depth + gap + t.vault.landingGap));
    return further ? further : close;
}

/// Completes a move that ends on the top.
Verdict<Move> goOnto(const Env& env, const Move& move) {
    const auto& mantle = env.tuning.mantle;
    const Ledge& ledge = move.ledge;
    const auto usual = mantleTo(env, move, mantle.depth);
    if (usual) return usual;
    // On a narrow top, or one with a wall close behind, land near the lip. If a kerb is in the way, land beyond it.
    const auto narrow = mantleTo(env, move, kJustShortOfDepth * std::min(mantle.minDepth, mantle.depth));
    if (narrow) return narrow;
    if (usual.refusal().rule != Rule::MantleMinDepth) {
        const bool isKerb = hitsFeet(env, usual.refusal(), ledge.point.y + env.tuning.move.clearance);
        const auto deep = isKerb ? mantleTo(env, move, mantle.depth + env.tuning.body.radius) : usual;
        return deep ? deep : usual;
    }
    Refusal refusal = narrow.refusal();
    if (refusal.rule == Rule::MantleMinDepth)
        refusal.value = measureThinTop(env, ledge.point, ledge.normal, mantle.minDepth);
    return env.refuse(refusal);
}

} // namespace

Verdict<Move> planPullUp(const Env& env, const Ledge& ledge, const Vec3& feet, const Vec3& facing) {
    if (const auto refusal = checkApproach(env, ledge, facing, kMantle)) return *refusal;
    const bool isShort = ledge.point.y - feet.y <= env.tuning.mantle.shortHeight;
    return goOnto(env, moveOver(env, isShort ? MoveKind::ShortMantle : MoveKind::Mantle, ledge, feet, facing));
}

Verdict<Move> planMantle(const Env& env, const Ledge& ledge, const Vec3& feet, const Vec3& facing) {
    const double height = ledge.point.y - feet.y;
    const double limit = env.tuning.mantle.maxHeight;
    if (height > limit) return env.refuse({Rule::MantleMaxHeight, height, limit, ledge.point, ledge.body});
    return planPullUp(env, ledge, feet, facing);
}

Verdict<Move> planVault(const Env& env, const Ledge& ledge, const Vec3& feet, const Vec3& facing) {
    const Tuning& t = env.tuning;
    const double height = ledge.point.y - feet.y;
    if (height > t.vault.maxHeight)
        return env.refuse({Rule::VaultMaxHeight, height, t.vault.maxHeight, ledge.point, ledge.body});
    if (const auto refusal = checkApproach(env, ledge, facing, kVault)) return *refusal;
    if (const auto cover = findCover(env, ledge))
        return env.refuse({.rule = Rule::PathBlocked, .at = cover->point, .body = cover->body});
    return goOver(env, moveOver(env, MoveKind::Vault, ledge, feet, facing));
}

Verdict<Ledge> crestToClimb(const Env& env, const Ledge& ledge, const Vec3& feet, const Vec3& facing) {
    const Tuning& t = env.tuning;
    const Refusal notOffered{.rule = Rule::NotOffered, .at = ledge.point};
    if (!t.climbOver.enabled) return notOffered;
    if (const auto refusal = checkApproach(env, ledge, facing, kClimbOver)) return *refusal;
    const double height = ledge.point.y - feet.y;
    const double limit = std::max(t.mantle.maxHeight, t.body.handHeight + t.ground.stepHeight);
    if (height > limit) return env.refuse({Rule::MantleMaxHeight, height, t.mantle.maxHeight, ledge.point, ledge.body});
    // What is low enough to vault is vaulted or not at all, so that a railing still guards a drop.
    if (height + t.ledge.fingerRoom <= t.vault.maxHeight && height + t.climbOver.maxRise <= t.mantle.maxHeight)
        return notOffered;
    const auto crest = findCrest(env, ledge, t.climbOver.maxRise, t.climbOver.maxSetback);
    if (!crest) return env.refuse({Rule::ClimbOverMaxRise, t.climbOver.maxRise, t.climbOver.maxRise, ledge.point});
    const double crestHeight = crest->point.y - feet.y;
    if (crestHeight <= t.vault.maxHeight) return notOffered;
    if (crest->point.y - ledge.point.y <= t.ledge.fingerRoom) return *crest;
    // A higher lip that can be got to is climbed from there, so that this is no way round the limits of a reach.
    const bool isOwnLedge = crestHeight <= t.mantle.maxHeight || (planHang(env, {crest->point, crest->normal}) &&
                                                                  !checkGrip(env, crest->point, crest->normal));
    if (isOwnLedge) return notOffered;
    const auto spikes = checkNotSpiked(env, *crest);
    return spikes ? Verdict<Ledge>(*spikes) : *crest;
}

Verdict<Move> planOverCrest(const Env& env, const Ledge& ledge, const Ledge& crest, const Vec3& feet,
                            const Vec3& facing) {
    const Move move = moveOver(env, MoveKind::ClimbOver, crest, feet, facing);
    const Profile& profile = env.context.profile;
    if (profile.clips[chooseClip(profile, move.kind)].move != move.kind)
        return Refusal{.rule = Rule::NotOffered, .at = ledge.point};
    const auto over = goOver(env, move);
    const bool standsOnLedge = crest.point.y - ledge.point.y > env.tuning.ground.stepHeight;
    const auto plan = over || !standsOnLedge ? over : goOnto(env, move);
    if (!plan) return plan;
    // What stands on the ledge, or close behind it, may be barred though the ledge is not.
    const double across = dot(crest.point - plan->landing, crest.normal);
    for (int i = 0; i * kSameLip < across; ++i)
        if (const Vec3 point = crest.point - crest.normal * (i * kSameLip); isLipBlocked(env, point, crest.normal))
            return env.refuse({.rule = Rule::Blocked, .at = point});
    return plan;
}

Verdict<Move> planClimbOver(const Env& env, const Ledge& ledge, const Vec3& feet, const Vec3& facing) {
    const auto crest = crestToClimb(env, ledge, feet, facing);
    return crest ? planOverCrest(env, ledge, *crest, feet, facing) : crest.refusal();
}

Verdict<Move> planLower(const Env& env, const Ledge& ledge, const Vec3& feet, const Vec3& facing, const Vec3& hanging) {
    const Move move = moveOver(env, MoveKind::Lower, ledge, feet, facing);
    const Vec3 right = rightOf(ledge.normal);
    // Round the rail of a ladder: first along the top, and at the end back along the wall.
    const bool goesRound = std::abs(dot(hanging - ledge.point, right)) > env.tuning.body.radius / 2;
    // A ladder that leans in over the top may be touching the body, which then backs away from it on its way aside.
    const Vec3 back = ledge.normal * -env.tuning.body.radius;
    const bool isCornered = goesRound && env.sweep(env.crouching(feet + up(kMargin)), back * -0.5) &&
                            !env.sweep(env.crouching(feet + up(kMargin)), back);
    const Vec3 first = goesRound ? feet + right * dot(ledge.point - feet, right) + (isCornered ? back : Vec3{}) : feet;
    Refusal refusal;
    for (const double lift : liftsOf(env.tuning)) {
        const double crossY = std::max(feet.y, ledge.point.y) + lift;
        Route route;
        route.add(atHeight(first, crossY), kToLedge);
        route.add(overLip(env, ledge.point, ledge.normal, crossY), kAcross);
        const Vec3 beside = besideLip(env, ledge.point, ledge.normal, crossY);
        if (goesRound) route.add(beside, kAcross);
        route.add(atHeight(hanging, beside.y), kAcross);
        const auto plan = proven(env, move, route, {hanging, hanging, ledge.body});
        if (plan) return plan;
        refusal = plan.refusal();
        if (!hitsFeet(env, refusal, crossY) || refusal.at.y < ledge.point.y) break;
    }
    return refusal;
}

} // namespace piton
