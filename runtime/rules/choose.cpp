// Chooses the transition that the stick asks for.
#include "runtime/profile/traits.hpp"
#include "runtime/rules/live_search.hpp"

#include <tuple>

namespace piton {
namespace {

/// How well a transition fits the wish. The fields are compared in order and lower is better, so a link always wins
/// at its own place with its own direction.
struct TransitionRank {
    bool isOtherSector = false; ///< It goes in a direction next to the wished one.
    bool isOtherKind = false;   ///< It is hand over hand, and the wish is to leap.
    bool isOrdinary = true;     ///< False for a designer's link that overrides settings, which beats the baker's.
    bool isAside = false;       ///< The grip is outside the stretch that the link covers.
    double distance = 0;        ///< The gap to cross in metres, plus how far aside the grip is in millimetres.

    auto tuple() const { return std::tuple(isOtherSector, isOtherKind, isOrdinary, isAside, distance); }
    friend bool operator<(const TransitionRank& a, const TransitionRank& b) { return a.tuple() < b.tuple(); }
};

using Candidates = Shortlist<Transition, 6, TransitionRank>;

/// Whether two different directions are 45° apart. Back and Any have no neighbours.
bool areNeighbouringSectors(Direction a, Direction b) {
    return dot(stickOf(a), stickOf(b)) > kSameSideDot;
}

/// Nothing if the wish rules the transition out. `aside` is how far the grip is from the stretch that a link covers.
std::optional<TransitionRank> rankOf(const Wish& wish, MoveKind kind, Direction direction, double aside, double reach) {
    const bool isLeap = isLeapOrDrop(kind);
    if (isLeap && !wish.leap) return {};
    const bool isOtherSector = direction != wish.direction;
    if (isOtherSector) {
        const bool backOnDown = direction == Direction::Back && wish.direction == Direction::Down;
        if (wish.exact || !(areNeighbouringSectors(direction, wish.direction) || backOnDown)) return {};
    }
    // Links are stored to the millimetre. The nearer stretch wins, unless the two are as near as that rounding.
    constexpr double kMillimetresPerMetre = 1000;
    const bool isAside = aside > kSkin;
    return TransitionRank{.isOtherSector = isOtherSector,
                          .isOtherKind = isLeap != wish.leap,
                          .isAside = isAside,
                          .distance = (isAside ? kMillimetresPerMetre * aside : 0) + reach};
}

void offerLinks(const Env& env, const PlacedPosition& from, const Vec3& grip, const Wish& wish,
                Candidates& candidates) {
    const GraphTables& graph = *from.anchor.frame.graph;
    // Links were proven at samples `linkSpacing` apart, so each serves a little over halfway to the next sample. It is
    // tested again before it starts.
    constexpr double kServedSpacings = 0.6;
    const double leeway = kServedSpacings * graph.profile.bake.linkSpacing;
    const cooked::Range range = from.anchor.record().links;
    for (std::uint32_t i = range.first; i < range.first + range.count; ++i) {
        const cooked::Link& link = graph.links[i];
        if (!joinsAnchors(link) || bool(link.fromReversed) != from.reversed) continue;
        double aside = std::max(link.begin - from.along, from.along - link.end);
        if (from.anchor.closed())
            aside = std::min(aside, from.anchor.length() - std::max(link.end - from.along, from.along - link.begin));
        auto rank = rankOf(wish, MoveKind(link.move), Direction(link.direction), aside, link.reach);
        const auto target = rank && aside <= leeway ? place(env, from.anchor.frame.key, link.to) : std::nullopt;
        if (!rank || !target) continue;
        const PlacedPosition arrival = arrivalOf(link, *target, grip);
        // A graph that was edited, or a body that was scaled, may have a wider gap than its link claims.
        const Vec3 gap = target->at(arrival.along).point - grip;
        const bool isWider = length(gap) > link.reach + leeway + insetOf(from.anchor) + insetOf(*target) + kSidestep;
        const bool hasOverrides = link.overrides.count > 0;
        rank->isOrdinary = !hasOverrides;
        candidates.offer({.from = from,
                          .to = arrival,
                          .kind = MoveKind(link.move),
                          .direction = Direction(link.direction),
                          .reach = isWider ? length(gap) : link.reach,
                          .rise = isWider ? gap.y : link.rise,
                          .link = hasOverrides ? i : cooked::kNone},
                         *rank);
    }
}

void offerWaysTo(const Env& env, const PlacedPosition& from, const HangPose& hangPose, const Placed& target,
                 const Wish& wish, Candidates& candidates) {
    for (const Transition& t : approachesTo(env, from, hangPose, target))
        if (const auto rank = rankOf(wish, t.kind, t.direction, 0, t.reach)) candidates.offer(t, *rank);
}

/// Whether the bake has decided if there is a way from one anchor to the other, or a designer has forbidden it.
bool isDecided(const Placed& from, const Placed& to) {
    if (from.isLive() || from.frame.key != to.frame.key) return false;
    const bool areLinked = !((from.record().flags | to.record().flags) & cooked::Anchor::kUnlinked);
    const auto forbidden = from.frame.graph->forbidden;
    return from.index == to.index || (areLinked && from.frame.index == to.frame.index) ||
           std::binary_search(forbidden.begin(), forbidden.end(), cooked::Forbidden{from.index, to.index});
}

/// No links are baked between anchors that move relative to each other, or to one that was added since, so those
/// transitions are searched for now.
void offerUnlinked(const Env& env, const PlacedPosition& from, const HangPose& hangPose, const Wish& wish,
                   Candidates& candidates) {
    const auto& climb = env.tuning.climb;
    const double range =
        insetOf(from.anchor) +
        (wish.leap ? std::max({climb.reach, climb.leapSide, climb.leapUp, climb.leapDown}) : climb.reach);
    const Box box = Box::around(hangPose.grip, range);
    const PlacedFrame& own = from.anchor.frame;
    forEachFrameNear(env, box, [&](const PlacedFrame& frame) {
        if (own.graph && frame.key == own.key && frame.index == own.index && !own.graph->hasUnlinked) return;
        forEachAnchorIn(env, frame, box, [&](const Placed& target) {
            if (!isDecided(from.anchor, target)) offerWaysTo(env, from, hangPose, target, wish, candidates);
        });
    });
}

} // namespace

Verdict<Transition> chooseTransition(const Env& env, const PlacedPosition& from, const Wish& wish) {
    const HangPose hangPose = hangPoseAt(env, from);
    Candidates candidates;
    if (!from.anchor.isLive()) offerLinks(env, from, hangPose.grip, wish, candidates);
    offerUnlinked(env, from, hangPose, wish, candidates);
    if (wish.isLive)
        forEachLiveTarget(env, from, hangPose, wish,
                          [&](const Placed& target) { offerWaysTo(env, from, hangPose, target, wish, candidates); });
    const GraphTables* graph = from.anchor.frame.graph;
    std::optional<Refusal> first;
    for (const Transition& candidate : candidates) {
        const Overridden settings(
            env, graph, candidate.link == cooked::kNone ? cooked::Range{} : graph->links[candidate.link].overrides);
        const auto verdict = proveTransition(settings.env(), candidate);
        if (verdict) return verdict;
        if (!first) first = verdict.refusal();
    }
    return first.value_or(Refusal{.rule = Rule::NoLink, .at = hangPose.grip});
}

} // namespace piton
