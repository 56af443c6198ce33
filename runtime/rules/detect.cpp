#include "runtime/rules/detect.hpp"

#include "runtime/rules/grip.hpp"
#include "runtime/rules/hold.hpp"
#include "runtime/rules/judge.hpp"
#include "runtime/rules/path.hpp"
#include "runtime/rules/rows.hpp"
#include "runtime/rules/shift.hpp"
#include "runtime/rules/zones.hpp"

namespace piton {
namespace {

/// A look that rises more than this, about 30°, asks to get up rather than across.
constexpr double kLookingUp = 0.5;
/// Ledges are ranked by their distance. Height counts a little, so that of two on one wall the lower comes first.
constexpr double kLedgeHeightCost = 0.1;
/// How many lips of one wall live probes try, from the lowest up.
constexpr std::size_t kMostLiveLips = 4;

/// `planOver` with the overrides of the ledge's anchor. Unless it `strains`, it tries only what the ledge is there for:
/// no shift, and nothing but a mantle or a vault that the anchor does not list.
Verdict<Move> planOverAnchor(const Env& base, const Ledge& ledge, LedgeSearch search, bool strains) {
    const auto anchor = place(base, ledge.anchor);
    search.shifts = strains;
    if (!strains) search.actions &= kMantle | kVault | (anchor ? anchor->record().actions : 0);
    const Overridden settings(base, anchor ? anchor->frame.graph : nullptr,
                              anchor ? anchor->record().overrides : cooked::Range{});
    const auto move = planOver(settings.env(), ledge, search);
    // Nothing is in the way of a vault over a fence that is gone.
    const auto gone = move && anchor ? checkStillThere(base, *anchor, move->ledge.point) : std::nullopt;
    return gone ? Verdict<Move>(*gone) : move;
}

/// The place at which a run would cross this lip if it kept its heading. Nothing if the lip does not go on to there.
std::optional<Ledge> ledgeInLine(const Env& env, const Ledge& ledge, const LedgeSearch& search) {
    const Vec3 way = heading(search.gait.velocity, {});
    const double squareness = -dot(way, ledge.normal);
    if (length(flat(search.gait.velocity)) < env.tuning.move.runSpeed || squareness < leastFacingDot(env.tuning))
        return {};
    Ledge ahead = ledge;
    const double toLip = dot(search.feet - ledge.point, ledge.normal) / std::max(squareness, kMargin);
    ahead.point = atHeight(search.feet + way * toLip, ledge.point.y);
    if (distance(ahead.point, ledge.point) < kSkin) return {};
    if (const auto anchor = place(env, ledge.anchor)) {
        const Ledge onAnchor = ledgeOn(env, *anchor, anchor->nearest(ahead.point));
        if (length(flat(onAnchor.point - ahead.point)) < kHalfHand) return onAnchor;
    }
    ahead.anchor = {};
    const auto known = checkGripOf(env, ahead, LipSource::Baked) ? Refusal{} : checkAgainstGraph(env, ahead);
    return known ? std::optional(*known) : std::nullopt;
}

/// A way over a lip, and the action that offers it.
struct Crossing {
    MoveKind kind = MoveKind::Vault;
    CrossingRule rule = nullptr;
};
constexpr Crossing kPlanners[] = {
#define PITON_MOVE(id, name, traits, mode, action, plan, ...) {MoveKind::id, plan},
#include "runtime/profile/move_table.inc"
};

/// The rules that a search tries, with null for the rest. They are in the order of the table, but that a search for the
/// highest way goes onto a top before it goes beyond it.
std::array<Crossing, std::size(kPlanners)> crossingsFor(const Env& env, const Ledge& ledge, const LedgeSearch& search) {
    std::array<Crossing, std::size(kPlanners)> crossings;
    std::size_t count = 0;
    const Actions wanted = search.actions & (ledge.allowed | Actions(~kVault));
    for (const bool isFirstRound : {true, false})
        for (const Crossing& row : kPlanners) {
            const bool isDue = !isFirstRound || (search.highestFirst && isMantle(row.kind));
            if (!isDue || !(wanted & actionOf(row.kind)) || !allowsMove(env, row.kind)) continue;
            const CrossingRule rule = search.isOffGround && isMantle(row.kind) ? planPullUp : row.rule;
            // Two rows may share a rule, as the two mantles do.
            if (std::any_of(crossings.begin(), crossings.end(), [&](const Crossing& c) { return c.rule == rule; }))
                continue;
            crossings[count] = {row.kind, rule};
            ++count;
        }
    return crossings;
}

/// The mantle's refusal is the one to report, unless the ledge is there only for another move.
CrossingRule ruleToReport(std::span<const Crossing> crossings, const Ledge& ledge) {
    CrossingRule reported = crossings.front().rule;
    for (const auto& [kind, rule] : crossings)
        if (rule && (isMantle(kind) ? ledge.allowed & kMantle : goesAtARun(kind) && !(ledge.allowed & kMantle)))
            reported = rule;
    return reported;
}

} // namespace

Verdict<Move> planOver(const Env& base, const Ledge& ledge, const LedgeSearch& search) {
    Env env = base;
    env.gait = &search.gait;
    auto crossings = crossingsFor(env, ledge, search);
    const CrossingRule reported = ruleToReport(crossings, ledge);
    Refusal refusal{.rule = Rule::NotOffered, .at = ledge.point};
    const auto inLine = ledgeInLine(env, ledge, search);
    for (auto& [kind, rule] : crossings) {
        if (!rule) continue;
        if (const auto running = inLine ? rule(env, *inLine, search.feet, search.facing) : Refusal{};
            running && carriesRun(*running))
            return running;
        const auto move = rule(env, ledge, search.feet, search.facing);
        if (move) return move;
        if (rule == reported) refusal = move.refusal();
        if (!mayFitAside(move.refusal())) rule = nullptr;
    }
    const double most = search.shifts ? env.tuning.move.sideShift + search.extraShift : 0;
    for (const auto& [kind, rule] : crossings)
        if (const auto move = rule ? planAside(env, rule, ledge, search.feet, search.facing, most) : std::nullopt)
            return *move;
    return refusal;
}

LedgeSearch searchOnFoot(const Tuning& t, const Vec3& feet, const Vec3& facing, const Vec3& look, const Gait& gait) {
    return {.feet = feet,
            .facing = heading(facing),
            .reach = t.detect.reach + t.detect.lookAhead * length(flat(gait.velocity)),
            .lowest = std::min(t.ground.stepHeight, t.ledge.minHeight),
            .highest = std::max(t.mantle.maxHeight, t.vault.maxHeight),
            .highestFirst = unit(look).y > kLookingUp,
            .gait = gait};
}

Ledge ledgeOn(const Env& env, const Placed& anchor, double along) {
    Ledge ledge = ledgeAt(env.tuning, anchor.at(along));
    if (anchor.knots().size() > 2 && hasLip(*anchor.type))
        if (const Vec3 steady = hangPoseAt(env, {anchor, along}).normal; dot(steady, ledge.normal) < kSameWallDot)
            ledge.normal = steady;
    ledge.body = anchor.frame.body;
    ledge.anchor = anchor.ref();
    // The bake saw each body alone, and no loose objects. So the live rules may try every action, unless a designer
    // locked them.
    const bool isFixed = (anchor.record().flags & cooked::Anchor::kLocked) || !env.tuning.detect.live;
    if (isFixed) ledge.allowed = anchor.record().actions;
    return ledge;
}

Shortlist<Ledge, 4> ledgesInGraph(const Env& env, const LedgeSearch& search) {
    Shortlist<Ledge, 4> found;
    const double leastSquare = leastFacingDot(env.tuning);
    const double radius = env.tuning.body.radius;
    const Vec3 around{search.reach, 0, search.reach};
    const Box box{search.feet - around + up(search.lowest), search.feet + around + up(search.highest)};
    forEachAnchorNear(env, box, [&](const Placed& anchor) {
        if (!hasLip(*anchor.type)) return;
        // We want the nearest point as seen from above. On a sloping anchor, ask again from the height of the first
        // answer.
        double along = anchor.nearest(search.feet);
        if (const AnchorPoint first = anchor.at(along); first.tangent.y != 0)
            along = anchor.nearest(atHeight(search.feet, first.point.y));
        const Ledge ledge = ledgeOn(env, anchor, along);
        const Vec3 toLip = flat(ledge.point - search.feet);
        const double gap = length(toLip);
        const double height = ledge.point.y - search.feet.y;
        if (gap > search.reach || height < search.lowest || height > search.highest) return;
        if (-dot(ledge.normal, search.facing) < leastSquare || dot(toLip, ledge.normal) > 0) return;
        const double aside = std::abs(dot(toLip, rightOf(ledge.normal)));
        if (aside > radius && dot(toLip, search.facing) < leastSquare * gap) return;
        if (isEnabled(env, ledge.anchor) && !checkTilt(settingsOn(env, anchor).env(), anchor, ledge.point))
            found.offer(ledge, gap + 2 * aside + (search.highestFirst ? -height : kLedgeHeightCost * height),
                        anchor.index);
    });
    return found;
}

Verdict<Move> detectMove(const Env& env, const LedgeSearch& search) {
    if (!isFinite(search.feet + search.facing + search.gait.velocity)) return Refusal{};
    const auto known = ledgesInGraph(env, search);
    std::optional<Refusal> first;
    for (const Ledge& ledge : known) {
        const auto move = planOverAnchor(env, ledge, search, false);
        if (move) return move;
        if (!first) first = move.refusal();
    }
    // Something that the bake never saw may stand in front of what it did see. Its lowest lip may be only a moulding.
    Shortlist<Ledge, kMostLiveLips> unknown;
    LedgeSearch above = search;
    for (std::size_t i = 0; i < kMostLiveLips && above.lowest < above.highest; ++i) {
        const auto live = probeForLedge(env, above);
        if (!live && !first) first = live.refusal();
        if (!live) break;
        above.lowest = live->point.y - search.feet.y + kHand;
        const auto isLive = [&](const Ledge& ledge) { return distance(ledge.point, live->point) < kSamePlace; };
        if (std::any_of(known.begin(), known.end(), isLive)) continue;
        const auto move = planOverAnchor(env, *live, search, false);
        if (move) return move;
        if (!first) first = move.refusal();
        unknown.offer(*live, double(i));
    }
    using Ledges = std::span<const Ledge>;
    for (const Ledges ledges : {Ledges(known.begin(), known.end()), Ledges(unknown.begin(), unknown.end())})
        for (const Ledge& ledge : ledges)
            if (const auto move = planOverAnchor(env, ledge, search, true)) return move;
    return first.value_or(Refusal{});
}

std::optional<Choice> findChoiceOf(const Context& context, const Move& move) {
    // If `jump` alone would pick a vault or a lower ledge, looking up may make it pick this one.
    for (const Vec3& look : {Vec3{}, unit(move.startFacing + kUp)}) {
        const auto chosen = detectMove(context, move.start, move.startFacing, look);
        if (chosen && chosen->kind == move.kind &&
            distance(chosen->landing, move.landing) < 2 * context.profile.body.radius)
            return Choice{*chosen, look};
    }
    return {};
}

Verdict<Ledge> findLedge(const Context& context, Vec3 feet, Vec3 facing) {
    if (!isFinite(feet + facing)) return Refusal{};
    const Env env(context);
    const LedgeSearch search = searchOnFoot(env.tuning, feet, facing, {});
    const auto known = ledgesInGraph(env, search);
    return known.empty() ? probeForLedge(env, search) : *known.begin();
}

Verdict<Move> detectMove(const Context& context, Vec3 feet, Vec3 facing, Vec3 look, const Gait& gait) {
    // In m/s: far above any run, so that a client's claim cannot make the search as wide as the level.
    constexpr double kFastestRun = 100;
    const Gait bounded{limited(flat(gait.velocity), kFastestRun), gait.foot, gait.clip};
    return detectMove(Env(context), searchOnFoot(context.profile, feet, facing, look, bounded));
}

Verdict<Move> planVault(const Context& context, const Ledge& ledge, Vec3 feet, Vec3 facing) {
    if (!isFinite(ledge.point + ledge.normal + feet + facing)) return Refusal{};
    return planVault(Env(context), ledge, feet, heading(facing));
}

Verdict<Move> planMantle(const Context& context, const Ledge& ledge, Vec3 feet, Vec3 facing) {
    if (!isFinite(ledge.point + ledge.normal + feet + facing)) return Refusal{};
    return planMantle(Env(context), ledge, feet, heading(facing));
}

Verdict<Move> planClimbOver(const Context& context, const Ledge& ledge, Vec3 feet, Vec3 facing) {
    if (!isFinite(ledge.point + ledge.normal + feet + facing)) return Refusal{};
    return planClimbOver(Env(context), ledge, feet, heading(facing));
}

Verdict<Move> confirmMove(const Context& context, const Move& claim, double tolerance) {
    // The client planned in the world of a moment ago; its body may have moved on since.
    const auto carried = carriedSince(Env(context), claim);
    if (!carried) return Refusal{.rule = Rule::NothingAhead, .at = claim.start};
    const Transform& since = *carried;
    Refusal refusal{.rule = Rule::NotOffered, .at = claim.ledge.point};
    const Gait gait{.velocity = rotate(since.rotation, claim.velocity), .clip = claim.clip};
    for (const Vec3 look : {Vec3{}, kUp}) {
        const auto move =
            detectMove(context, since.toWorld(claim.start), rotate(since.rotation, claim.startFacing), look, gait);
        if (move && move->kind == claim.kind && distance(move->landing, since.toWorld(claim.landing)) <= tolerance)
            return move;
        if (!move) refusal = move.refusal();
    }
    return refusal;
}

} // namespace piton
