// Which transition the stick means.
#include "runtime/rules/transition.hpp"

namespace piton {
namespace {

using Candidates = Shortlist<Transition, 6>;

/// Lower is better; nothing where the wish rules it out. `aside` is how far the grip is from where a link applies.
std::optional<double> rankOf(const Wish& wish, MoveKind kind, Direction direction, double aside, double reach) {
    const bool isLeap = kind == MoveKind::Leap || kind == MoveKind::Drop;
    if (isLeap && !wish.leap) return {};
    int sectors = 0;
    if (direction != wish.direction) {
        const int apart = std::abs(int(direction) - int(wish.direction));
        const bool backOnDown = direction == Direction::Back && wish.direction == Direction::Down;
        const bool isBeside =
            direction < Direction::Back && wish.direction < Direction::Back && (apart == 1 || apart == 7);
        if (wish.exact || !(isBeside || backOnDown)) return {};
        sectors = 1;
    }
    // Each term outweighs all after it, so a link always wins at its own place with its own direction.
    return 1e6 * sectors + 1e5 * (isLeap != wish.leap) + (aside > kSkin ? 1e4 + 1e3 * aside : 0) + reach;
}

void offerLinks(const Env& env, const PlacedPosition& from, const Vec3& grip, const Wish& wish,
                Candidates& candidates) {
    const GraphTables& graph = *from.anchor.frame.graph;
    // A link was proven at places this far apart, and is tested live before it starts.
    const double slack = 0.6 * graph.profile.bake.linkSpacing;
    const cooked::Range range = from.anchor.record().links;
    for (std::uint32_t i = range.first; i < range.first + range.count; ++i) {
        const cooked::Link& link = graph.links[i];
        if (!joinsAnchors(link) || bool(link.fromReversed) != from.reversed) continue;
        double aside = std::max(link.begin - from.along, from.along - link.end);
        if (from.anchor.closed())
            aside = std::min(aside, from.anchor.length() - std::max(link.end - from.along, from.along - link.begin));
        const auto rank = rankOf(wish, MoveKind(link.move), Direction(link.direction), aside, link.reach);
        const auto target = rank && aside <= slack ? place(env, {from.anchor.frame.key, link.to}) : std::nullopt;
        if (!rank || !target) continue;
        const PlacedPosition arrival = arrivalOf(link, *target, grip);
        // A graph that was edited, or a body that was scaled, may have a wider gap than its link claims.
        const Vec3 gap = target->at(arrival.along).point - grip;
        const bool isWider = length(gap) > link.reach + slack + insetOf(from.anchor) + insetOf(*target) + kSidestep;
        // A link that overrides figures is a designer's own, and beats what the baker put there.
        const bool isScripted = link.overrides.count > 0;
        candidates.offer({.from = from,
                          .to = arrival,
                          .kind = MoveKind(link.move),
                          .direction = Direction(link.direction),
                          .reach = isWider ? length(gap) : link.reach,
                          .rise = isWider ? gap.y : link.rise,
                          .link = isScripted ? i : cooked::kNone},
                         *rank - (isScripted ? 5e4 : 0));
    }
}

void offerOtherFrames(const Env& env, const PlacedPosition& from, const HangPose& hangPose, const Wish& wish,
                      Candidates& candidates) {
    const auto& climb = env.tuning.climb;
    const double range =
        insetOf(from.anchor) +
        (wish.leap ? std::max({climb.reach, climb.leapSide, climb.leapUp, climb.leapDown}) : climb.reach);
    const PlacedFrame& own = from.anchor.frame;
    forEachFrame(env, [&](const PlacedFrame& frame) {
        if (frame.key == own.key && frame.index == own.index) return;
        forEachAnchorIn(env, frame, Box::around(hangPose.grip, range), [&](const Placed& target) {
            const auto forbidden = own.graph->forbidden;
            if (frame.key == own.key && std::binary_search(forbidden.begin(), forbidden.end(),
                                                           cooked::Forbidden{from.anchor.index, target.index}))
                return;
            for (const Transition& t : approachesTo(env, from, hangPose, target))
                if (const auto rank = rankOf(wish, t.kind, t.direction, 0, t.reach)) candidates.offer(t, *rank);
        });
    });
}

} // namespace

Verdict<Transition> chooseTransition(const Env& env, const PlacedPosition& from, const Wish& wish) {
    const HangPose hangPose = hangPoseAt(env, from);
    Candidates candidates;
    offerLinks(env, from, hangPose.grip, wish, candidates);
    offerOtherFrames(env, from, hangPose, wish, candidates);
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
