#include "piton/search.hpp"

#include "runtime/profile/keys.hpp"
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

// Dijkstra's search over links rather than anchors, since what an anchor costs depends on where it was arrived at.
Verdict<std::span<const Leg>> AnchorSearch::find(const AnchorPosition& start, std::uint32_t goal,
                                                 const Profile& profile, const Shared* shared) {
    const GraphTables& graph = m_graph.tables();
    Refusal refusal{.rule = Rule::NoLink, .at = m_graph.pointOn(goal, 0).point};
    m_legs.clear();
    m_open.clear();
    if (start.anchor >= graph.anchors.size() || goal >= graph.anchors.size()) return refusal;
    if (start.anchor == goal) return std::span<const Leg>();
    ++m_search;
    const auto expand = [&](const AnchorPosition& perch, double seconds, std::uint32_t previous) {
        const cooked::Anchor& anchor = graph.anchors[perch.anchor];
        for (std::uint32_t i = anchor.links.first; i < anchor.links.first + anchor.links.count; ++i) {
            const cooked::Link& link = graph.links[i];
            if (!joinsAnchors(link) || bool(link.fromReversed) != perch.reversed || m_visits[i].search == m_search ||
                (shared && !shared->isEnabled({m_key, link.to})))
                continue;
            const double along = std::clamp<double>(perch.along, link.begin, link.end);
            const Vec3 grip = m_graph.pointOn(perch.anchor, along).point;
            if (auto tooFar = link.overrides.count + anchor.overrides.count
                                  ? std::nullopt
                                  : checkRange(profile, MoveKind(link.move), link.reach, link.rise)) {
                tooFar->at = grip;
                refusal = *tooFar;
                continue;
            }
            const Placed target{{m_key, &graph}, link.to, &typeOf(graph, link.to, profile)};
            const double arrival = arrivalOf(link, target, grip).along;
            const double total = seconds + (std::abs(along - perch.along) + link.reach) / profile.climb.speed +
                                 profile.clips[chooseClip(profile, MoveKind(link.move))].duration;
            // A link is entered once, from the first arrival on its anchor; so the open list never outgrows the links.
            m_visits[i] = {total,
                           previous,
                           m_search,
                           {i, {perch.anchor, along, perch.reversed}, {link.to, arrival, link.toReversed != 0}}};
            m_open.emplace_back(-total, i);
            std::push_heap(m_open.begin(), m_open.end());
        }
    };
    for (expand(start, 0, kStart); !m_open.empty();) {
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
    return {.climbRight = own.x, .climbUp = own.y, .jump = link.move >= std::uint8_t(MoveKind::Leap)};
}

Vec3 stickTowards(const Env& env, const PlacedPosition& hold, double along, double seconds) {
    double way = clampAlong(hold.anchor, along) - hold.along;
    if (hold.anchor.closed() && std::abs(way) > hold.anchor.length() / 2)
        way -= std::copysign(hold.anchor.length(), way);
    const Vec3 run = stickAlong(hold, hangPoseAt(env, hold)) * std::copysign(1.0, way);
    const double fullStep = env.tuning.climb.speed * hold.anchor.type->speed * seconds;
    const double gentlest = 1.05 * env.tuning.climb.deadZone;
    if (run == Vec3{} || std::abs(way) <= std::max(1.01 * kSkin, 0.55 * gentlest * fullStep)) return {};
    // The stick's sector that is nearest to the anchor's run, eased off so as not to overshoot.
    return stickOf(sectorOf(run.x, run.y)) * std::clamp(std::abs(way) / fullStep, gentlest, 1.0);
}

} // namespace piton
