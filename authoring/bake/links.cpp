#include "authoring/bake/links.hpp"

#include "authoring/bake/box_index.hpp"
#include "authoring/bake/measures.hpp"
#include "runtime/document/cook.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/profile/traits.hpp"

namespace piton {
namespace {

constexpr std::size_t kDirections = kDirectionNames.size();
/// If this many of the nearest targets in a direction are all blocked, there is a wall, and the rest are not tried.
constexpr int kMostTries = 3;
/// Targets are ranked by the gap to them. The body's travel counts a little, to choose between similar gaps.
constexpr double kTravelWeight = 0.1;
/// Stands for the last sample of a link that must not be extended. Adding 1 to it gives no sample's number.
constexpr std::size_t kNeverJoined = ~std::size_t(0) - 1;

Box boundsOf(const Placed& anchor) {
    Box box;
    for (const cooked::Knot& knot : anchor.knots()) box.add(anchor.frame.pose.toWorld(knot.point));
    return box;
}

/// The place on `from` that is nearest to `to`.
double nearestPlace(const Placed& from, const Placed& to) {
    double along = from.length() / 2;
    for (int round = 0; round < 2; ++round) along = from.nearest(to.at(to.nearest(from.at(along).point)).point);
    return along;
}

LinkDoc linkOf(const GraphDoc& graph, const Transition& t) {
    const double at = roundedAlong(t.from.along);
    const double arrival = roundedAlong(t.to.along);
    return {.from = graph.anchors[t.from.anchor.index].id,
            .to = graph.anchors[t.to.anchor.index].id,
            .move = t.kind,
            .direction = t.direction,
            .fromReversed = t.from.reversed,
            .toReversed = t.to.reversed,
            .reach = roundedAlong(t.reach),
            .rise = roundedAlong(t.rise),
            .begin = at,
            .end = at,
            .at = at,
            .arriveBegin = arrival,
            .arriveEnd = arrival};
}

/// A path that grazes something may be clear to the exact place, and not to the rounded one that a game gets.
Transition asStored(Transition t) {
    t.to.along = clampAlong(t.to.anchor, double(float(roundedAlong(t.to.along))));
    return t;
}

/// Whether the transition goes round an outer corner.
bool turnsAway(const Transition& t, const LinkSample& from) {
    if (t.kind != MoveKind::Corner) return false;
    const AnchorPoint to = t.to.anchor.at(t.to.along);
    return dot(to.point - from.hangPose.grip, to.normal - from.hangPose.normal) > 0;
}

/// Whether the transition is a leap to a wall that faces the same way, as across the mouth of an alley.
bool crossesAlley(const Transition& t, const LinkSample& from) {
    return t.kind == MoveKind::Leap && dot(t.to.anchor.at(t.to.along).normal, from.hangPose.normal) > kDiagonalDot;
}

class AnchorLinker {
public:
    AnchorLinker(const GraphDoc& graph, const Env& env, const Placed& anchor, std::span<const LinkDoc> byHand,
                 const LinkZone* zone)
        : m_graph(graph), m_env(env), m_anchor(anchor), m_byHand(byHand), m_zone(zone) {
        const auto forbidden = anchor.frame.graph->forbidden;
        forEachAnchorIn(env, anchor.frame, withinLeap(boundsOf(anchor), env.tuning), [&](const Placed& other) {
            if (other.index == anchor.index || !other.holdsBody() ||
                std::binary_search(forbidden.begin(), forbidden.end(), cooked::Forbidden{anchor.index, other.index}))
                return;
            m_neighbours.emplace_back(other, boundsOf(other));
        });
    }

    std::vector<LinkDoc> link() {
        std::vector<double> places = placesToSample();
        std::erase_if(places, [&](double along) { return !isInZone(m_anchor, along); });
        for (const bool reversed : {false, true}) {
            if (reversed && !isTwoSided(*m_anchor.type)) break;
            std::vector<LinkSample> samples;
            for (const double along : places) {
                LinkSample& sample = samples.emplace_back(LinkSample{{m_anchor, along, reversed}});
                sample.hangPose = hangPoseAt(m_env, sample.position);
                // The foot of a pipe may go through the floor, and out of the level.
                sample.hasRoom = !checkPosition(m_env, sample.position, sample.hangPose, kSlimming) &&
                                 !(isFixedClimb(*m_anchor.type) && isBehindShell(m_env, sample.hangPose.feet));
                if (sample.hasRoom) linkFrom(sample, samples.size());
            }
            const auto wantsGround = [&](double along) { return wantsGroundAt(along); };
            if (!reversed && std::any_of(places.begin(), places.end(), wantsGround))
                addGroundLinks(m_links, m_env, samples, m_graph.anchors[m_anchor.index].id);
        }
        std::vector<LinkDoc> links = m_links.take();
        std::erase_if(links, [&](const LinkDoc& link) { return link.ground && !wantsGroundAt(link.at); });
        settleRivalsOfSteppingOff(links);
        return links;
    }

private:
    /// The stick that steps off an end may also choose a link there, and a link always wins. So one of the two has to
    /// go. The step stays, unless the link goes on along the same kind of anchor, or is a designer's.
    void settleRivalsOfSteppingOff(std::vector<LinkDoc>& links) const {
        const Stance stance = m_anchor.type->stance;
        std::vector<LinkDoc> steps;
        std::copy_if(links.begin(), links.end(), std::back_inserter(steps),
                     [](const LinkDoc& link) { return link.move == MoveKind::StepOff; });
        for (const LinkDoc& step : steps) {
            const auto isRival = [&](const LinkDoc& link) {
                const Direction outwards =
                    isUnderfoot(stance) && link.fromReversed == step.fromReversed ? Direction::Up : Direction::Down;
                return isHandOverHand(link.move) && link.direction == outwards &&
                       std::max(link.begin - step.at, step.at - link.end) < m_env.tuning.bake.linkSpacing / 2;
            };
            const auto isBetterRival = [&](const LinkDoc& link) {
                return isRival(link) && findType(m_graph.profile, m_graph.find(link.to)->type)->stance == stance;
            };
            if (std::any_of(links.begin(), links.end(), isBetterRival) ||
                std::any_of(m_byHand.begin(), m_byHand.end(), isRival))
                std::erase_if(links, [&](const LinkDoc& link) { return link.move == step.move && link.at == step.at; });
            else
                std::erase_if(links, isRival);
        }
    }

    bool isInZone(const Placed& anchor, double along) const { return !m_zone || m_zone->holds(anchor.at(along).point); }
    bool isWanted(const Transition& t, const LinkSample& from) const {
        return !m_zone || m_zone->hasWay(from.hangPose.grip, t.to.anchor.at(t.to.along).point);
    }
    bool wantsGroundAt(double along) const { return !m_zone || m_zone->hasWayToGround(m_anchor.at(along).point); }

    /// A direction is worth proving only if one of its candidates is wanted. The others may still be nearer.
    void keepWantedDirections(std::array<bool, kDirections>& open, const LinkSample& sample) const {
        if (!m_zone) return;
        open.fill(false);
        for (const Transition& t : m_candidates)
            if (isWanted(t, sample)) open[std::size_t(t.direction)] = true;
    }

    /// The distances along the anchor from which links are tried. They are evenly spaced, with extra ones next to
    /// targets that could fall between two: a hold, a pipe, the end of a ledge.
    std::vector<double> placesToSample() const {
        const Tuning& t = m_env.tuning;
        const double first = insetOf(m_anchor);
        const double inner = m_anchor.length() - 2 * first;
        const int gaps = inner <= kSkin ? 0 : int(std::ceil(inner / t.bake.linkSpacing));
        std::vector<double> places;
        std::vector<double> abreast;
        for (int i = 0; i + m_anchor.closed() <= gaps; ++i)
            places.push_back(clampAlong(m_anchor, roundedAlong(first + (gaps ? inner * i / gaps : 0))));
        for (const auto& [other, box] : gaps ? std::span(m_neighbours) : std::span<const std::pair<Placed, Box>>()) {
            const double along = clampAlong(m_anchor, roundedAlong(nearestPlace(m_anchor, other)));
            const AnchorPoint here = m_anchor.at(along);
            const AnchorPoint there = other.at(other.nearest(here.point));
            const bool runsBeside =
                other.length() > t.bake.linkSpacing && std::abs(dot(here.tangent, there.tangent)) > kDiagonalDot;
            if (!runsBeside && (isFixedClimb(*m_anchor.type) || distance(here.point, there.point) <= t.climb.reach))
                abreast.push_back(along);
        }
        std::sort(abreast.begin(), abreast.end());
        for (const double along : abreast)
            if (std::none_of(places.begin(), places.end(),
                             [&](double other) { return std::abs(other - along) < t.bake.linkSpacing / 4; }))
                places.push_back(along);
        std::sort(places.begin(), places.end());
        return places;
    }

    /// The directions in which this sample may get a link. A stick that points along the anchor moves the character
    /// along it, so that direction is free only at the end. A direction that a designer's link uses is taken.
    std::array<bool, kDirections> openDirections(const LinkSample& sample) const {
        std::array<bool, kDirections> open{};
        const Vec3 run = stickAlong(sample.position, sample.hangPose);
        for (std::size_t d = 0; d < kDirections; ++d) {
            const double along = dot(stickOf(Direction(d)), run);
            open[d] = std::abs(along) < kDiagonalDot || along * endOf(sample.position) > 0;
        }
        for (const LinkDoc& link : m_byHand)
            if (std::abs(link.at - sample.position.along) < m_env.tuning.bake.linkSpacing / 2)
                open[std::size_t(link.direction)] = false;
        return open;
    }

    /// As it is, and as it will be stored.
    bool isInRange(const Transition& t) const {
        return !checkRange(m_env, t) && !checkRange(m_env.tuning, t.kind, roundedAlong(t.reach), roundedAlong(t.rise));
    }

    /// Up from the head of a ladder must go onto the roof, and not onto the lip between its rails, where that ends.
    bool isDeadEndAtHead(const Transition& t) const {
        return isFixedClimb(*m_anchor.type) && t.direction == Direction::Up && isHandOverHand(t.kind) &&
               hasLip(*t.to.anchor.type) && t.to.anchor.record().actions == kHang && planTopOut(m_env, t.from);
    }

    void linkFrom(const LinkSample& sample, std::size_t number) {
        std::array<bool, kDirections> open = openDirections(sample);
        const Box range = withinLeap({sample.hangPose.grip, sample.hangPose.grip}, m_env.tuning);
        m_candidates.clear();
        for (const auto& [other, box] : m_neighbours)
            if (box.meets(range))
                for (const Transition& t : approachesTo(m_env, sample.position, sample.hangPose, other))
                    if (open[std::size_t(t.direction)] && isInRange(t) && isInZone(t.to.anchor, t.to.along) &&
                        !isDeadEndAtHead(t))
                        m_candidates.push_back(t);
        keepWantedDirections(open, sample);
        std::vector<const Transition*> order;
        order.reserve(m_candidates.size());
        for (const Transition& t : m_candidates) order.push_back(&t);
        const auto key = [](const Transition* t) {
            return std::tuple(isLeapOrDrop(t->kind), t->reach + kTravelWeight * t->travel, t->to.anchor.index);
        };
        std::sort(order.begin(), order.end(),
                  [&](const Transition* a, const Transition* b) { return key(a) < key(b); });

        std::array<int, kDirections> tries{};
        // Going round an outer corner takes only the stick, so the same direction may also have a leap across an alley.
        std::array<bool, kDirections> hasCorner{};
        for (const Transition* t : order) {
            const auto d = std::size_t(t->direction);
            if (!open[d] || (hasCorner[d] && !crossesAlley(*t, sample))) continue;
            ++tries[d];
            if (tries[d] > kMostTries || !proveTransition(m_env, asStored(*t))) continue;
            hasCorner[d] = turnsAway(*t, sample);
            open[d] = hasCorner[d];
            if (!isWanted(*t, sample)) continue;
            // From a link that covers a stretch, the runtime arrives at the nearest point of the target. So a link that
            // arrives to one side of that point cannot be joined into a stretch.
            const double nearest = clampAlong(t->to.anchor, t->to.anchor.nearest(sample.hangPose.grip));
            m_links.add(linkOf(m_graph, *t), number, std::abs(t->to.along - nearest) < kSkin);
        }
    }

    const GraphDoc& m_graph;
    const Env& m_env;
    Placed m_anchor;
    std::span<const LinkDoc> m_byHand; ///< The designer's links from this anchor.
    const LinkZone* m_zone;
    std::vector<std::pair<Placed, Box>> m_neighbours;
    std::vector<Transition> m_candidates;
    LinkList m_links;
};

/// The link, or why it cannot be made.
Verdict<LinkDoc> linkByHand(const GraphDoc& graph, const Env& base, const WantedLink& wanted) {
    const Scene& scene = *base.context.scene;
    const auto from = place(base, scene.find(wanted.from));
    const auto to = place(base, scene.find(wanted.to));
    if (!from || !to) return Refusal{.rule = Rule::NoLink};
    const Tuning tuning = overridden(overridden(base.tuning, graph.anchors[from->index].overrides), wanted.overrides);
    const Env env(base.context, tuning);
    const double along = wanted.fromPoint ? from->nearest(*wanted.fromPoint) : nearestPlace(*from, *to);
    const PlacedPosition position = positionFacing(
        *from, roundedAlong(along), to->at(to->nearest(from->at(along).point)).point - from->at(along).point);
    const auto ways = approachesTo(env, position, hangPoseAt(env, position), *to);
    if (ways.empty()) return Refusal{.rule = Rule::NoLink, .at = from->at(along).point};
    Transition t = *ways.begin();
    t.kind = wanted.move.value_or(t.kind);
    t.direction = wanted.direction.value_or(t.direction);
    if (const auto proof = proveTransition(env, t); !proof) return proof.refusal();
    LinkDoc link = linkOf(graph, t);
    link.placed = true;
    link.overrides = wanted.overrides;
    return link;
}

bool isSameForLinks(const AnchorDoc& a, const AnchorDoc* b) {
    return b && a.curve == b->curve && a.type == b->type && a.actions == b->actions && a.body == b->body &&
           a.locked == b->locked && a.overrides == b->overrides;
}

/// Where two graphs differ in anything that links depend on.
std::vector<Box> changedPlaces(const GraphDoc& graph, std::span<const LinkDoc> byHand, const GraphDoc& previous) {
    std::vector<Box> places;
    const auto note = [&](const GraphDoc& owner, const AnchorDoc* anchor) {
        if (!anchor) return;
        Box box;
        for (const cooked::Knot& knot : flatten(curveInLevel(owner, *anchor))) box.add(knot.point);
        places.push_back(box);
    };
    for (const auto& [one, other] : {std::pair(&graph, &previous), {&previous, &graph}}) {
        for (const AnchorDoc& anchor : one->anchors)
            if (!isSameForLinks(anchor, other->find(anchor.id))) note(*one, &anchor);
        for (const auto& pair : one->forbidden) note(*one, one->find(pair.first));
        for (const LinkDoc& link : one == &graph ? byHand : std::span<const LinkDoc>(one->links))
            if (link.placed) note(*one, one->find(link.from));
        for (const NoClimbBox& box : one->volumes)
            places.push_back(Box::around(one->restOf(box.body).toWorld(box.centre), length(box.size)));
    }
    return places;
}

} // namespace

void widen(LinkDoc& link, const LinkDoc& other) {
    link.begin = std::min(link.begin, other.begin);
    link.end = std::max(link.end, other.end);
    link.arriveBegin = std::min(link.arriveBegin, other.arriveBegin);
    link.arriveEnd = std::max(link.arriveEnd, other.arriveEnd);
    // The stretch records its widest gap, so that a character with a shorter reach is not offered any of it.
    if (other.reach > link.reach) {
        link.reach = other.reach;
        link.rise = other.rise;
    }
}

void LinkList::add(const LinkDoc& link, std::size_t sample, bool mayJoin) {
    for (std::size_t i = m_links.size(); mayJoin && i-- > 0;) {
        LinkDoc& old = m_links[i];
        const bool isSame = old.move == link.move && old.direction == link.direction &&
                            old.fromReversed == link.fromReversed && old.toReversed == link.toReversed;
        if (m_lastSamples[i] + 1 != sample || !isSame || old.to != link.to || old.from != link.from) continue;
        widen(old, link);
        m_lastSamples[i] = sample;
        return;
    }
    m_links.push_back(link);
    m_lastSamples.push_back(mayJoin ? sample : kNeverJoined);
}

void linkAnchors(GraphDoc& graph, const MeshWorlds& terrain, std::span<const WantedLink> wanted, const Jobs& jobs,
                 const GraphDoc* previous, const LinkZone* zone) {
    Scene scene;
    scene.add(indexAnchors(graph));
    const Profile& profile = scene.entries()[0].graph.profile();
    const auto contextOf = [&](const AnchorDoc& anchor) {
        return Context{*terrain.worldOf(anchor.body), profile, &scene};
    };

    std::vector<LinkDoc> byHand;
    for (const WantedLink& link : wanted) {
        const Context context = contextOf(*graph.find(link.from));
        const auto made = linkByHand(graph, Env(context), link);
        if (made)
            byHand.push_back(*made);
        else
            graph.orphans.push_back(
                {"links", link.index,
                 "the link from '" + link.from + "' to '" + link.to + "' cannot be made: " + describe(made.refusal()),
                 rounded(made.refusal().at)});
    }

    std::vector<std::vector<LinkDoc>> byHandFrom(graph.anchors.size());
    for (const LinkDoc& link : byHand) byHandFrom[scene.find(link.from).index].push_back(link);
    const BoxIndex changed(previous ? changedPlaces(graph, byHand, *previous) : std::vector<Box>{});
    std::multimap<std::string_view, const LinkDoc*> kept;
    for (const LinkDoc& link : previous ? std::span(previous->links) : std::span<const LinkDoc>())
        if (!link.placed) kept.emplace_hint(kept.end(), link.anchor(), &link);
    graph.links = jobs.gather<LinkDoc>(
        graph.anchors.size(),
        [&](std::size_t i) {
            const Context context = contextOf(graph.anchors[i]);
            const auto anchor = place(Env(context), 0, std::uint32_t(i));
            std::vector<LinkDoc> links;
            if (!anchor || !anchor->holdsBody() || (zone && !zone->bounds().meets(boundsOf(*anchor)))) return links;
            const Overridden settings(Env(context), anchor->frame.graph, anchor->record().overrides);
            const Env env = settings.env();
            bool isStale = !previous;
            changed.search(withinLeap(boundsOf(*anchor), env.tuning).grown(env.tuning.climb.maxDrop),
                           [&](std::uint32_t) { isStale = true; });
            if (isStale) return AnchorLinker(graph, env, *anchor, byHandFrom[i], zone).link();
            for (auto [link, end] = kept.equal_range(graph.anchors[i].id); link != end; ++link)
                links.push_back(*link->second);
            return links;
        },
        "linking");
    graph.links.insert(graph.links.end(), byHand.begin(), byHand.end());
}

} // namespace piton
