#include "piton/search.hpp"

#include "runtime/profile/keys.hpp"
#include "runtime/profile/move_kinds.hpp"
#include "runtime/rules/path.hpp"
#include "runtime/rules/transition.hpp"

namespace piton {
namespace {

constexpr std::uint32_t kStart = cooked::kNone;

} // namespace

AnchorSearch::AnchorSearch(Graph graph, GraphKey key)
    : m_graph(std::move(graph)), m_key(key), m_visits(m_graph.linkCount()) {
    m_open.reserve(m_graph.linkCount());
    m_legs.reserve(m_graph.linkCount());
}

// Dijkstra's search over links rather than anchors, since the cost of crossing an anchor depends on where it is
// entered.
Verdict<std::span<const Leg>> AnchorSearch::find(const AnchorPosition& start, std::uint32_t goal,
                                                 const Profile& profile, const Shared* shared) {
    const GraphTables& graph = m_graph.tables();
    Refusal refusal{.rule = Rule::NoLink, .at = m_graph.pointOn(goal, 0).point};
    m_legs.clear();
    m_open.clear();
    if (start.anchor >= graph.anchors.size() || goal >= graph.anchors.size()) return refusal;
    if (start.anchor == goal) return std::span<const Leg>();
    ++m_search;
    const auto expand = [&](const AnchorPosition& position, double seconds, std::uint32_t previous) {
        const cooked::Anchor& anchor = graph.anchors[position.anchor];
        for (std::uint32_t i = anchor.links.first; i < anchor.links.first + anchor.links.count; ++i) {
            const cooked::Link& link = graph.links[i];
            if (!joinsAnchors(link) || bool(link.fromReversed) != position.reversed || m_visits[i].search == m_search ||
                (shared && !shared->isEnabled({m_key, link.to, graph.generation})))
                continue;
            const double along = std::clamp<double>(position.along, link.begin, link.end);
            const Vec3 grip = m_graph.pointOn(position.anchor, along).point;
            if (auto tooFar = link.overrides.count + anchor.overrides.count
                                  ? std::nullopt
                                  : checkRange(profile, MoveKind(link.move), link.reach, link.rise)) {
                tooFar->at = grip;
                refusal = *tooFar;
                continue;
            }
            const Placed target{{m_key, &graph}, link.to, &typeOf(graph, link.to, profile)};
            const double arrival = arrivalOf(link, target, grip).along;
            const double total = seconds + (std::abs(along - position.along) + link.reach) / profile.climb.speed +
                                 profile.clips[chooseClip(profile, MoveKind(link.move))].duration;
            // A link is entered once, from the first arrival on its anchor; so the open list never outgrows the links.
            m_visits[i] = {total,
                           previous,
                           m_search,
                           {i, {position.anchor, along, position.reversed}, {link.to, arrival, link.toReversed != 0}}};
            m_open.emplace_back(-total, i);
            std::push_heap(m_open.begin(), m_open.end());
        }
    };
    expand(start, 0, kStart);
    while (!m_open.empty()) {
        std::pop_heap(m_open.begin(), m_open.end());
        const std::uint32_t link = m_open.back().second;
        m_open.pop_back();
        if (m_visits[link].leg.to.anchor != goal) {
            expand(m_visits[link].leg.to, m_visits[link].seconds, link);
            continue;
        }
        for (std::uint32_t i = link; i != kStart; i = m_visits[i].previous) m_legs.push_back(m_visits[i].leg);
        std::reverse(m_legs.begin(), m_legs.end());
        return std::span<const Leg>(m_legs);
    }
    return refusal;
}

Input steerAlong(const Context& context, const Leg& leg, GraphKey key, double along, double seconds) {
    const Env env(context);
    const auto anchor = place(env, {key, leg.from.anchor});
    if (!anchor || leg.link >= anchor->frame.graph->links.size()) return {};
    const cooked::Link& link = anchor->frame.graph->links[leg.link];
    const Vec3 stick = stickTowards(env, {*anchor, along, leg.from.reversed}, leg.from.along, seconds);
    if (stick != Vec3{}) return {.climbRight = stick.x, .climbUp = stick.y};
    const Vec3 own = stickOf(Direction(link.direction));
    const auto kind = MoveKind(link.move);
    const bool needsJump = !isHandOverHand(kind) && !crossesLip(kind);
    return {.climbRight = own.x, .climbUp = own.y, .jump = needsJump};
}

Vec3 stickTowards(const Env& env, const PlacedPosition& position, double along, double seconds) {
    // The gentlest push is just outside the dead zone, so that it is never ignored.
    constexpr double kPastDeadZone = 1.05;
    // The character has arrived within a hair over kSkin, or when the gentlest step would leave it no nearer.
    constexpr double kArrivedWithin = 1.01 * kSkin;
    constexpr double kJustOverHalfStep = 0.55;
    double way = clampAlong(position.anchor, along) - position.along;
    if (position.anchor.closed() && std::abs(way) > position.anchor.length() / 2)
        way -= std::copysign(position.anchor.length(), way);
    const Vec3 run = stickAlong(position, hangPoseAt(env, position)) * std::copysign(1.0, way);
    const double fullStep = env.tuning.climb.speed * position.anchor.type->speed * seconds;
    const double gentlest = kPastDeadZone * env.tuning.climb.deadZone;
    // A push at the end, or a long step that gets there with time to spare, would go round the corner.
    const Placed& anchor = position.anchor;
    const double end = anchor.closed() ? Box::kHuge : clampAlong(anchor, way > 0 ? anchor.length() : 0);
    const double room = std::abs(end - position.along) - kSkin / 2;
    if (room < std::max(kSkin / 2, gentlest * fullStep)) return {};
    if (run == Vec3{} || std::abs(way) <= std::max(kArrivedWithin, kJustOverHalfStep * gentlest * fullStep)) return {};
    // One of the four plain directions, as a player holds them, eased off so as not to overshoot.
    return stickOf(std::abs(run.x) >= std::abs(run.y) ? sectorOf(run.x, 0) : sectorOf(0, run.y)) *
           std::clamp(std::min(std::abs(way), room) / fullStep, gentlest, 1.0);
}

} // namespace piton
